"""How the room's voice and ear are doing."""

from msgspec import Struct


class Status(Struct, frozen=True):
    speaker: bool = False  # lines can be spoken
    microphone: bool = False  # moves can be heard
    talking: bool = False  # a person is speaking just now
    notes: tuple[str, ...] = ()  # plain sentences: what is in use, and each problem with its fix
    ready: bool = False  # start-up has finished, well or badly
    voices: tuple[str, ...] = ()  # those that `Room.tune` can choose
