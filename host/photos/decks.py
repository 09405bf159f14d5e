"""The built-in cards and the family's own photos make one deck, which knows what was played lately."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from io import BytesIO

from host.photos.deck import PUZZLE, THUMB, Card, Deck, Side, Size
from host.photos.library import Library, OwnPhoto, PhotoError
from host.photos.library.index import REMEMBERED_GAMES
from host.photos.library.naming import CAPTIONS

OWN_PHOTOS_REST = 5  # After this many games, a family's own photo goes first again.
_OWN_ID = re.compile(r"own-[0-9a-f]{16}")


class Decks:
    """A saved game may name an own photo that is gone, so this deck has a stand-in for it."""

    def __init__(self, built_in: Deck, library: Library) -> None:
        self._built_in, self._index = built_in, library.index

    def cards(self, side: Side) -> Sequence[Card]:
        return self._built_in.cards(side)

    def card(self, card_id: str) -> Card:
        if not _OWN_ID.fullmatch(card_id):
            return self._built_in.card(card_id)
        with suppress(PhotoError):  # A damaged library must not take the game with it.
            if photo := self._index.photo(card_id):
                return _card(photo)
        name = CAPTIONS["removed_name"]
        caption = CAPTIONS["untitled_caption"].format(name=name)
        return Card(card_id, name, caption, CAPTIONS["removed_description"])

    def is_removed(self, card_id: str) -> bool:
        return bool(_OWN_ID.fullmatch(card_id)) and self._index.photo(card_id) is None

    def picture(self, card_id: str, size: Size) -> bytes:
        if not _OWN_ID.fullmatch(card_id):
            return self._built_in.picture(card_id, size)
        return self._index.picture(card_id, size) or _placeholder(size)

    def ranked(self, sides: Sequence[Side], kind: str = "") -> list[tuple[Card, int]]:
        """Lower ranks are dealt first: own photos, each side's unseen cards, and then the least recent.

        Only games of the same `kind` count: a photo that was laughed at still makes a fresh puzzle.
        """
        own, ages = [], {}
        with suppress(PhotoError):
            own = self._index.photos()
        with suppress(PhotoError):
            ages = self._index.games_ago()

        def rank(card: Card, usual: int) -> int:
            age = ages.get(kind + card.id)
            is_fresh = age is None or (usual == 0 and age >= OWN_PHOTOS_REST)
            return usual if is_fresh or age is None else 2 * (REMEMBERED_GAMES + 2 - age) + bool(usual)

        groups = (map(_card, own), *map(self.cards, sides))
        return [(card, rank(card, usual)) for usual, cards in enumerate(groups) for card in cards]

    def mark_seen(self, card_ids: Iterable[str], game: str, kind: str = "") -> None:
        self._index.mark_seen([kind + card_id for card_id in card_ids], game)


def _card(photo: OwnPhoto) -> Card:
    return Card(photo.id, photo.name, photo.caption, photo.description, is_own=True)


@cache
def _placeholder(size: Size) -> bytes:
    from PIL import Image  # Pillow is slow to import, and seldom needed here.

    jpeg = BytesIO()
    Image.new("RGB", THUMB if size == "thumb" else PUZZLE, "#ccc").save(jpeg, "JPEG")
    return jpeg.getvalue()
