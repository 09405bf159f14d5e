"""Stretched words, noises, text-speak, abbreviations, initials and Roman numerals become what people say."""

import re
from collections.abc import Callable
from itertools import product

from speech.language import dictionary
from speech.language.numbers import spelled
from speech.language.words import split
from speech.synthesis.letters import SOUNDED
from speech.synthesis.word_lists import LISTS, any_of

MOST_RUNS = 4  # Each stretched letter doubles the spellings to look up.
_INITIALISMS, _AFTER_ARTICLES, _ROYAL, _NUMBERED, _UNDOUBLED = (
    frozenset(LISTS[name].split())
    for name in ("initialisms", "initialisms_after_articles", "royal", "numbered", "undoubled")
)
_NOISES = [(re.compile(pattern), words) for pattern, words in LISTS["noises"].items()]
_ROMAN = re.compile("(xl|l?x{0,3})(ix|iv|v?i{0,3})")
_RUN = re.compile(r"([^\W\d_])\1{2,}")
_WHOLE_WORD = re.compile(rf"\b[A-Za-z{SOUNDED}]+(?:'[A-Za-z{SOUNDED}]+)*\b")
_UNIT = re.compile(rf"(?!ms\. \w)(?:{any_of(LISTS['units'])})(?![\w'&/])", re.IGNORECASE)
_TEXT_SPEAK = re.compile(rf"(?<![\w'./-])(?:w/(?!o\b)|(?:{any_of(LISTS['text_speak'])})(?![\w'&-]|\.\w))")
_ABBREVIATION = re.compile(
    rf"(?<![\w'.])({any_of(LISTS['abbreviations'])})(?![\w'])(?:\.(?!$))?", re.IGNORECASE
)
_DOTTED_TITLE = re.compile(rf"(?<![\w'.])({any_of(LISTS['dotted_titles'])})\.(?= \w)", re.IGNORECASE)
_TITLE_OR_STREET = re.compile(r"(?<![\w'])(dr|st)\b\.?(?=( \w)?)", re.IGNORECASE)
_WORD = re.compile(r"(?<![\w'.])[A-Za-z]+(?!\w|\.[A-Za-z]|'(?!s\b)[A-Za-z])")
Found = re.Match[str]


def say_words(text: str) -> str:
    text = _WHOLE_WORD.sub(_unless_a_unit(_unstretched), text)
    text = re.sub(r"\bu(?='(?:ll|re|ve|d)\b)", "you", text)
    text = _DOTTED_TITLE.sub(lambda m: LISTS["dotted_titles"][m[1].lower()], text)
    text = _TEXT_SPEAK.sub(
        _unless_a_unit(lambda m: LISTS["text_speak"][m[0]] + " " * m[0].endswith("/")), text
    )
    text = _ABBREVIATION.sub(_unless_a_unit(lambda m: LISTS["abbreviations"][m[1].lower()]), text)
    text = _TITLE_OR_STREET.sub(_title_or_street, text)
    text = re.sub(r"\b[Nn]o\. ?(?=\d)(?<!No\. )", "number ", text)
    text = re.sub(
        r"(?<![\w.'])((?:[A-Za-z]\.)+[A-Za-z])(?![\w'])(?:\.(?= [a-z]))?", lambda m: m[1].upper(), text
    )
    text = re.sub(r"(?<![\w'])([A-Fa-f])([+-])(?![\w+-])", lambda m: f"{m[1].upper()}-{_SIGNS[m[2]]}", text)
    text = re.sub(r"\b((?:plan|vitamin|grade|type|exhibit|an|straight) )a\b(?![.-]\w)", r"\1eigh", text)
    return _WORD.sub(_unless_a_unit(_numeral_or_initials), text)


_SIGNS = {"+": "plus", "-": "minus"}


def _words_before(found: Found) -> list[str]:
    return split(re.split("[.,!?:]", found.string[: found.start()])[-1])


def _unless_a_unit(say: Callable[[Found], str]) -> Callable[[Found], str]:
    """A unit is left to be read with its number, whatever else its letters may stand for."""

    def guarded(found: Found) -> str:
        follows_number = re.search(r"\d(?:[ -]?|[ -]?[a-z]*/)$", found.string[: found.start()])
        return found[0] if follows_number and _UNIT.match(found.string, found.start()) else say(found)

    return guarded


def _unstretched(found: Found) -> str:
    """What follows an apostrophe is an ending and no word, and its doubled letter is no stretch."""
    word, *endings = found[0].split("'")
    short = [_RUN.sub(lambda run: run[1] * (2 if run[1] in "lL" else 1), ending) for ending in endings]
    return "'".join([word if endings and not _RUN.search(word) else _unstretched_word(word), *short])


def _unstretched_word(typed: str) -> str:
    word = typed.lower()
    is_known = word in _INITIALISMS or word in LISTS["text_speak"] or _ROMAN.fullmatch(word)
    if is_known or (typed.istitle() and not _RUN.search(word)):
        return typed
    if noise := next((words for pattern, words in _NOISES if pattern.fullmatch(word)), None):
        return str(noise)
    # A doubled last letter, as in "heyy", is a stretch too if the word is none without it.
    stretch = _RUN if _RUN.search(word) or dictionary.has(word) else re.compile(r"([a-z])\1$")
    pieces = stretch.split(word)
    if not (letters := pieces[1::2]) or len(letters) > MOST_RUNS:
        return stretch.sub(r"\1", typed)
    spellings = []
    for counts in product(*((1, 2) if letter in "aiuyhw" else (2, 1) for letter in letters)):
        pieces[1::2] = [letter * count for letter, count in zip(letters, counts, strict=True)]
        spellings.append("".join(pieces))
    usual = (one for one in spellings if one in _UNDOUBLED or one in LISTS["text_speak"])
    unknown = stretch.sub(r"\1\1" if word.isascii() else r"\1", word) if stretch is _RUN else typed
    return next(usual, None) or next(filter(dictionary.has, spellings), unknown)


def _title_or_street(found: Found) -> str:
    title, street = LISTS["titles_or_streets"][found[1].lower()]
    before = _words_before(found)
    has_number = any(word[0].isdigit() for word in before[-3:])
    is_street = (
        (has_number or not found[2] or before[-1:] == ["main"])
        and before
        and before[-1] not in ("the", "a", "my")
    )
    return str(street if is_street else title)


def _numeral_or_initials(found: Found) -> str:
    word, before = found[0].lower(), _words_before(found)
    last = before[-1] if before else ""
    if found[0].istitle() and len(word) > 1:
        return found[0]
    if last and last not in ("an", "the") and (parts := _ROMAN.fullmatch(word)):
        ends_phrase = re.match(r" *(?:[.,!?:]|$)", found.string[found.end() :])
        is_cued = last in _NUMBERED or last in _ROYAL
        if (is_cued and (ends_phrase or word != "i" or before[-2:] == ["world", "war"])) or (
            word[1:] and "l" not in word and set(word) != {"x"}
        ):
            number = _roman_value(parts[0])
            is_royal = last not in _NUMBERED and _ROYAL.intersection(before[-3:])
            return f"the {spelled(number, 'ordinal')}" if is_royal else spelled(number)
    if word in _INITIALISMS or (
        word in _AFTER_ARTICLES and (last in ("the", "an", "my", "fake") or found[0].isupper())
    ):
        return _letters(word)
    if word.endswith("s") and word[:-1] in _INITIALISMS:
        return f"{_letters(word[:-1])}'s"
    return found[0]


def _roman_value(numeral: str) -> int:
    values = [{"i": 1, "v": 5, "x": 10, "l": 50}[letter] for letter in numeral]
    return sum(-one if one < later else one for one, later in zip(values, [*values[1:], 0], strict=True))


def _letters(word: str) -> str:
    """Between spaces, a voice takes the letter A for the article."""
    return ("." if "a" in word else " ").join(word.upper())
