"""Kokoro's English voices, which are far more like people than Flite's, and too large for the tests."""

import json
from pathlib import Path

import numpy as np
import onnxruntime
from piper.phonemize_espeak import EspeakPhonemizer

from speech.audio.samples import Samples, resample
from tests.audio import RATE

KOKORO_RATE = 24_000
WHISPERS = "af_nicole"


class Kokoro:
    """`folder` is laid out as onnx-community/Kokoro-82M-v1.0-ONNX is on Hugging Face."""

    def __init__(self, folder: Path) -> None:
        self._session = onnxruntime.InferenceSession(str(folder / "onnx/model.onnx"))
        self._ids = json.loads((folder / "tokenizer.json").read_bytes())["model"]["vocab"]
        self._phonemizer = EspeakPhonemizer()
        files = sorted(folder.glob("voices/[ab][fm]_*.bin"))
        self.voices = {file.stem: file for file in files if file.stem != WHISPERS}

    def __call__(self, text: str, voice: str) -> Samples:
        text += "" if text[-1] in ".?!" else "."
        sentences = self._phonemizer.phonemize("en-us" if voice[0] == "a" else "en", text)
        ids = [self._ids[sound] for sound in " ".join(map("".join, sentences)) if sound in self._ids]
        style = np.fromfile(self.voices[voice], np.float32).reshape(-1, 1, 256)[len(ids)]
        inputs = {"input_ids": np.array([[0, *ids, 0]]), "style": style, "speed": np.ones(1, np.float32)}
        sound = self._session.run(None, inputs)[0].ravel()
        loud = np.flatnonzero(np.abs(sound) > 0.005)
        return resample(sound[loud[0] : loud[-1]], KOKORO_RATE, RATE)
