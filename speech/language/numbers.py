"""Every number word comes from CLDR's rules."""

import re
from functools import cache, lru_cache

from unicode_rbnf import RbnfEngine


@cache
def _speller() -> RbnfEngine:
    return RbnfEngine.for_language("en")


@lru_cache(500)
def spelled(number: int, kind: str = "numbering") -> str:
    return _speller().format_number(number, ruleset_names=[f"spellout-{kind}"]).text


def without_digits(transcript: str) -> str:
    """A recognizer writes "#2", "2nd" or "B4" for what was said in words."""

    def spell(found: re.Match[str]) -> str:
        return f" {spelled(int(found[1]), 'ordinal' if found[2] else 'numbering')}{found[3] or ' '}"

    text = re.sub(r"#|\bNo\. ?(?=\d)", " number ", transcript)
    return re.sub(r"(\d{1,6})(?:(st|nd|rd|th)\b)?('s)?", spell, text)
