"""Draws cards before any page asks for them."""

from collections.abc import Iterator
from contextlib import suppress

from host.app.application import Application
from host.party.state import Party
from host.photos.deck import BOLD_CARDS, Size
from host.photos.library import PhotoError
from host.photos.portraits import render_worker


def _wanted(party: Party, app: Application) -> Iterator[tuple[str, Size]]:
    """The most urgent come first. The saved match is ahead of the narrator, so its photo is ready in time."""
    size = (party.match.game if party.match else party.next_game).photos.size
    yield from ((card_id, size) for card_id in (party.match.played if party.match else ()))
    on_view = party.match.game.photos.on_view(party.match.state) if party.match and size == "full" else ()
    yield from ((card_id, "thumb") for card_id in on_view)
    if party.next_game.photos.size == "puzzle" and not party.playing:
        coming = sorted(app.resources.pictures(party), key=lambda one: (one.rank, not one.bold))
        yield from ((picture.id, "puzzle") for picture in coming[:BOLD_CARDS])
    side = app.deck.cards("red" if party.setting("side") == "red" else "blue")
    yield from ((card.id, "thumb") for card in side)


def draw_ahead(app: Application) -> None:
    """Runs for ever, on a thread of its own."""
    drawn: set[tuple[str, Size]] = set()
    while True:
        state = app.page_state
        if state.sound.ready and (
            job := next((j for j in _wanted(state.party, app) if j not in drawn), None)
        ):
            drawn.add(job)
            with suppress(OSError, PhotoError):  # A page that asks for the picture is told the cause.
                app.deck.picture(*job)
            continue
        render_worker.rest()  # Drawing is needed once a round at most, and the process holds 40 MB.
        with app.page_state_changed:
            if app.page_state is state:
                app.page_state_changed.wait()
