"""A round goes into the album once, as it is revealed, and no later change of seats can touch it."""

from msgspec.structs import replace

from host.party.change import Change
from host.party.keepsake import Entry, Keeping, Keepsake, Page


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
        for memory in match.game.memories(match.state)[kept.pages :]
    )
    has_winners = kept.tonight is not None and kept.tonight.winners
    winners = () if has_winners else tuple(party.seat(seat).name for seat in match.state.winners or ())
    if not pages and not winners:
        return
    if (tonight := kept.tonight) is None:
        number = change.new_id() if kept.earlier_evenings else match.number
        tonight = Keepsake(party.evening, number, match.name, (), ())
    tonight = replace(tonight, pages=tonight.pages + pages, winners=tonight.winners or winners)
    change.set(keeping=replace(kept, tonight=tonight, pages=kept.pages + len(pages)))


def close_evening(change: Change) -> None:
    """If an unfinished game goes on, its further rounds start a keepsake of their own."""
    kept = change.party.keeping
    evenings = (*kept.earlier_evenings, change.party.evening)
    change.set(keeping=Keeping(None, kept.pages, evenings), games_kept=0)


def close_game(change: Change) -> None:
    party = change.party
    change.set(match=None, keeping=Keeping(), games_kept=party.games_kept + bool(party.keeping.tonight))
