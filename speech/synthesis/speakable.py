"""Whatever a player typed becomes plain words that every voice reads aloud, and none obeys."""

import re
import unicodedata
from functools import lru_cache

import emoji

from speech.language.spanish import is_spanish, is_spanish_line
from speech.synthesis import letters, spanish
from speech.synthesis.numbers import say_eras, say_numbers
from speech.synthesis.typed_words import say_words
from speech.synthesis.word_lists import LISTS

# A voice says some 14 characters a second. Past these lengths, the rest of a quotation or a line is left out.
LONGEST_QUOTATION, LONGEST_LINE, LONGEST_NAME = 150, 600, 30
PAUSE_COST = 6  # A pause takes as long as this many characters.
SYMBOLS = {
    "&": "and", "+": "plus", "=": "equals", "@": "at", "%": "percent", "°": "degrees", "$": "dollars",
    "€": "euros", "£": "pounds", "¢": "cents", "\u00d7": "times", "÷": "divided by",
    "²": "squared", "³": "cubed",
}  # fmt: skip
# Marks are named only when there is nothing else, since "???" deserves more than silence.
MARKS = {"?": "question mark", "!": "exclamation mark", ".": "dot", "-": "dash", "*": "star"}

_SIGNS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"<3(?!\d)", " heart "),
        (r"(?<!\S)[:;]-?[)dDpP](?!\w)", " smiley face "),
        (r"(?<!\S):'?-?\((?!\w)", " sad face "),
        (r"_{2,}", " blank "),
        (r"_", " "),
        (r"\.{2,}(?= *\w)", ", "),
        (r"(?i)\bwww\.", "W W W dot "),
        (r"(?i)(?<=\w)\.(com|org|net|gov|edu)\b", r" dot \1"),
        (r" ?[-=]+> ?", " to "),
        (r"(?<=\w) +>+ +(?=\S)|(?<=\d)>(?=\d)|^([^<>]*\w)>+(?=\w[^<>]*$)", r"\1 is greater than "),
        (r"(?<=\w) +<+ +(?=\S)|(?<=\d)<(?=\d)", " is less than "),
        (r"#(?=\d)", " number "),
        (r"#(?=\w)", " hashtag "),
        (r"~(?=\$?\d)", " about "),
        (r"\${2,}", " money "),
        (r"\b[A-ZÀ-Ü][A-ZÀ-Ü']+(?:[ ,]+[A-ZÀ-Ü][A-ZÀ-Ü']*\b)+", lambda shouted: shouted[0].lower()),
    ]
]


def speakable(text: str) -> str:
    return spanish.unmarked(_marked_words(text))


def for_engine(text: str) -> str:
    """Spanish is marked, and there is a full stop, without which Piper can trail off."""
    return re.sub(r"(?<=\w)(»?)$", r".\1", _marked_words(text))


def _marked_words(text: str) -> str:
    """Players' answers stand in curly quotes, and each is kept short however far it unfolds."""
    parts = re.split("“([^“”]*)”", unicodedata.normalize("NFC", text))
    said = [_answer(part) if at % 2 else _narration(part) for at, part in enumerate(parts)]
    line = re.sub(r"»\s*([.,!?:;]+)", r"\1»", " ".join(said))
    return _clipped(_tidied(line), LONGEST_LINE) or _marks(text)


def _answer(text: str) -> str:
    return (
        _in_spanish(text, LONGEST_QUOTATION)
        if is_spanish(text)
        else _clipped(_words(text), LONGEST_QUOTATION)
    )


def _narration(text: str) -> str:
    """A family's own question or caption may be Spanish, beside a sentence of the host's."""
    sentences = re.split(r"(?<=[.!?]) (?=[A-ZÁÉÍÓÚ¿¡])", text)
    if not any(map(is_spanish_line, (text, *sentences))):
        return _words(text)
    return " ".join(_in_spanish(one, LONGEST_LINE) if is_spanish(one) else _words(one) for one in sentences)


def _in_spanish(text: str, most: int) -> str:
    return spanish.marked(_clipped(_tidied(spanish.words(text)), most, ", etcétera."))


def as_read(answer: str) -> str:
    return speakable(f"“{answer}”")


@lru_cache(64)
def short_name(name: str) -> str:
    """Returns the name, or as much of it as can be said in a moment."""
    said = speakable(name)
    return name if _length(said) <= LONGEST_NAME else _clipped(said, LONGEST_NAME, ending="")


def _words(text: str) -> str:
    text = _plain(text)
    for pattern, replacement in _SIGNS:
        text = pattern.sub(replacement, text)  # type: ignore[call-overload]
    text = letters.without_misleading_accents(say_numbers(say_words(say_eras(text))))
    return _without_symbols(letters.in_latin_letters(text))


def _plain(text: str) -> str:
    """Of the symbols outside ASCII, only those that have a name here are left as they are."""
    text = unicodedata.normalize("NFC", text)
    text = _name_emoji(re.sub("(?<=\\d)(?=[¼-¾⅐-⅞])", " ", text).replace("—", ", "))
    return "".join(
        c if c in SYMBOLS else " " if unicodedata.category(c) in ("Cc", "Cs") else letters.plain(c)
        for c in text
    )


def _without_symbols(text: str) -> str:
    """Brackets go with the rest: Windows reads "<" as XML, and Piper reads "[[" as phonemes."""
    text = "".join(f" {SYMBOLS[c]} " if c in SYMBOLS else c for c in text)
    return re.sub(rf"[^a-zA-Z{letters.SOUNDED}0-9.,!?:;'-]+", " ", text)


def _tidied(text: str) -> str:
    text = re.sub(r"\s*([.,!?:;])[.,!?:;\s]*(?=[\s»]|$)", r"\1", " ".join(text.split()))
    text = re.sub(r"(?<=\w) -(?=\w)|(?<=\w)- (?=\w)", "-", text).replace(" 's ", "'s ")
    return text.lstrip(".,!?:; ") if re.search(r"\w", text) else ""


def _marks(text: str) -> str:
    return ", ".join(MARKS[mark] for mark in dict.fromkeys(text) if mark in MARKS)


def _length(text: str) -> int:
    """A letter that is said by itself takes about as long as a pause."""
    return len(text) + PAUSE_COST * len(re.findall(r"[.,!?:;] |\b[B-HJ-Z]\b", text))


def _clipped(text: str, most: int, ending: str = ", and so on.") -> str:
    words = [word[:30] for word in text.split()]
    if _length(" ".join(words)) <= most:
        return " ".join(words)
    del words[most:]
    while words[1:] and _length(" ".join(words) + ending) > most:
        words.pop()
    return " ".join(words).rstrip(".,!?:;") + ending


def _name_emoji(text: str) -> str:
    """Each emoji is named once, and without its skin tone."""
    parts: list[str] = []
    for token in emoji.analyze(re.sub("[\U0001f3fb-\U0001f3ff]", "", text), non_emoji=True):
        if isinstance(token.value, str):
            parts.append(token.chars)
            continue
        name = LISTS["emoji"].get(token.chars) or emoji.demojize(token.chars, delimiters=(" ", " "))
        if (spaced := f" {name} ".replace("_", " ")) not in parts:
            parts.append(spaced)
    return "".join(parts)
