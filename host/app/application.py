"""Wires the host to its store, voice and ear, and publishes what pages are built from after every job."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from host.api.running_party import PageState
from host.app.resources import gather_resources
from host.app.sound_choices import SoundChoices
from host.dialogue.host import Host
from host.dialogue.narration.script import Line
from host.party.loop import Loop
from host.party.moves import PhotoChange, Request
from host.party.state import HOST
from host.party.store import Store
from host.party.writer import PartyWriter
from host.photos.deck import Deck
from host.photos.decks import Decks
from host.photos.limits import PhotoError
from speech.errors import SpeechError
from speech.libraries import require_sound
from speech.status import SpeechStatus

if TYPE_CHECKING:
    from host.app.sound_bridge import SoundBridge
    from speech.audio.device_pair import DevicePair

# An open table screen is heard from every second. This allows for a reload, or a browser that is starting.
SCREEN_GONE_S = 10.0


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
        self.host = Host(loop, PartyWriter(store, self.resources), deck, self._saying)
        self.join_url = ""
        self.table_screen_seen_at = loop.now()
        self.devices: DevicePair | None = None
        self._on_line = on_line
        self._sound: SoundBridge | None = None
        self._recorded: list[str] = []
        self.page_state, self.page_state_changed = self._page_state(), threading.Condition()
        loop.after_each = self._after_job

    def open_sound(self, choices: SoundChoices, *, offline: bool, listen: bool) -> None:
        """Gives the host a real voice and ear, unless the libraries for them cannot load."""
        try:
            require_sound()
        except SpeechError as error:
            print(error)
            return
        from host.app.sound_bridge import SoundBridge

        self._sound = SoundBridge(self.loop, self.host, choices, self.store.devices(), offline, listen)
        self.devices = self._sound.speech.devices

    @property
    def voice_name(self) -> str:
        return self._sound.speech.voice.name if self._sound else ""

    def when_ready(self, job: Callable[[], None]) -> None:
        """Runs the job once the host knows what it has to speak and listen with."""
        if self._sound:
            self._sound.when_ready(job)
        else:
            self.host.on_microphone(False)
            job()

    def close(self) -> None:
        if self._sound:
            self._sound.speech.close()

    def _saying(self, line: Line) -> None:
        if self._sound:
            self._sound.on_line(line)
        self._on_line(line)

    def _page_state(self) -> PageState:
        sound = self._sound
        status = sound.status if sound else SpeechStatus(ready=True)
        return PageState(self.host.scene(), status, self.join_url, sound.download if sound else None)

    def _after_job(self) -> None:
        if self._sound:
            self.host.on_table_screen(self.loop.now() - self.table_screen_seen_at < SCREEN_GONE_S)
        self.host.after_job()
        if (state := self._page_state()) != self.page_state:
            with self.page_state_changed:
                self.page_state = state
                self.page_state_changed.notify_all()
        if self._sound:
            self._sound.after_job()
        self._record_played_cards()

    def replace_removed_photos(self) -> None:
        """A photo can be removed from a terminal, while the host is running or not."""
        if isinstance(self.deck, Decks) and (match := self.host.party.playing):
            with suppress(OSError, PhotoError):  # A library that cannot be read has lost nothing yet.
                for card in filter(self.deck.is_removed, match.game.photos.in_use(match.state)):
                    self.host.submit(Request(HOST, PhotoChange(removed=card)))

    def _record_played_cards(self) -> None:
        match = self.host.party.match
        if isinstance(self.deck, Decks) and match and not match.lesson and match.played != self._recorded:
            self._recorded = match.played
            with suppress(OSError, PhotoError):  # The worst that can follow is that a photo comes again.
                self.deck.mark_seen(match.played, str(match.number), match.name)
