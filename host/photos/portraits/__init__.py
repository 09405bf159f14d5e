"""The built-in decks: 124 family portraits, drawn on demand from the scenes in `scenes/`.

Listing the cards reads only TOML. The drawing code and its libraries load with the first picture
that is not in the cache.
"""

import hashlib
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from uuid import uuid4

from host.photos.deck import Card, Side, Size
from host.photos.portraits.scene import ART, Scene, scenes

WIDTHS: dict[Size, int] = {"full": 1200, "thumb": 240}

# One picture at a time: a page of thumbnails must not take every core away from the voice.
_easel = threading.Lock()


class Portraits:
    """A `Deck`. Pictures are kept in `cache_dir` when it can be written."""

    def __init__(self, cache_dir: Path | None = None) -> None:
        self._cache_dir = cache_dir

    def cards(self, side: Side) -> Sequence[Card]:
        return tuple(self.card(card_id) for card_id in scenes(side))

    def card(self, card_id: str) -> Card:
        scene = _scene(card_id)
        return Card(card_id, scene.name, scene.caption, scene.description)

    def picture(self, card_id: str, size: Size) -> bytes:
        scene = _scene(card_id)
        if self._cache_dir is None:
            return _draw(scene, size)
        key = hashlib.sha256(_renderer_digest() + repr(scene).encode()).hexdigest()[:16]
        file = self._cache_dir / f"{card_id}.{size}.{key}.jpg"
        with suppress(OSError):
            jpeg = file.read_bytes()
            if jpeg.endswith(b"\xff\xd9"):  # a power cut can leave the file short
                return jpeg
        jpeg = _draw(scene, size)
        with suppress(OSError):
            self._cache_dir.mkdir(parents=True, exist_ok=True)
            for outdated in self._cache_dir.glob(f"{card_id}.{size}.*.jpg"):
                outdated.unlink(missing_ok=True)
            draft = file.with_suffix(f".{uuid4().hex}.jpg")
            draft.write_bytes(jpeg)
            draft.replace(file)
        return jpeg


def _scene(card_id: str) -> Scene:
    return scenes("red" if card_id.startswith("red-") else "blue")[card_id]


def _draw(scene: Scene, size: Size) -> bytes:
    with _easel:
        from host.photos.portraits.darkroom import develop

        return develop(scene, WIDTHS[size])


@cache
def _renderer_digest() -> bytes:
    """Covers all that a picture depends on besides its own scene."""
    files = sorted([*ART.glob("*.py"), ART / "cast.toml", *ART.rglob("*.svg")])
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).digest()
