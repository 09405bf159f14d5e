"""Kokoro's voices, which are far more like people than Flite's, and too large for the tests."""

import json
from collections.abc import Mapping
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
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(str(folder / "onnx/model_quantized.onnx"), options)
        self._ids = json.loads((folder / "tokenizer.json").read_bytes())["model"]["vocab"]
        self._phonemizer = EspeakPhonemizer()
        self._files = {file.stem: file for file in sorted(folder.glob("voices/*.bin"))}
        self.voices = [name for name in self._files if name[0] in "ab" and name != WHISPERS]

    def __call__(self, text: str, voice: str, blend: Mapping[str, float] = {}, speed: float = 1) -> Samples:
        """A `blend` moves the voice that share of the way toward others, which makes a new person."""
        text += "" if text[-1] in ".?!," else "."
        sentences = self._phonemizer.phonemize("en" if voice[0] == "b" else "en-us", text)
        ids = [self._ids[sound] for sound in " ".join(map("".join, sentences)) if sound in self._ids]
        style = sum(
            share * np.fromfile(self._files[name], np.float32).reshape(-1, 1, 256)[len(ids)]
            for name, share in {voice: 1 - sum(blend.values()), **blend}.items()
        )
        inputs = {"input_ids": np.array([[0, *ids, 0]]), "style": style, "speed": np.full(1, speed, "f4")}
        sound = self._session.run(None, inputs)[0].ravel()
        loud = np.flatnonzero(np.abs(sound) > 0.005)
        return resample(sound[loud[0] : loud[-1]], KOKORO_RATE, RATE)
