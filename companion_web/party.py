"""All that the pages need from the host. A token is a phone's own secret, or the table screen's."""

from collections.abc import Callable
from typing import NamedTuple, Protocol


class Refused(Exception):
    def __init__(self, status: int, reason: str, message: str) -> None:
        super().__init__(message)
        self.status, self.reason, self.message = status, reason, message


class Snapshot(NamedTuple):
    version: str
    json: bytes


class Party(Protocol):
    def view(self, token: str, seen: str, gone: Callable[[], bool]) -> Snapshot | None:
        """Waits for a version other than `seen`. None if there is none for a while, or the page has gone."""

    def move(self, token: str, body: bytes, address: str) -> None:
        """Returns once the move is saved, or raises Refused."""

    def picture(self, token: str, card_id: str, size: str) -> bytes: ...

    def qr_code(self, token: str) -> bytes: ...
