"""Wires the host to its voice and ear, and publishes what pages are built from after every job."""

import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import platformdirs
from msgspec import Struct

from host.cli.downloads import Download
from host.cli.options import SoundChoices
from host.cli.supplies import supplies_from
from host.dialogue.host import Host, Scene
from host.dialogue.narrator import Mute
from host.dialogue.wording import Line
from host.party.keeper import Keeper
from host.party.loop import Loop
from host.party.store import Store
from host.photos.deck import Deck
from host.photos.portraits import Portraits
from speech.status import Status

if TYPE_CHECKING:
    from host.cli.soundstage import Soundstage


class Moment(Struct, frozen=True):
    scene: Scene
    sound: Status
    join_url: str
    download: Download | None


def built_in_deck() -> Deck:
    return Portraits(platformdirs.user_cache_path("partyhost") / "cards")


class Evening:
    def __init__(
        self,
        loop: Loop,
        store: Store,
        deck: Deck,
        on_line: Callable[[Line], None] = lambda _: None,
        questions: Sequence[str] = (),
    ) -> None:
        self.loop, self.store, self.deck = loop, store, deck
        self.supplies = supplies_from(deck, questions)
        self.host = Host(loop, Keeper(store, self.supplies), deck, Mute(), self._saying)
        self.join_url = ""
        self.news = threading.Condition()
        self._on_line = on_line
        self.stage: Soundstage | None = None
        self.moment = self._moment()
        loop.after_each = self._publish

    def open_room(self, choices: SoundChoices, *, offline: bool, listen: bool = True) -> Callable[[], None]:
        """Gives the host a real voice and ear. Returns how to close them."""
        from host.cli.soundstage import Soundstage  # slow to import, and not needed without audio

        self.stage = Soundstage(self.loop, self.host, choices, offline=offline, listens=listen)
        self.moment = self._moment()
        return self.stage.room.close

    def _saying(self, line: Line) -> None:
        if self.stage:
            self.stage.on_line(line)
        self._on_line(line)

    def _moment(self) -> Moment:
        sound, download = (
            (self.stage.status, self.stage.download) if self.stage else (Status(ready=True), None)
        )
        return Moment(self.host.scene(), sound, self.join_url, download)

    def _publish(self) -> None:
        self.host.keep_time()
        if (moment := self._moment()) != self.moment:
            with self.news:
                self.moment = moment
                self.news.notify_all()
        if self.stage:
            self.stage.follow()
