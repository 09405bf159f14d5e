"""An evening's album is made into one page, so that it can be kept as a file."""

from base64 import b64encode
from collections.abc import Sequence

import msgspec

from companion_web import album
from host.dialogue import wording
from host.party.keepsake import Keepsake, Page
from host.photos.deck import Deck
from host.photos.decks import Decks


def album_of(games: Sequence[Keepsake], deck: Deck) -> str:
    def photo(card_id: str) -> dict[str, str]:
        card, jpeg = deck.card(card_id), b64encode(deck.picture(card_id, "full")).decode()
        return {"caption": card.caption, "description": card.description, "jpeg": jpeg}

    def is_kept(page: Page) -> bool:
        return not (isinstance(deck, Decks) and deck.is_removed(page.card))

    return album.render(
        games[0].evening,
        [
            {
                "title": wording.plain("title", game.game),
                "winners": wording.spoken_list(game.winners),
                "pages": [
                    msgspec.to_builtins(page) | photo(page.card) for page in filter(is_kept, game.pages)
                ],
            }
            for game in games
        ],
    )
