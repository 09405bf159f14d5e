"""Picture work that must not hold up the loop: drawing cards ahead, and noting those played."""

from collections.abc import Iterator
from contextlib import suppress

from host.app.application import Application
from host.party.state import Match, Party
from host.photos.deck import BOLD_CARDS, Size
from host.photos.decks import Decks
from host.photos.library import PhotoError


def _played(match: Match | None) -> list[str]:
    return [card for card, played in match.game.cards(match.state).items() if played] if match else []


def _wanted(party: Party, decks: Decks) -> Iterator[tuple[str, Size]]:
    """Most urgent first. The saved match is ahead of the narrator, so its photo is ready in time."""
    size = (party.match.game if party.match else party.next_game).picture_size
    yield from ((card_id, size) for card_id in _played(party.match))
    side = decks.cards("red" if party.setting("side") == "red" else "blue")
    yield from ((card.id, size) for card in side[:BOLD_CARDS] if size == "puzzle")
    yield from ((card.id, "thumb") for card in side)


def keep_ahead(app: Application, decks: Decks) -> None:
    """Runs for ever, on a thread of its own."""
    drawn: set[tuple[str, Size]] = set()
    noted = None
    while True:
        moment = app.moment
        party = moment.scene.party
        with suppress(OSError, PhotoError):  # a page that asks for the picture is told the cause
            if party.match and not party.match.lesson and party.match is not noted:
                noted = party.match
                decks.mark_seen(_played(noted), str(noted.number), noted.name)
            if moment.sound.ready and (
                job := next((j for j in _wanted(party, decks) if j not in drawn), None)
            ):
                drawn.add(job)
                decks.picture(*job)
                continue
        with app.news:
            if app.moment is moment:
                app.news.wait()
