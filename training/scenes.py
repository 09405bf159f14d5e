"""Takes are mixed into scenes of a table: in simulated rooms, among talk, laughs, noise and echo."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import pyroomacoustics
from scipy.signal import butter, fftconvolve, sosfilt

from speech.audio.samples import FRAME, Samples, read, resample
from speech.audio.samples import HEARING_RATE as SECOND
from training.requests import Request
from training.voices import Take, Takes

SETTINGS = {"alone": 7, "between turns": 4, "over talk": 4, "after a laugh": 2, "over the host": 1}
ROOMS, SEATS = 24, 4


class Turn(NamedTuple):
    take: Take
    at: float
    decibels: float

    @property
    def end(self) -> float:
        return self.at + len(self.take.sound) / SECOND


class Scene(NamedTuple):
    table: int
    setting: str
    sound: Samples
    played: Samples | None  # The host's loudspeaker was given this.
    turns: list[Turn]
    request: Request | None = None  # The last of the turns makes it.

    def without_sound(self) -> "Scene":
        turns = [
            turn._replace(take=turn.take._replace(sound=range(len(turn.take.sound)))) for turn in self.turns
        ]
        return self._replace(sound=range(len(self.sound)), played=None, turns=turns)


@cache
def _room(number: int) -> list[Samples]:
    """Returns how each seat sounds at the microphone, and last how the host's loudspeaker does."""
    chance = np.random.default_rng(number)
    size = chance.uniform([3.5, 3, 2.4], [7, 6, 3])
    absorption, _ = pyroomacoustics.inverse_sabine(chance.uniform(0.25, 0.65), size)
    room = pyroomacoustics.ShoeBox(
        size, SECOND, materials=pyroomacoustics.Material(absorption), max_order=28, use_rand_ism=True
    )
    middle = size * [0.5, 0.5, 0.33] + chance.uniform(-0.2, 0.2, 3)
    for angle, far in zip(chance.uniform(0, 6.3, 5), [*chance.uniform(0.4, 1.25, SEATS), 0.15], strict=True):
        room.add_source(middle + far * np.array([np.cos(angle), np.sin(angle), 0.3]))
    room.add_microphone(middle).compute_rir()
    return [response[np.abs(response).argmax() - 20 :].astype("f4") for response in room.rir[0]]


@cache
def _recordings(folder: Path) -> list[Samples]:
    return [read(file, SECOND) for file in sorted(folder.glob("*.wav"))]


def _level(sound: Samples) -> float:
    energy = (np.pad(sound, (0, -len(sound) % FRAME)).reshape(-1, FRAME) ** 2).mean(axis=1)
    return float(np.sqrt(energy[energy >= np.median(energy)].mean())) + 1e-9


class Mixer:
    """`sounds` has a folder of `laughs` and one of household `noises`, as WAV files."""

    def __init__(self, takes: Takes, crowd: list[Take], sounds: Path, seed: int = 0) -> None:
        self._takes, self._crowd, self._sounds = takes, crowd, sounds
        self.table, self.seed, self._chance = takes.table, seed, Random(f"{takes.table} {seed}")

    def scenes(self, settings: list[str] | None = None) -> Iterator[Scene]:
        chance = self._chance
        for talk in self._takes.talks:
            turns = self._conversation(
                talk, chance.uniform(0.5, 1.5), gaps=(-0.15, chance.choice([0.5, 1.5]))
            )
            laughs = [self._laugh(chance.choice(turns).end)] if chance.random() < 0.3 else []
            yield self._mix("talk", turns + laughs)
            if talk:
                yield self._mix("talk alone", [Turn(chance.choice(self._crowd), 0.8, 0)])
        for request, take in self._takes.requests:
            for setting in settings or chance.choices(list(SETTINGS), list(SETTINGS.values())):
                yield self._around(take, setting)._replace(request=request)

    def _conversation(
        self, takes: list[Take], at: float, gaps: tuple[float, float], db: float = 0
    ) -> list[Turn]:
        turns, seats = [], [self._chance.uniform(-4, 2) for _ in range(SEATS)]
        for take in takes:
            turns.append(Turn(take, at, db + seats[take.person] + self._chance.uniform(-1.5, 1.5)))
            at = turns[-1].end + self._chance.uniform(*gaps)
        return turns

    def _laugh(self, at: float) -> Turn:
        chance, laughs = self._chance, _recordings(self._sounds / "laughs")
        voices = [
            resample(one, SECOND * chance.uniform(0.85, 1.2), SECOND) for one in chance.sample(laughs, 3)
        ]
        length = min(len(voices[0]), 3 * SECOND)
        sound = sum(np.resize(one / _level(one), length) for one in voices[: chance.randint(1, 3)])
        dying = np.linspace(1, chance.uniform(0.1, 0.6), length, dtype="f4")
        return Turn(Take("", sound * dying, chance.randrange(3)), at, chance.uniform(-4, 3))

    def _around(self, take: Take, setting: str) -> Scene:
        chance, at = self._chance, self._chance.uniform(0.5, 1.2)
        others = [one for one in chance.sample(self._crowd, 12) if len(one.sound) < 3 * SECOND]
        if setting == "between turns":
            first, own, last = self._conversation([others[0], take, others[1]], at, (0.08, 0.6))
            return self._mix(setting, [first, last, own._replace(decibels=chance.uniform(-2, 3))])
        if setting == "over talk":
            own = Turn(take, at + chance.uniform(0.5, 2), 0)
            under = self._conversation(others, at, (0, 0.5), chance.uniform(-13, -6))
            return self._mix(setting, [*(turn for turn in under if turn.at < own.end + 0.5), own])
        if setting == "after a laugh":
            laugh = self._laugh(at)
            return self._mix(setting, [laugh, Turn(take, max(at, laugh.end + chance.uniform(-0.6, 0.3)), 0)])
        if setting == "over the host":
            return self._over_the_host(take, others)
        return self._mix(setting, [Turn(take, at, 0)])

    def _over_the_host(self, take: Take, others: list[Take]) -> Scene:
        """The host's voice is first heard alone, so that the canceller has learned the room."""
        chance = self._chance
        turns = [Turn(others[0], 5, chance.uniform(-6, 0))]
        turns.append(Turn(take, turns[0].end + chance.uniform(0.5, 1.5), 0))
        played = (
            np.concatenate([one.sound / _level(one.sound) for one in chance.sample(self._crowd, 20)]) / 10
        )
        played = played[: int((turns[1].end + 0.3) * SECOND)]
        played[int((turns[1].at + 0.25) * SECOND) :] *= chance.choice([1, 0.25, 0.25])
        return self._mix("over the host", turns, played)

    def _mix(self, setting: str, turns: list[Turn], played: Samples | None = None) -> Scene:
        chance = self._chance
        room = _room(chance.randrange(ROOMS) + ROOMS * (self._takes.table >= 1000))
        mixed = np.zeros(int((max((turn.end for turn in turns), default=0) + 1) * SECOND), "f4")

        def add(sound: Samples, at: float, decibels: float) -> None:
            part = mixed[int(at * SECOND) :][: len(sound)]
            part += sound[: len(part)] * 10 ** (decibels / 20)

        is_dry = chance.random() < 0.12
        for turn in turns:
            sound = (
                turn.take.sound if is_dry else fftconvolve(turn.take.sound, room[turn.take.person % SEATS])
            )
            add(sound / _level(sound[: len(turn.take.sound)]), turn.at, turn.decibels)
        if played is not None:
            echo = fftconvolve(np.tanh(played * 2), room[-1])
            add(echo / _level(echo), chance.uniform(0.05, 0.12), chance.uniform(-6, 4))
            played = np.pad(played, (0, len(mixed)))[: len(mixed)]
        noise, decibels = self._noise(len(mixed), room)
        add(noise / _level(noise), 0, min(decibels, -18) if "alone" not in setting else decibels)
        # Microphones differ in how much of the lowest and the highest sounds they take.
        band = butter(
            1, [chance.uniform(40, 250), chance.uniform(3500, 7900)], "band", fs=SECOND, output="sos"
        )
        mixed = sosfilt(band, mixed).astype("f4")
        mixed *= chance.uniform(0.05, 0.7) / np.abs(mixed).max()
        return Scene(self._takes.table, setting, mixed, played, turns)

    def _noise(self, length: int, room: list[Samples]) -> tuple[Samples, float]:
        """Returns a fan, with clatter or with a crowd at the far side of the room, and how loud it is."""
        chance = self._chance
        spectrum = np.fft.rfft(np.random.default_rng(chance.getrandbits(32)).normal(size=length))
        fan = np.fft.irfft(
            spectrum / (np.arange(len(spectrum)) + length / 80) ** chance.uniform(0.3, 1), length
        )
        if chance.random() < 0.25:
            sounds, decibels = (
                [take.sound for take in chance.choices(self._crowd, k=8 * length // SECOND)],
                -7,
            )
        else:
            sounds, decibels = (
                chance.choices(_recordings(self._sounds / "noises"), k=chance.randint(0, 3)),
                -17,
            )
        noise = np.zeros(length)
        for sound in sounds:
            noise += np.roll(np.pad(sound / _level(sound), (0, length))[:length], chance.randrange(length))
        noise = fftconvolve(noise, room[0][200:])[:length]
        return fan / _level(fan) / 2 + noise / _level(noise), decibels - 25 * chance.random() ** 1.5
