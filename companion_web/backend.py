"""The pages need only this from the host. A token is a phone's own secret, or the table screen's.

`wanted` lists a phone's languages, best first, with commas between. Failing those, it gets English.
"""

from collections.abc import Callable
from typing import IO, NamedTuple, Protocol


class Refused(Exception):
    def __init__(self, status: int, reason: str, message: str, label: str = "") -> None:
        """A warning has a `label`, for the button that goes ahead all the same."""
        super().__init__(message)
        self.status, self.reason, self.message, self.label = status, reason, message, label


class Snapshot(NamedTuple):
    version: str
    json: bytes


class Backend(Protocol):
    def is_guest(self, token: str) -> bool:
        """It must not wait, because the server asks before it takes in a body."""

    def view(self, token: str, seen: str, gone: Callable[[], bool], wanted: str = "") -> Snapshot | None:
        """Waits for a version other than `seen`. Returns None after a while, or once the page has gone."""

    def move(self, token: str, body: bytes, address: str, wanted: str = "") -> str:
        """Returns once the move is saved, with any words for this sender alone, or raises Refused."""

    def whisper(self, token: str, body: bytes) -> bytes:
        """Returns a WAV file of the body's text, for this phone alone."""

    def help(self, wanted: str = "") -> bytes: ...

    def labels(self, wanted: str) -> bytes:
        """Gives as JSON the language that was picked, those that there are, and the pages' labels."""

    def translate(self, message: str, wanted: str) -> str:
        """A message that has no translation stays as it is."""

    def picture(self, token: str, card_id: str, size: str) -> bytes: ...

    def album(self, token: str, wanted: str = "") -> str: ...

    def photos(self, token: str) -> bytes:
        """Lists as JSON the photos that this token may name or remove."""

    def add_photo(self, token: str, file: IO[bytes], label: str) -> str:
        """Returns a sentence once the photo is saved."""

    def retitle_photo(self, token: str, photo_id: str, title: str) -> None: ...

    def remove_photo(self, token: str, photo_id: str) -> None: ...

    def sound(self, token: str) -> bytes:
        """Lists as JSON the speakers and microphones, which are chosen, and the microphone's level."""

    def choose_sound(self, token: str, body: bytes) -> None: ...

    def scan_sound(self, token: str) -> None: ...

    def qr_code(self, token: str) -> bytes: ...
