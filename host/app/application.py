"""Wires the host to its voice and ear, and publishes what pages are built from after every job."""

import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import platformdirs
from msgspec import Struct

from host.app.downloads import Download
from host.app.resources import gather_resources
from host.cli.options import SoundChoices
from host.dialogue.host import Host, Scene
from host.dialogue.narration.narrator import NoSpeech
from host.dialogue.wording import Line
from host.party.loop import Loop
from host.party.store import Store
from host.party.writer import PartyWriter
from host.photos.deck import Deck
from host.photos.portraits import Portraits
from speech.status import SpeechStatus

if TYPE_CHECKING:
    from host.app.sound_bridge import SoundBridge


class PageState(Struct, frozen=True):
    scene: Scene
    sound: SpeechStatus
    join_url: str
    download: Download | None


def built_in_deck() -> Deck:
    return Portraits(platformdirs.user_cache_path("partyhost") / "cards")


class Application:
    def __init__(
        self,
        loop: Loop,
        store: Store,
        deck: Deck,
        on_line: Callable[[Line], None] = lambda _: None,
        questions: Sequence[str] = (),
    ) -> None:
        self.loop, self.store, self.deck = loop, store, deck
        self.resources = gather_resources(deck, questions)
        self.host = Host(loop, PartyWriter(store, self.resources), deck, NoSpeech(), self._saying)
        self.join_url = ""
        self.news = threading.Condition()
        self._on_line = on_line
        self.stage: SoundBridge | None = None
        self.moment = self._moment()
        loop.after_each = self._publish

    def open_room(self, choices: SoundChoices, *, offline: bool, listen: bool = True) -> Callable[[], None]:
        """Gives the host a real voice and ear. Returns how to close them."""
        from host.app.sound_bridge import SoundBridge  # slow to import, and not needed without audio

        self.stage = SoundBridge(self.loop, self.host, choices, offline=offline, listens=listen)
        self.moment = self._moment()
        return self.stage.room.close

    def _saying(self, line: Line) -> None:
        if self.stage:
            self.stage.on_line(line)
        self._on_line(line)

    def _moment(self) -> PageState:
        sound, download = (
            (self.stage.status, self.stage.download) if self.stage else (SpeechStatus(ready=True), None)
        )
        return PageState(self.host.scene(), sound, self.join_url, download)

    def _publish(self) -> None:
        self.host.keep_time()
        if (moment := self._moment()) != self.moment:
            with self.news:
                self.moment = moment
                self.news.notify_all()
        if self.stage:
            self.stage.follow()
