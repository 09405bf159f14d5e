"""Picture work that must not hold up the loop: drawing cards ahead, and noting those played."""

from contextlib import suppress

from host.cli.evening import Evening
from host.photos.decks import Decks
from host.photos.library import PhotoError


def keep_ahead(evening: Evening, decks: Decks) -> None:
    """Runs for ever, on a thread of its own."""
    drawn: set[str] = set()
    noted: object = None
    while True:
        moment = evening.moment
        party, match = moment.scene.party, moment.scene.party.match
        with suppress(OSError, PhotoError):  # a page that asks for the picture is told the cause
            if match and not match.lesson and match != noted:
                # The saved match is ahead of the narrator, so its photo is ready when it turns up.
                played = [card for card, played in match.game.cards(match.state).items() if played]
                noted = match
                decks.mark_seen(played, str(match.number))
                for card_id in set(played) - drawn:
                    drawn.add(card_id)
                    decks.picture(card_id, "full")
            side = decks.cards("red" if party.setting("side") == "red" else "blue")
            if moment.sound.ready and (card := next((c for c in side if f"{c.id} thumb" not in drawn), None)):
                drawn.add(f"{card.id} thumb")
                decks.picture(card.id, "thumb")
                continue
        with evening.news:
            if evening.moment is moment:
                evening.news.wait()
