"""The host reads these values without importing any sound library."""

from typing import Literal

from msgspec import Struct

DeviceKind = Literal["speaker", "microphone"]


class SpeechStatus(Struct, frozen=True):
    speaker: bool = False  # Lines can be spoken.
    microphone: bool = False  # Moves can be heard.
    transcribes: bool = False  # People's own words can be heard too.
    talking: bool = False  # A person is speaking just now.
    notes: tuple[str, ...] = ()  # These sentences say what is in use, and each problem with its fix.
    ready: bool = False  # Start-up has finished, well or badly.
    interruptible: bool = False  # People can talk over the host instead of taking turns.
    voices: tuple[str, ...] = ()  # `LiveSpeech.tune` can choose among these.


class Download(Struct, frozen=True):
    what: Literal["voice", "ear"]
    percent: int  # This counts all the models together.
