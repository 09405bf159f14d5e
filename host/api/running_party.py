"""The API sees the running party only through these types, so it need not import the application."""

import threading
from typing import TYPE_CHECKING, Protocol

from msgspec import Struct

from companion_web.backend import Refused
from host.dialogue import wording
from host.dialogue.host import Host, Scene
from host.party.change import Resources
from host.party.loop import Loop
from host.party.state import Match, Party
from host.party.store import Store
from host.photos.deck import Deck
from speech.status import Download, SpeechStatus

if TYPE_CHECKING:
    from speech.audio.device_pair import DevicePair


class PageState(Struct, frozen=True):
    """Pages are built from this state alone. It is replaced whole, so any thread can read it."""

    scene: Scene
    sound: SpeechStatus
    join_url: str
    download: Download | None

    @property
    def party(self) -> Party:
        return self.scene.moment.party

    @property
    def shown(self) -> Match | None:
        return self.scene.moment.shown


class RunningParty(Protocol):
    """The host and the store may be used only on the loop's thread."""

    loop: Loop
    host: Host
    store: Store
    deck: Deck
    resources: Resources
    page_state: PageState
    page_state_changed: threading.Condition
    table_screen_seen_at: float
    devices: "DevicePair | None"


def refused(status: int, reason: str, key: str = "", **values: object) -> Refused:
    """The message is the line under `api` that has this key, or else the reason's name."""
    return Refused(status, reason, wording.plain(f"api.{key or reason}", **values))
