"""Connects the host to its real voice and ear, cues effects and music, and tells of devices that fail."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from host.app.downloads import fetch_all
from host.app.music import MusicChooser
from host.app.sound_choices import SoundChoices
from host.app.voice_keeper import VoiceKeeper, voice_to_resume
from host.dialogue.host import Host
from host.dialogue.narration.script import Line
from host.dialogue.understanding.decider import Decider
from host.dialogue.understanding.kinds import Classifier
from host.party.loop import Loop
from host.party.store import DeviceChoice
from speech import models
from speech.audio.devices import full_name
from speech.audio.sounds import effect
from speech.errors import SpeechError
from speech.live import LiveSpeech
from speech.models import Model
from speech.recognition.heard import EarReport
from speech.status import Download, SpeechStatus

TRIAL_AFTER_S = 15.0  # By then, starting up no longer keeps the machine busy.
LOST_S = 10.0  # A device that is back sooner is not worth a word.


class SoundBridge:
    def __init__(
        self, loop: Loop, host: Host, choices: SoundChoices, saved: DeviceChoice, offline: bool, listens: bool
    ) -> None:
        self._choices, self._offline = choices, offline
        self.download: Download | None = None
        missing = models.missing(voice=choices.voice, engine=choices.engine)
        # Until a model that was asked for arrives, the best that is here stands in for it.
        coming = set() if offline else {model.part for model in missing}
        self._stands_in = bool(coming)
        self._loop, self._host, self._listens = loop, host, listens
        self.status = SpeechStatus()
        self._told: set[str] = set()
        self._tuning: tuple[str, ...] = ()
        self._cues = ("", False)
        self._music = MusicChooser(host)
        self._when_ready: Callable[[], None] | None = None
        self._context = host.context()
        self._decider = Decider(Classifier(lambda texts: self.speech.embedder(texts)))
        self.speech = LiveSpeech(
            None if "voice" in coming else choices.voice,
            None if "ear" in coming else choices.engine,
            on_report=self._decide,
            on_status=lambda status: loop.post(lambda: self._on_status(status)),
            speaker=full_name("speaker", choices.speaker) if choices.speaker else saved.speaker,
            microphone=full_name("microphone", choices.microphone)
            if choices.microphone
            else saved.microphone,
            resume_voice=voice_to_resume(host, choices.voice_folder, choices.voice),
            voice_cache=choices.voice_folder,
        )
        self._keeper = VoiceKeeper(loop, host, self.speech.voice, choices.voice_folder, choices.voice)
        host.narrator.speak_through(self.speech)
        if coming:
            loop.post(lambda: self._fetch(missing))
        else:
            for problem in models.fetch_missing(voice=choices.voice, engine=choices.engine, offline=True):
                print(problem)
            threading.Thread(target=self._try_kokoro, daemon=True).start()

    def _show(self, download: Download | None) -> None:
        self._loop.post(lambda: setattr(self, "download", download))

    def _fetch(self, missing: list[Model]) -> None:
        def fetch() -> None:
            fetch_all(missing, self._show, self._use)
            with suppress(SpeechError):  # The status tells of an ear that cannot load.
                print(self.speech.understanding)
            self._try_kokoro()

        size = sum(model.megabytes for model in missing)
        print(f"Downloading {size} MB of speech models. You can play meanwhile.")
        threading.Thread(target=fetch, daemon=True).start()

    def _try_kokoro(self) -> None:
        """Runs on a thread of its own, once the models that every party needs are here."""

        def install() -> None:
            print("This machine may be fast enough for a warmer voice, so that is being downloaded.")
            fetch_all([models.catalog.entry(models.KOKORO)], self._show, lambda _: None)

        is_open = self._choices.voice_folder and self._choices.voice is None
        if is_open and (models.find(models.KOKORO) or not self._offline):
            time.sleep(TRIAL_AFTER_S)
            with suppress(SpeechError):  # The voice that she has goes on speaking.
                self.speech.voice.try_kokoro(install)
                self._loop.post(self._keeper.change_if_due)

    def _use(self, model: Model) -> None:
        """Runs on the downloading thread, since a model takes seconds to load."""
        if model.part == "voice":
            self.speech.voice.add(model.name, asked_for=self._choices.voice is not None)
        elif model.part == "ear":
            self.speech.use_engine(self._choices.engine)

    def _decide(self, report: EarReport[Any]) -> None:
        """Runs on the ear's thread, so that the loop waits for no model."""
        for decision in self._decider.decide(report, self._context, self._loop.now()):
            self.speech.attend() if decision.verdict == "wait" else self.speech.reply()
            self._loop.post(partial(self._host.on_decision, decision))
        if self._decider.was_called:
            self.speech.attend()

    def _on_status(self, status: SpeechStatus) -> None:
        for note in status.notes:
            # What she understands is told once the models have arrived.
            if note not in self._told and not (self._stands_in and note.startswith("Understanding")):
                self._told.add(note)
                # While a better model is on its way, the advice after the semicolon would only puzzle.
                print(f"{note.partition(';')[0]} for now." if self._stands_in and ";" in note else note)
        for device in ("speaker", "microphone"):
            if getattr(status, device):
                self._loop.cancel(device)
                if f"{device}.lost" in self._told:
                    self._tell_once(f"{device}.back")
            elif getattr(self.status, device):
                self._lose(device)
        self.status = status
        self._host.on_talking(status.talking)
        self._host.on_microphone(status.microphone and self._listens, transcribes=status.transcribes)
        if when_ready := self._when_ready:
            self._when_ready = None
            when_ready()

    def when_ready(self, job: Callable[[], None]) -> None:
        """The job runs once it is known whether there is a microphone."""
        self._when_ready = job

    def _lose(self, device: str) -> None:
        self._loop.set_timer(device, LOST_S, lambda: self._tell_once(f"{device}.lost"))

    def _tell_once(self, news: str) -> None:
        if news not in self._told:
            self._told.add(news)
            self._host.teller.announce(f"talk.{news}")

    def on_line(self, line: Line) -> None:
        self._tune()  # This line may be the one that announces the change.
        if line.sound:
            self.speech.play_effect(effect(line.sound))

    def _tune(self) -> None:
        setting = self._host.party.setting
        voice, speed, volume = tuning = self._keeper.wanted, setting("speed"), setting("volume")
        if tuning != self._tuning:
            self._tuning = tuning
            self.speech.tune(voice, float(speed), float(volume))

    def after_job(self) -> None:
        self._keeper.change_if_due()
        self._tune()
        self.speech.play_music(self._music.tune())
        if not self._listens:
            return
        host, party = self._host, self._host.party
        self._context = host.context()
        self.speech.listen(self._context.listening.grammar if host.conversation.is_open else None)
        host.prepare_replies()
        self._keeper.keep_ahead()
        heard, awaited = (
            host.scene().heard,
            party.sole_mover is not None and host.narrator.idle and self.status.microphone,
        )
        if heard and heard != self._cues[0]:
            self.speech.play_effect(effect("heard"))
        elif awaited and not self._cues[1]:
            self.speech.play_effect(effect("listening"))
        self._cues = heard, awaited
