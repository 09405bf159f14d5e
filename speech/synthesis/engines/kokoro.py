"""Kokoro sounds warmer than Piper, and takes several times as long."""

import ctypes
import io
import json
import os
import re
import sys
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

import numpy as np
import onnxruntime
import soundfile
from piper.phonemize_espeak import ESPEAK_DATA_DIR, EspeakPhonemizer

from speech.audio.samples import Samples
from speech.models.session import THREADS, open_session
from speech.synthesis import spanish

KOKORO_RATE = 24_000
STYLE_SIZE = 256
SILENCE = 0.005
GAP_S = 0.2  # This stands between the pieces of a long text, in place of nearly a second of silence.
NICENESS = 5  # The ear gets three quarters of a core that both want. With more, a busy browser stalls her.
_BELOW_NORMAL_PRIORITY = 0x4000
# The model takes 510 phonemes at most, and its memory grows with them, so a long text is cut at a pause.
_PIECE = re.compile(r".{1,130}$|.{30,130}[.!?] |.{30,130}[,:;] |.{30,130} |.{1,130}")


def read_styles(voice_file: Path) -> Samples:
    """A voice has one style for each number of phonemes."""
    return np.fromfile(voice_file, np.float32).reshape(-1, 1, STYLE_SIZE)


class Network:
    def __init__(self, model: Path, tokenizer: Path, *, threads: int = THREADS) -> None:
        self._session = open_session(model, threads=threads)
        self._ids: dict[str, int] = json.loads(tokenizer.read_bytes())["model"]["vocab"]

    def phonemes(self, phonemizer: EspeakPhonemizer, text: str, accent: str = "en-us") -> str:
        sentences = " ".join(map("".join, phonemizer.phonemize(accent, text)))
        return "".join(sound for sound in sentences if sound in self._ids)

    def render(
        self, phonemes: str, styles: Samples, speed: float, run: onnxruntime.RunOptions | None = None
    ) -> Samples:
        """The sound comes at KOKORO_RATE, and is empty where there is nothing to pronounce."""
        if not any(map(str.isalpha, phonemes)):
            return np.zeros(0, np.float32)
        inputs = {
            "input_ids": np.array([[0, *map(self._ids.__getitem__, phonemes), 0]], np.int64),
            "style": styles[len(phonemes)],
            "speed": np.full(1, speed, np.float32),
        }
        sound: Samples = self._session.run(None, inputs, run)[0].ravel()
        loud = np.flatnonzero(np.abs(sound) > SILENCE)
        return sound[loud[0] : loud[-1]] if len(loud) else sound[:0]


class WarmVoice:
    def __init__(self, folder: Path) -> None:
        _give_way_to_the_ear()  # Threads take their priority from the one that starts them.
        self._network = Network(folder / "model.onnx", folder / "tokenizer.json")
        self._styles = read_styles(folder / "af_heart.bin")
        os.chdir(ESPEAK_DATA_DIR.parent)  # As for Piper, espeak-ng needs a short path in ASCII.
        self._phonemizer = EspeakPhonemizer(Path(ESPEAK_DATA_DIR.name))
        # A line that is given up runs to the end of its layer, and the next does not wait for that.
        self._threads = ThreadPoolExecutor(2)
        self._run = onnxruntime.RunOptions()
        self._line: Future[bytes] | None = None

    def speak(self, text: str, speed: float) -> bytes:
        self.begin(text, speed)
        return self.collect(None) or b""

    def begin(self, text: str, speed: float) -> None:
        self._run.terminate = True
        self._run = onnxruntime.RunOptions()
        phonemes = " ".join(
            self._network.phonemes(self._phonemizer, words, spanish.ESPEAK_VOICE if is_spanish else "en-us")
            for words, is_spanish in spanish.runs(text)
        )
        self._line = self._threads.submit(self._render, phonemes, speed, self._run)

    def collect(self, wait_s: float | None) -> bytes | None:
        if self._line is None:
            raise RuntimeError("it crashed")  # Only a worker that was started afresh has begun nothing.
        return self._line.result() if wait([self._line], wait_s).done else None

    def _render(self, phonemes: str, speed: float, run: onnxruntime.RunOptions) -> bytes:
        file = io.BytesIO()
        with soundfile.SoundFile(file, "w", KOKORO_RATE, 1, "FLOAT", format="WAV") as out:
            for piece in _PIECE.findall(phonemes):
                out.write(self._network.render(piece.strip(), self._styles, speed, run))
                out.write(np.zeros(int(GAP_S / speed * KOKORO_RATE), np.float32))
        return file.getvalue()


def _give_way_to_the_ear() -> None:
    if sys.platform == "win32":
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _BELOW_NORMAL_PRIORITY)
    else:
        os.nice(NICENESS)
