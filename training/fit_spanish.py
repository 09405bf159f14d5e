"""Writes how much more Spanish than English each common Spanish word is."""

import math
from collections import Counter, defaultdict

from wordfreq import get_frequency_dict  # type: ignore[import-not-found]

from speech.language.spanish import MOST_EVIDENCE, WORDS_FILE, folded

COMMON = 40_000
RAREST = 1e-8  # A word that a language's list lacks is taken to be this rare there.


def frequencies(language: str) -> dict[str, float]:
    found = defaultdict[str, float](float)
    for word, frequency in get_frequency_dict(language).items():
        if word.isalpha() and (plain := folded(word)).replace("ñ", "n").isascii():
            found[plain] += frequency
    return found


def main() -> None:
    spanish, english = frequencies("es"), frequencies("en")
    by_evidence = defaultdict[float, list[str]](list)
    for word, frequency in Counter(spanish).most_common(COMMON):
        evidence = min(MOST_EVIDENCE, round(2 * math.log10(frequency / english.get(word, RAREST))) / 2)
        by_evidence[evidence].append(word)
    rows = (
        f"{one} {' '.join(sorted(by_evidence[one]))}\n" for one in sorted(by_evidence) if one > -MOST_EVIDENCE
    )
    WORDS_FILE.write_text("".join(rows), "utf-8")


if __name__ == "__main__":
    main()
