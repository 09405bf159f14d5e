"""How many typed answers are read as a person would: `python -m benchmarks.answers [--misses]`.

The words that the voice is given, and each acceptable reading, are compared by Piper's phonemes for them.
"""

import re
import sys
import tomllib
from pathlib import Path

from piper.phonemize_espeak import EspeakPhonemizer
from rapidfuzz.distance import Levenshtein

from host.games.awkward.answers import even_out
from speech.synthesis.speakable import as_read

SLIPS = 1  # One phoneme may differ, since a weak vowel or a flapped "t" changes with the punctuation.
_phonemizer = EspeakPhonemizer()
_WEAK = str.maketrans("\u0250\u1d7b\u026a\u028c\u027e", "\u0259\u0259\u0259\u0259t")


def sounds(text: str) -> str:
    phonemes = "".join(sound for sentence in _phonemizer.phonemize("en-us", text) for sound in sentence)
    return re.sub(r"[\W\u02c8\u02cc\u02d0\u02b2]", "", phonemes).translate(_WEAK)


def is_right(said: str, readings: list[str]) -> bool:
    # A reading has its letters apart, and the voice would take a lone A among them for the article.
    lettered = (
        re.sub(r"\b[A-Z](?: [A-Z])+\b", lambda run: run[0].replace(" ", "."), one) for one in readings
    )
    return any(Levenshtein.distance(sounds(said), sounds(one)) <= SLIPS for one in lettered)


def main() -> None:
    for group, answers in tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")).items():
        said = {typed: as_read(even_out(typed)) for typed in answers}
        misses = [typed for typed, readings in answers.items() if not is_right(said[typed], readings)]
        print(f"{group}: {len(answers) - len(misses)} of {len(answers)} right")
        for typed in misses if "--misses" in sys.argv else ():
            print(f"  {typed!r} as {said[typed]!r}, not {answers[typed][0]!r}")


if __name__ == "__main__":
    main()
