"""An evening's album is made into one page, so that it can be kept as a file."""

from base64 import b64encode
from collections.abc import Sequence

import msgspec

from companion_web import album
from host.dialogue import wording
from host.dialogue.wording import languages
from host.party.keepsake import Keepsake, Page
from host.photos.deck import Deck
from host.photos.decks import Decks


def album_of(games: Sequence[Keepsake], deck: Deck, language: str = wording.ENGLISH) -> str:
    def photo(card_id: str) -> dict[str, str]:
        card, jpeg = deck.card(card_id), b64encode(deck.picture(card_id, "full")).decode()
        words = languages.cards(language).get(card_id, card)
        return {"caption": words.caption, "description": words.description, "jpeg": jpeg}

    def question(page: Page, game: str) -> dict[str, str | None]:
        return {"question": languages.questions(game, language).get(page.question or "", page.question)}

    def is_kept(page: Page) -> bool:
        return not (isinstance(deck, Decks) and deck.is_removed(page.card))

    return album.render(
        games[0].evening,
        [
            {
                "title": wording.plain("title", game.game),
                "winners": wording.spoken_list(game.winners, language=language),
                "pages": [
                    msgspec.to_builtins(page) | photo(page.card) | question(page, game.game)
                    for page in filter(is_kept, game.pages)
                ],
            }
            for game in games
        ],
        language,
        languages.labels(language),
    )
