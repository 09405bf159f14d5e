"""Draws pictures in a process of its own, one at a time.

resvg holds the interpreter's lock for as long as it draws, which in the host would stop the voice
and the pages.
"""

import atexit

from host.photos.deck import Size
from host.photos.limits import PhotoError
from host.photos.portraits.scene import find
from host.photos.workers import Workers

DRAW_TIMEOUT_S = 30.0

_workers = Workers("Drawing a card", "host.photos.portraits.render")
atexit.register(_workers.close)
rest = _workers.rest


def draw(card_id: str, size: Size) -> bytes:
    def ask() -> bytes:
        return bytes(_workers.call("render", find(card_id), size, timeout=DRAW_TIMEOUT_S))

    try:
        return ask()
    except PhotoError:  # The worker has died, and a new one gets one try.
        return ask()
