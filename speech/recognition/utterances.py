"""A stream is cut into utterances by where its speech starts, pauses and ends."""

import math
from collections import deque
from typing import Literal

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from speech.audio.samples import FRAME, HEARING_RATE, Samples
from speech.recognition.first_sign import FirstSign
from speech.recognition.voice_detectors import VoiceDetector

FRAME_S = FRAME / HEARING_RATE
START_PROBABILITY = 0.4  # A lower threshold wakes for clatter, and a higher misses a soft voice.
GO_ON_PROBABILITY = 0.35  # A lower threshold lets background talk hold an utterance open.
# The detector gives up halfway through a high or rough voice, so a frame counts as speech if it has this
# share of the loudest one's energy and this probability. With less, an utterance runs on into clatter.
STILL_LOUD, LEAST_PROBABILITY = 0.1, 0.1
BEFORE_S = 0.3  # This much is kept before the speech, for the soft sounds that the detector misses.
AFTER_S = 0.064  # Recognizing starts this long after the speech. Sooner would clip a last "s".
# The echo canceller has chopped a sound if it kept less of its energy, and may have taken its end too.
MOSTLY_KEPT, AFTER_CHOPPED_S = 0.7, 0.32
LULL_S = 0.19  # A complete move is answered after this silence. Sooner, it is taken back more often.
BREATH_S = 0.32  # A bare name waits this long, since it is also how people start talking to each other.
END_SILENCE_S = 0.45  # Other speech waits this long, or it splits into scraps that sound like moves.
SHORTEST_S = 0.09  # Anything shorter is a clink. A higher limit would lose a clipped "two".
LONGEST_S = 7.0  # No move takes longer, and steady noise must not hold an utterance open forever.
LEAST_RISE_DB = 7.0  # Speech that stands out less from the background may be the next table's.
BACKGROUND_S = 5.0
# This share of an echo's energy gets past the canceller, for about a second. More would hide a soft voice.
RESIDUE, ECHO_DECAY = 1e-3, 0.95
INTERRUPTS = 30  # The host stops only for this many times that residue, or it would interrupt itself.
RINGING_S = 0.45  # For this long the detector can take an echo's tail for speech.

Stage = Literal["pause", "lull", "breath", "end"]


def _frames(seconds: float) -> int:
    return round(seconds / FRAME_S)


_SILENCES: dict[Stage, float] = {"pause": AFTER_S, "lull": LULL_S, "breath": BREATH_S, "end": END_SILENCE_S}
_STAGES = {_frames(seconds): stage for stage, seconds in _SILENCES.items()}


def speech_seconds(sound: Samples) -> float:
    return len(sound) / HEARING_RATE - BEFORE_S - AFTER_S


class Utterance(Struct, frozen=True):
    """An utterance is given at each stage of a silence, and again from its start if talk resumes."""

    sound: Samples
    start: float  # Times are in seconds of the stream.
    end: float
    rise: float  # The loudest frame stands this many decibels over the background.
    stage: Stage
    whole: bool  # A piece of talk that went on too long is not whole.
    raw: Samples | None = None  # The sound with its echo is kept if the canceller took much of it.
    other_views: tuple[Samples, ...] = ()  # These are tried if `sound` holds no move.

    @property
    def chopped(self) -> bool:
        return self.raw is not None

    def after(self, sample: int) -> "Utterance | None":
        """The rest is dropped if it is short enough to be the room still ringing."""
        if len(self.sound) - sample <= (RINGING_S + AFTER_S) * HEARING_RATE:
            return None
        return replace(self, sound=self.sound[sample:], raw=None if self.raw is None else self.raw[sample:])


class UtteranceFinder:
    def __init__(self, detector: VoiceDetector) -> None:
        self._detector = detector
        self.reset()

    def reset(self) -> None:
        self._detector.reset()
        self._kept: list[tuple[Samples, Samples]] = []
        self._background: deque[float] = deque(maxlen=_frames(BACKGROUND_S))
        self._count = 0  # Time is counted in frames.
        self._first_spoken: int | None = None
        self._last_spoken = 0
        self._peak = self._noise = self._echo = self._residue = 0.0
        self._whole, self._first_sign = True, FirstSign()

    @property
    def talking(self) -> bool:
        return self._first_sign.seen or (
            self._first_spoken is not None
            and self._last_spoken - self._first_spoken > 1
            and self._rise > LEAST_RISE_DB
            and self._peak > INTERRUPTS * self._residue
        )

    @property
    def speech_so_far(self) -> list[Samples]:
        return [] if self._first_spoken is None else [sound for sound, _ in self._kept]

    @property
    def last_spoke(self) -> float:
        return self._last_spoken * FRAME_S

    @property
    def _rise(self) -> float:
        return 10 * math.log10((self._peak + 1e-9) / (max(self._noise, self._residue) + 1e-9))

    def step(self, frame: tuple[Samples, Samples] | None) -> Utterance | None:
        """A frame comes without its echo and with it. None stands for one in which nothing could be heard."""
        sound, raw = frame or (np.zeros(FRAME, np.float32),) * 2
        probability, energy = self._detector.probability(sound), float(sound @ sound)
        self._kept.append((sound, raw))
        self._count += 1
        self._echo = max(self._echo * ECHO_DECAY, float(raw @ raw) - energy)
        is_hosts_turn = frame is not None and float(raw @ raw) > energy / MOSTLY_KEPT
        self._first_sign.step(energy, self._echo * is_hosts_turn, in_speech=self._first_spoken is not None)
        if self._first_spoken is None:
            if probability < START_PROBABILITY:
                del self._kept[: -_frames(BEFORE_S)]
                if frame is not None:
                    self._background.append(energy)
                return None
            self._first_spoken, self._peak, self._residue = self._count - 1, 0.0, 0.0
            # The last frames may be the start of this speech.
            earlier = list(self._background)[: -_frames(BEFORE_S)]
            self._noise = float(np.median(earlier)) if earlier else 0.0
        self._residue = max(self._residue, RESIDUE * self._echo)
        is_loud = energy > max(STILL_LOUD * self._peak, self._noise * 10 ** (LEAST_RISE_DB / 10))
        if probability >= (LEAST_PROBABILITY if is_loud else GO_ON_PROBABILITY):
            self._last_spoken, self._peak = self._count, max(self._peak, energy)
        quiet, length = self._count - self._last_spoken, self._last_spoken - self._first_spoken
        endless = length >= _frames(LONGEST_S)
        stage = "end" if endless else _STAGES.get(quiet)
        if stage and not self._noise:  # Talk from the start of a stream leaves only its lulls to go by.
            self._noise = float(np.percentile([kept @ kept for kept, _ in self._kept], 10))
        found = None
        if stage and length >= _frames(SHORTEST_S) and self._rise > LEAST_RISE_DB:
            sound, raw = np.concatenate(self._kept, axis=1)
            chopped = bool(sound @ sound < MOSTLY_KEPT * (raw @ raw))
            end = len(sound) - FRAME * max(0, quiet - _frames(AFTER_CHOPPED_S if chopped else AFTER_S))
            times, whole = (self._first_spoken * FRAME_S, self.last_spoke), self._whole and not endless
            found = Utterance(sound[:end], *times, self._rise, stage, whole, raw[:end] if chopped else None)
        if stage == "end":
            del self._kept[: -_frames(BEFORE_S)]
            self._first_spoken, self._whole = (self._count - 2, False) if endless else (None, True)
        return found
