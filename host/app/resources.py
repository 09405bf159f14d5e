"""Gathers what the pure rules need from outside: pictures, questions and the bots' names."""

from collections.abc import Sequence

import platformdirs

from host.dialogue import wording
from host.dialogue.wording.schema import as_list
from host.games.game import Picture
from host.party.change import Resources
from host.party.state import Party
from host.photos.deck import BOLD_CARDS, Deck, Side
from host.photos.decks import Decks
from host.photos.portraits import Portraits
from speech.synthesis.letters import sound_is_a_guess
from speech.synthesis.speakable import speakable

_SIDES: tuple[Side, ...] = ("blue", "red")


def built_in_deck() -> Deck:
    return Portraits(platformdirs.user_cache_path("partyhost") / "cards")


def gather_resources(deck: Deck, questions: Sequence[str] = ()) -> Resources:
    def pictures(party: Party) -> list[Picture]:
        # A table that has not chosen a side gets the other one's photos before any repeat.
        sides = [side for side in _SIDES if party.settings.get("side", side) == side]
        ranked = (
            deck.ranked(sides, party.next_game.name)
            if isinstance(deck, Decks)
            else [(card, 0) for card in deck.cards(sides[0])]
        )
        place = {card.id: number for side in sides for number, card in enumerate(deck.cards(side))}
        return [
            Picture(card.id, rank, place.get(card.id, 0) < BOLD_CARDS, card.id not in place)
            for card, rank in ranked
        ]

    return Resources(
        pictures,
        wording.content(),
        as_list(wording.lines(None)["bots"].say),
        questions,
        speakable,
        sound_is_a_guess,
    )
