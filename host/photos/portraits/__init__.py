"""The built-in decks are 124 family portraits, drawn on demand from the scenes in `scenes/`.

Listing the cards reads only TOML. The drawing code and its libraries load in a worker process, with the first
picture that is not in the cache.
"""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from uuid import uuid4

from host.photos.deck import Card, Side, Size
from host.photos.portraits.render_worker import draw
from host.photos.portraits.scene import ART, find, scenes


class Portraits:
    """Drawing is slow, so pictures are kept in `cache_dir` when it can be written."""

    def __init__(self, cache_dir: Path | None = None) -> None:
        self._cache_dir = cache_dir

    def cards(self, side: Side) -> Sequence[Card]:
        return tuple(self.card(card_id) for card_id in scenes(side))

    def card(self, card_id: str) -> Card:
        scene = find(card_id)
        return Card(card_id, scene.name, scene.caption, scene.description)

    def picture(self, card_id: str, size: Size) -> bytes:
        scene = find(card_id)
        if self._cache_dir is None:
            return draw(card_id, size)
        key = hashlib.sha256(_renderer_digest() + repr(scene).encode()).hexdigest()[:16]
        file = self._cache_dir / f"{card_id}.{size}.{key}.jpg"
        with suppress(OSError):
            jpeg = file.read_bytes()
            if jpeg.endswith(b"\xff\xd9"):  # A power cut can leave the file short.
                return jpeg
        jpeg = draw(card_id, size)
        with suppress(OSError):
            self._cache_dir.mkdir(parents=True, exist_ok=True)
            for outdated in self._cache_dir.glob(f"{card_id}.{size}.*.jpg"):
                outdated.unlink(missing_ok=True)
            draft = file.with_suffix(f".{uuid4().hex}.jpg")
            draft.write_bytes(jpeg)
            draft.replace(file)
        return jpeg


@cache
def _renderer_digest() -> bytes:
    """The digest covers all that a picture depends on besides its own scene."""
    cropping = ART.parent / "cropping.py"
    files = sorted([*ART.glob("*.py"), cropping, ART / "cast.toml", *ART.rglob("*.svg")])
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).digest()
