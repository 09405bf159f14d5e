"""How the room's voice and ear are doing."""

from typing import Literal

from msgspec import Struct

DeviceKind = Literal["speaker", "microphone"]


class SpeechStatus(Struct, frozen=True):
    speaker: bool = False  # lines can be spoken
    microphone: bool = False  # moves can be heard
    talking: bool = False  # a person is speaking just now
    notes: tuple[str, ...] = ()  # plain sentences: what is in use, and each problem with its fix
    ready: bool = False  # start-up has finished, well or badly
    interruptible: bool = False  # people can talk over the host; if not, they take turns
    voices: tuple[str, ...] = ()  # those that `Room.tune` can choose


class Download(Struct, frozen=True):
    what: Literal["voice", "ear"]
    percent: int  # This counts all the models together.
