import io
import json
import os
import re
import wave
from pathlib import Path

from piper import PiperConfig, PiperVoice, SynthesisConfig
from piper.phonemize_espeak import ESPEAK_DATA_DIR

from speech.models.session import open_session

SENTENCE_GAP_S = 0.15  # Piper leaves next to no gap, so sentences would run together.
# Piper takes 25 MB for each second of a sentence, so a long one is spoken in parts, at commas if it can.
_CLAUSE = re.compile(r".{35,100}?[,:;.!?] (?=.{25})|.{50,85} (?=.{30})|.+")


class NaturalVoice:
    def __init__(self, folder: Path) -> None:
        model = next(folder.glob("*.onnx"))
        self._voice = PiperVoice(
            session=open_session(model),
            config=PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes())),
            espeak_data_dir=Path(ESPEAK_DATA_DIR.name),
        )
        # Its espeak-ng cannot open a long path, nor on Windows one with a letter outside ASCII. It goes on
        # opening files as it speaks, so the worker stays in that folder.
        os.chdir(ESPEAK_DATA_DIR.parent)

    def speak(self, text: str, speed: float) -> bytes:
        rate = self._voice.config.sample_rate
        gap = bytes(2 * int(SENTENCE_GAP_S * rate))
        pace = SynthesisConfig(length_scale=self._voice.config.length_scale / speed)
        file = io.BytesIO()
        with wave.open(file, "wb") as out:
            out.setparams((1, 2, rate, 0, "NONE", ""))
            clauses = _CLAUSE.findall(text)
            parts = (part for clause in clauses for part in self._voice.synthesize(clause, pace))
            out.writeframes(gap.join(part.audio_int16_bytes for part in parts))
        return file.getvalue()
