# ruff: noqa: RUF001
import io
import json
import os
import re
import wave
from pathlib import Path

from piper import PiperConfig, PiperVoice, SynthesisConfig
from piper.phonemize_espeak import ESPEAK_DATA_DIR, EspeakPhonemizer

from speech.models.session import open_session
from speech.synthesis import spanish

SENTENCE_GAP_S = 0.15  # Piper leaves next to no gap, so sentences would run together.
# Piper takes 25 MB for each second of a sentence, so a long one is spoken in parts, at commas if it can.
_CLAUSE = re.compile(r".{35,100}?[,:;.!?] (?=.{25})|.{50,85} (?=.{30})|.+")
# These voices have learned only English sounds, so Spanish gets the nearest of those.
_CONSONANTS = str.maketrans(
    {
        "β": "b",
        "ð": "d",
        "ɣ": "ɡ",
        "x": "h",
        "ɲ": "nj",
        "ʝ": "j",
        "ʎ": "j",
        "r": "ɹ",
        "ɾ": "ɹ",
        "ʲ": "",
        "ˌ": "",
    }
)
_VOWEL = re.compile(r"(ˈ?)([aeiou])(?![ɪʊ])(?=(\w?))")
_STRESSED = {"a": "ɑː", "e": "ɛ", "i": "iː", "o": "oʊ", "u": "uː"}
_UNSTRESSED = {"a": "æ", "e": "ɛ", "i": "i", "o": "ə", "u": "ʊ"}
_FINAL = {"a": "ə", "e": "eɪ", "i": "i", "o": "oʊ", "u": "uː"}


def _english_vowel(found: re.Match[str]) -> str:
    stress, vowel, following = found.groups()
    is_open_e = vowel == "e" and not following
    return stress + (_STRESSED if stress and not is_open_e else _UNSTRESSED if following else _FINAL)[vowel]


class NaturalVoice:
    def __init__(self, folder: Path) -> None:
        model = next(folder.glob("*.onnx"))
        self._voice = PiperVoice(
            session=open_session(model, optimizes=False),  # That triples its start, and gains nothing.
            config=PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes())),
            espeak_data_dir=Path(ESPEAK_DATA_DIR.name),
        )
        # Its espeak-ng cannot open a long path, nor on Windows one with a letter outside ASCII. It goes on
        # opening files as it speaks, so the worker stays in that folder.
        os.chdir(ESPEAK_DATA_DIR.parent)
        self._phonemizer = EspeakPhonemizer(Path(ESPEAK_DATA_DIR.name))

    def _as_phonemes(self, words: str) -> str:
        sounds = " ".join(map("".join, self._phonemizer.phonemize(spanish.ESPEAK_VOICE, words)))
        return f"[[{_VOWEL.sub(_english_vowel, sounds.translate(_CONSONANTS).replace('jj', 'j'))}]]"

    def speak(self, text: str, speed: float) -> bytes:
        rate = self._voice.config.sample_rate
        gap = bytes(2 * int(SENTENCE_GAP_S * rate))
        pace = SynthesisConfig(length_scale=self._voice.config.length_scale / speed)
        file = io.BytesIO()
        with wave.open(file, "wb") as out:
            out.setparams((1, 2, rate, 0, "NONE", ""))
            clauses = [
                self._as_phonemes(clause) if is_spanish else clause
                for words, is_spanish in spanish.runs(text)
                for clause in _CLAUSE.findall(words)
            ]
            parts = (part for clause in clauses for part in self._voice.synthesize(clause, pace))
            out.writeframes(gap.join(part.audio_int16_bytes for part in parts))
        return file.getvalue()
