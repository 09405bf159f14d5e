"""Decides which voice is her usual one, changes it only between games, and keeps a slow one ahead."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from host.dialogue.host import Host
from host.dialogue.narration.script import Line
from host.party.loop import Loop
from speech.synthesis.voice import Voice

SETTLED_S = 0.2  # A move's own reply and its pages go first.
AT_A_TIME, BETWEEN_S = 12, 0.05  # All the answers in one job would hold up a move.
FILE_NAME = "usual.txt"


def voice_to_resume(host: Host, folder: Path | None, choice: str | None) -> str:
    """A game that is under way keeps its voice across a restart, unless `--voice` has been changed."""
    if folder and host.party.playing:
        with suppress(OSError, ValueError):
            name, chosen = (folder / FILE_NAME).read_text().split()
            return name if chosen == str(choice) else ""
    return ""


class VoiceKeeper:
    def __init__(self, loop: Loop, host: Host, voice: Voice, folder: Path | None, choice: str | None) -> None:
        self._loop, self._host, self._voice = loop, host, voice
        self._folder, self._choice = folder, choice
        self._stocked_for: object = None
        self._adopt(voice.name)

    @property
    def wanted(self) -> str:
        """The organizer's own choice comes before the usual voice."""
        setting = self._host.party.setting("voice")
        return setting if setting in self._voice.choices else self._usual

    def change_if_due(self) -> None:
        host, best = self._host, self._voice.best
        if self._usual == best:
            return
        if self._usual not in self._voice.choices:  # It has failed its trial line.
            self._adopt(best)
        elif not host.party.playing and host.narrator.idle:  # She is busy until a finale has been told.
            self._adopt(best)
            if host.party.setting("voice") == "usual":
                self._loop.post(lambda: host.teller.announce("talk.new_voice"))

    def keep_ahead(self) -> None:
        """A slow voice can only answer in time if it has rendered the answer before the question."""
        narrator = self._host.narrator
        if self._voice.is_slow and self._stocked_for != (now := (narrator.shown, narrator.idle)):
            self._stocked_for = now
            self._loop.set_timer("likely answers", SETTLED_S, self._restock)

    def _restock(self) -> None:
        if self._host.teller.moment.caught_up:
            self._voice.forget("answers")
            self._stock(self._host.likely_answers())

    def _stock(self, answers: Iterator[Line]) -> None:
        if lines := list(islice(answers, AT_A_TIME)):
            for line in lines:
                self._voice.stock(self._voice.parts(line.spoken)[0])
            self._loop.set_timer("likely answers", BETWEEN_S, lambda: self._stock(answers))

    def _adopt(self, name: str) -> None:
        self._usual = name
        if self._folder:
            with suppress(OSError):  # The worst that can follow is another voice after a restart.
                self._folder.mkdir(exist_ok=True)
                (self._folder / FILE_NAME).write_text(f"{name} {self._choice}")
