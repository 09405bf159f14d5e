"""Kokoro's voices, which are far more like people than Flite's."""

from collections.abc import Mapping
from pathlib import Path

from piper.phonemize_espeak import EspeakPhonemizer

from speech.audio.samples import Samples, resample
from speech.synthesis.engines.kokoro import KOKORO_RATE, Network, read_styles
from tests.audio import RATE

WHISPERS = "af_nicole"


class Kokoro:
    """`folder` is laid out as onnx-community/Kokoro-82M-v1.0-ONNX is on Hugging Face."""

    def __init__(self, folder: Path) -> None:
        self._network = Network(folder / "onnx/model_quantized.onnx", folder / "tokenizer.json", threads=1)
        self._phonemizer = EspeakPhonemizer()
        self._files = {file.stem: file for file in sorted(folder.glob("voices/*.bin"))}
        self.voices = [name for name in self._files if name[0] in "ab" and name != WHISPERS]

    def __call__(self, text: str, voice: str, blend: Mapping[str, float] = {}, speed: float = 1) -> Samples:
        """A `blend` moves the voice that share of the way toward others, which makes a new person."""
        text += "" if text[-1] in ".?!," else "."
        phonemes = self._network.phonemes(self._phonemizer, text, "en" if voice[0] == "b" else "en-us")
        shares = {voice: 1 - sum(blend.values()), **blend}
        styles = sum(share * read_styles(self._files[name]) for name, share in shares.items())
        return resample(self._network.render(phonemes, styles, speed), KOKORO_RATE, RATE)
