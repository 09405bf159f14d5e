"""A round goes into the album once, as it is revealed, and no later change of seats can touch it."""

from collections.abc import Sequence

from msgspec.structs import replace

from host.games.game import CardId
from host.party import earnings
from host.party.change import Change
from host.party.keepsake import Entry, Keeping, Keepsake, Page
from host.party.state import Party

DATE_LENGTH = len("2026-12-25")


def keep_what_is_new(change: Change) -> None:
    party, match, kept = change.party, change.party.match, change.party.keeping
    if match is None or match.lesson:
        return
    pages = tuple(
        Page(
            memory.card,
            memory.question,
            tuple(Entry(text, party.seat(seat).name, favorite) for text, seat, favorite in memory.answers),
        )
        for memory in match.game.photos.memories(match.state)[kept.pages :]
    )
    has_winners = kept.tonight is not None and kept.tonight.winners
    winners = () if has_winners else tuple(person.name for person in earnings.winners(party, match))
    if not pages and not winners:
        return
    if (tonight := kept.tonight) is None:
        number = change.new_id() if kept.earlier_evenings else match.number
        tonight = Keepsake(party.evening, number, match.name, (), ())
    tonight = replace(tonight, pages=tonight.pages + pages, winners=tonight.winners or winners)
    change.set(keeping=replace(kept, tonight=tonight, pages=kept.pages + len(pages)))
    change.set(album_of=tuple(person.id for person in party.people if not person.bot))


def open_evening(change: Change, date: str) -> None:
    """If an unfinished game goes on, its further rounds start a keepsake of their own."""
    party, kept = change.party, change.party.keeping
    # An evening that kept nothing leaves its name free.
    is_unused = party.evening[:DATE_LENGTH] == date and not party.album_of and date in party.dates
    number = party.dates.get(date, 0) + (not is_unused)
    change.set(
        evening=date if number == 1 else f"{date}-{number}",
        dates=party.dates | {date: number},
        keeping=Keeping(None, kept.pages, (*kept.earlier_evenings, party.evening)),
        games_kept=0,
        album_of=(),
    )


def close_when_all_have_gone(change: Change) -> None:
    """Whoever is here now is another party, who must not be given the last one's answers."""
    party = change.party
    if party.album_of and not any(map(party.person, party.album_of)):
        open_evening(change, party.evening[:DATE_LENGTH])
        if not party.playing:
            close_game(change)


def without(party: Party, games: Sequence[Keepsake]) -> Party:
    """Returns the party with nothing that was written on one evening. A game that is unfinished can go on."""
    evening, match, kept = games[0].evening, party.match, party.keeping
    is_tonight = evening == party.evening
    if is_tonight:
        party = replace(party, games_kept=0, keeping=replace(kept, tonight=None))
    if match is None or not (is_tonight or evening in kept.earlier_evenings):
        return party
    if match.lesson or (match.over and is_tonight):
        return replace(party, match=None, keeping=Keeping(), undo=(), paused=False, dormant_since=None)
    # A game's keepsakes are numbered from its own number on.
    cards: set[CardId | None] = {
        page.card for game in games if game.number >= match.number for page in game.pages
    }
    if is_tonight or (party.dormant_since is not None and evening == kept.earlier_evenings[-1]):
        cards.add(None)
    return replace(party, match=replace(match, state=match.game.writing.forget(match.state, cards)), undo=())


def close_game(change: Change) -> None:
    party = change.party
    change.set(match=None, keeping=Keeping(), games_kept=party.games_kept + bool(party.keeping.tonight))
