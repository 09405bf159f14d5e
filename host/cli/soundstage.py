"""Connects the host to a real room: its voice and ear, the chimes, and news of devices that fail."""

from host.dialogue.host import Host
from host.dialogue.wording import Line
from host.party.loop import Loop
from speech.chimes import chime
from speech.room import Room
from speech.status import Status

LOST_S = 10.0  # a device that is back sooner is not worth a word


class Soundstage:
    def __init__(
        self, loop: Loop, host: Host, voice: str | None, engine: str | None, *, listens: bool
    ) -> None:
        self._loop, self._host, self._listens = loop, host, listens
        self.status = Status()
        self._told: set[str] = set()
        self._tuning: tuple[str, ...] = ("usual", "1.0", "1.0")
        self._usual_voice = voice
        self._cues = ("", False)
        self.room = Room(
            voice,
            engine,
            on_heard=lambda _, heard: loop.post(lambda: host.on_heard(heard)),
            on_status=lambda status: loop.post(lambda: self._on_status(status)),
        )
        host.narrator.mouth = self.room

    def _on_status(self, status: Status) -> None:
        for note in status.notes:
            if note not in self._told:
                self._told.add(note)
                print(note)
        for device in ("speaker", "microphone"):
            if getattr(status, device):
                self._loop.cancel(device)
                if f"{device}.lost" in self._told:
                    self._tell_once(f"{device}.back")
            elif getattr(self.status, device):
                self._lose(device)
        self.status = status
        self._host.hearing.someone_talking = status.talking

    def _lose(self, device: str) -> None:
        self._loop.set_timer(device, LOST_S, lambda: self._tell_once(f"{device}.lost"))

    def _tell_once(self, news: str) -> None:
        if news not in self._told:
            self._told.add(news)
            self._host.announce(f"talk.{news}")

    def on_line(self, line: Line) -> None:
        self._tune()  # before the line is rendered, since it may be the one that announces the change
        if line.sound:
            self.room.chime(chime(line.sound))

    def _tune(self) -> None:
        voice, speed, volume = tuning = tuple(map(self._host.party.setting, ("voice", "speed", "volume")))
        if tuning != self._tuning:
            self._tuning = tuning
            usual = (
                self._usual_voice
                if self._usual_voice in self.status.voices
                else next(iter(self.status.voices), None)
            )
            self.room.tune(usual if voice == "usual" else voice, float(speed), float(volume))

    def follow(self) -> None:
        """After every job of the loop."""
        if not self._listens:
            return
        host = self._host
        self.room.listen(host.hearing.listening().grammar if host.hearing.open else None)
        host.hearing.look_ahead()
        heard, awaited = host.hearing.words, host.awaits_a_voice and self.status.microphone
        if heard and heard != self._cues[0]:
            self.room.chime(chime("heard"))
        elif awaited and not self._cues[1]:
            self.room.chime(chime("listening"))
        self._cues = heard, awaited
