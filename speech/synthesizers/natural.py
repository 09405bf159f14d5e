"""Piper."""

import io
import json
import wave
from pathlib import Path

import onnxruntime
from piper import PiperConfig, PiperVoice, SynthesisConfig

SENTENCE_GAP_S = 0.15  # Piper leaves next to none, and a number would run into its answer


class NaturalVoice:
    def __init__(self, folder: Path) -> None:
        model = next(folder.glob("*.onnx"))
        options = onnxruntime.SessionOptions()
        # By default idle threads spin, on the cores that listening needs.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_cpu_mem_arena = False  # it would keep the longest line's memory all evening
        self._voice = PiperVoice(
            session=onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"]),
            config=PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes())),
        )

    def speak(self, text: str, speed: float) -> bytes:
        rate = self._voice.config.sample_rate
        gap = bytes(2 * int(SENTENCE_GAP_S * rate))
        pace = SynthesisConfig(length_scale=self._voice.config.length_scale / speed)
        file = io.BytesIO()
        with wave.open(file, "wb") as out:
            out.setparams((1, 2, rate, 0, "NONE", ""))
            out.writeframes(gap.join(part.audio_int16_bytes for part in self._voice.synthesize(text, pace)))
        return file.getvalue()
