"""Spanish becomes plain words, which reach an engine between angle quotes. No other text keeps those."""

import re
import unicodedata
from functools import cache

import emoji
from anyascii import anyascii
from unicode_rbnf import RbnfEngine

from speech.synthesis.word_lists import LISTS, any_of

ESPEAK_VOICE = "es-419"  # Latin American Spanish has fewer sounds that English lacks.
LETTERS = "áéíóúüñÁÉÍÓÚÜÑ"
LONGEST_NUMBER = 9  # More digits than this are said one by one.
_WORDS = LISTS["spanish"]
_SHORT = re.compile(rf"(?<![\w'])({any_of(_WORDS['short'])})(?![\w'])(?:\.(?= \w))?")


def marked(words: str) -> str:
    return f"«{words}»" if words else ""


def unmarked(text: str) -> str:
    return text.replace("«", "").replace("»", "")


def runs(text: str) -> list[tuple[str, bool]]:
    """Returns each run of one language, and whether it is Spanish."""
    parts = enumerate(re.split("«([^«»]*)»?", text))
    return [(part.strip(), bool(at % 2)) for at, part in parts if re.search(r"\w", part)]


def words(text: str) -> str:
    text = re.sub("[\U0001f3fb-\U0001f3ff]", "", unicodedata.normalize("NFC", text).lower())
    text = re.sub(r"(¿[^¿?]*?)[. ]*$", r"\1?", text)  # An answer has lost its last mark, and so its tune.
    text = emoji.demojize(re.sub(r"([^\w\s])\1+", r"\1", text), delimiters=(" ", " "), language="es")
    text = re.sub(r"([^\W\d])\1{2,}", lambda run: run[1] * (2 if run[1] in "lr" else 1), text)
    text = _SHORT.sub(lambda found: _WORDS["short"][found[1]], text)
    text = re.sub(r"([$€£])(\d(?:[\d.,]*\d)?)", r"\2\1", text)
    text = re.sub(
        "[¿¡«»]", " ", "".join(f" {_WORDS['signs'][c]} " if c in _WORDS["signs"] else c for c in text)
    )
    text = _numbers("".join(c if c in LETTERS else anyascii(c).lower() for c in text))
    return re.sub(rf"[^a-z{LETTERS}.,!?:;]+", " ", text)


def _numbers(text: str) -> str:
    text = re.sub(r"(?<=\d)[.,](?=\d{3}(?!\d))|(?<=\d):00\b", "", text)
    text = re.sub(r"(?<=\d)[.,:/](?=\d)", lambda mark: f" {_WORDS['between_digits'][mark[0]]} ", text)
    return re.sub(r"(\d+)(?= *(\w*))", lambda found: f" {_spelled(found[1], found[2])} ", text)


def _spelled(digits: str, following: str) -> str:
    """Before a noun, "uno" is "un" or "una", and most nouns that end in "a" are feminine."""
    if len(digits) > LONGEST_NUMBER:
        return " ".join(_spelled(digit, "") for digit in digits)
    is_feminine = following.endswith(("a", "as", "vez", "veces")) and not following.startswith("día")
    kind = "numbering" if len(following) < 3 else f"cardinal-{'feminine' if is_feminine else 'masculine'}"
    return _speller().format_number(int(digits), ruleset_names=[f"spellout-{kind}"]).text.replace("\xad", "")


@cache
def _speller() -> RbnfEngine:
    return RbnfEngine.for_language("es")
