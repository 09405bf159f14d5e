"""The converted model hears a sound, then gives each next token's log probability on many branches."""

import functools
import json
import math
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from speech.audio.samples import HEARING_RATE, Samples
from speech.models.session import open_session
from speech.models.whisper_files import DECODER, EMBEDDINGS, ENCODER, HEAD_SIZE, VOCABULARY

# Whisper was trained on 30 seconds. Its time grows with the window, and with less silence it hears worse.
SHORTEST_WINDOW_S, LONGEST_WINDOW_S, SILENCE_S = 4, 8, 1.5
ENCODINGS_KEPT = 3  # A transcript reuses the search's encoding, and other stretches may come between.
# With no core to spare, a second thread waits behind the voice and the pages, and holds up the first.
ENCODER_THREADS = 2 if (os.cpu_count() or 1) >= 4 else 1
_FFT, _HOP, _BANDS = 400, 160, 80
Branch = tuple[int, ...]  # A branch lists where its tokens stand among all that the decoder was given.


def _mel_filters() -> Samples:
    """Whisper was trained on Slaney's scale, which is linear up to 1 kHz and logarithmic above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(HEARING_RATE / 2000) / step, _BANDS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15)))
    hertz = np.fft.rfftfreq(_FFT, 1 / HEARING_RATE)
    corners = np.lib.stride_tricks.sliding_window_view(edges, 3)
    return np.array([np.interp(hertz, at, [0, 2 / (at[2] - at[0]), 0]) for at in corners], np.float32)


def window_s(seconds: float) -> int:
    return min(max(math.ceil(seconds + SILENCE_S), SHORTEST_WINDOW_S), LONGEST_WINDOW_S)


class Network:
    def __init__(self, folder: Path) -> None:
        self.vocabulary: list[str] = json.loads((folder / VOCABULARY).read_bytes())
        self._encoder = open_session(folder / ENCODER, threads=ENCODER_THREADS, keeps_memory=True)
        # The decoder's steps are so small that a second thread costs half as much again, and saves little.
        self._decoder = open_session(folder / DECODER, threads=1, keeps_memory=True)
        self._embeddings = np.load(folder / EMBEDDINGS, mmap_mode="r")
        self._filters = _mel_filters()
        self._memory: dict[str, Samples] = {}
        self._encoded = functools.lru_cache(ENCODINGS_KEPT)(self._encode)

    def start(self, sound: Samples, prompt: Sequence[int]) -> tuple[Branch, Samples]:
        """A new sound gives the prompt's branch, and the first token's log probabilities."""
        self._memory = dict(self._encoded(sound.tobytes()))
        for name, value in list(self._memory.items()):
            shape = (HEAD_SIZE, 0) if "_k" in name else (0, HEAD_SIZE)
            self._memory[name.replace("heard", "past")] = np.zeros((len(value), *shape), np.float32)
        branches = [tuple(range(n + 1)) for n in range(len(prompt))]
        return branches[-1], self._run(branches, prompt, [len(prompt) - 1])[0]

    def extend(self, branches: Sequence[Branch], tokens: Sequence[int]) -> tuple[list[Branch], Samples]:
        """Each branch grows by a token, and comes back with the log probabilities of the next."""
        given = self._memory["past_v0"].shape[1]
        longer = [(*branch, given + n) for n, branch in enumerate(branches)]
        return longer, self._run(longer, tokens, range(len(tokens)))

    def _encode(self, sound: bytes) -> dict[str, Samples]:
        mel = self._spectrogram(np.frombuffer(sound, np.float32))
        heard = self._encoder.run(None, {"mel": mel[None], "positions": np.arange(mel.shape[1] // 2)})
        return dict(zip((out.name for out in self._encoder.get_outputs()), heard, strict=True))

    def _run(self, branches: Sequence[Branch], tokens: Sequence[int], wanted: Sequence[int]) -> Samples:
        mask = np.full((len(branches), branches[-1][-1] + 1), -np.inf, np.float32)
        for row, branch in zip(mask, branches, strict=True):
            row[list(branch)] = 0
        inputs = {
            "tokens": self._embeddings[list(tokens)].astype(np.float32),
            "positions": np.array([len(branch) - 1 for branch in branches]),
            "mask": mask,
            "wanted": np.array(wanted),
        }
        scores, *past = self._decoder.run(None, inputs | self._memory)
        for out, value in zip(self._decoder.get_outputs()[1:], past, strict=True):
            self._memory[out.name.replace("next", "past")] = value
        return np.asarray(scores)

    def _spectrogram(self, sound: Samples) -> Samples:
        length = window_s(len(sound) / HEARING_RATE) * HEARING_RATE
        padded = np.pad(sound[:length], (_FFT // 2, _FFT))
        frames = np.lib.stride_tricks.sliding_window_view(padded, _FFT)[:length:_HOP]
        power = np.abs(np.fft.rfft(frames * np.hanning(_FFT + 1)[:-1].astype(np.float32))) ** 2
        mel = np.pad(self._filters @ power.T, ((0, 0), (0, length // _HOP - len(frames))))
        level = np.log10(mel.clip(1e-10))
        return np.asarray((np.maximum(level, level.max() - 8) + 4) / 4, np.float32)
