"""Gathers what the pure rules need from outside: pictures, questions and the bots' names."""

from collections.abc import Sequence

from host.dialogue import wording
from host.games.game import Picture
from host.party.change import Resources
from host.party.state import Party
from host.photos.deck import BOLD_CARDS, Deck, Side
from host.photos.decks import Decks


def gather_resources(deck: Deck, questions: Sequence[str] = ()) -> Resources:
    def pictures(party: Party) -> list[Picture]:
        side: Side = "red" if party.setting("side") == "red" else "blue"
        built_in = deck.cards(side)
        ranked = (
            deck.ranked(side, party.next_game.name)
            if isinstance(deck, Decks)
            else [(card, 0) for card in built_in]
        )
        place = {card.id: number for number, card in enumerate(built_in)}
        return [
            Picture(card.id, rank, place.get(card.id, 0) < BOLD_CARDS, card.id not in place)
            for card, rank in ranked
        ]

    content = {game: table | {"own_questions": questions} for game, table in wording.content().items()}
    missing = () if questions else (("menu", "ours"),)
    return Resources(pictures, content, wording.load("party")["bots"], missing)
