"""Each voice runs in a worker. This is what an engine must do, and the list of them, best first."""

from importlib.util import find_spec
from typing import NamedTuple, Protocol

from speech import models
from speech.worker import Worker

SYSTEM = "pyttsx3"


class Engine(Protocol):
    def speak(self, text: str, speed: float) -> bytes:
        """An audio file's bytes are returned."""


class SlowEngine(Engine, Protocol):
    """A line takes so long that it must be possible to give it up for a more urgent one."""

    def begin(self, text: str, speed: float) -> None:
        """Any line that was begun before is given up."""

    def collect(self, wait_s: float | None) -> bytes | None:
        """This returns what `speak` would, or None if the line is not ready in time."""


class Entry(NamedTuple):
    label: str
    title: str  # This completes "Speaking with ...".
    factory: str
    is_slow: bool = False  # Its factory makes a SlowEngine.


ENGINES = {
    models.KOKORO: Entry("Kokoro", "Kokoro's voice", "kokoro:WarmVoice", is_slow=True),
    **{name: Entry("Piper", f"Piper's {name} voice", "piper:NaturalVoice") for name in models.VOICES},
    SYSTEM: Entry("The system voice", "the system voice (pyttsx3)", "pyttsx3:SystemVoice"),
}


def is_installed(name: str) -> bool:
    """Kokoro needs Piper's library too, for its phonemes."""
    return name == SYSTEM or bool(find_spec("piper") and models.find(name))


def worker_for(name: str) -> Worker:
    entry, args = ENGINES[name], () if name == SYSTEM else (models.find(name),)
    return Worker(entry.label, f"{__name__}.{entry.factory}", *args)
