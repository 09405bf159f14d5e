"""Letters from outside English become ones that an English voice sounds, and does not spell out.

An accent stays where the voice knows what it does. A word of another script is written in Latin letters,
with vowels supplied where that script leaves them out.
"""

import re
import unicodedata
from itertools import groupby

from anyascii import anyascii

from speech.synthesis.word_lists import LISTS

SOUNDED = "ñçéèáöüÑÇÉÈÁÖÜ"  # Every voice knows these, and they may stand in what it is given.
# The Latin spelling of a word in these scripts follows its sound.
_SPELLED_IN_FULL = ("CYRILLIC", "GREEK", "ARMENIAN", "GEORGIAN")
# Each sign of these scripts has its vowel with it.
_SYLLABIC = ("CJK", "HANGUL", "HIRAGANA", "KATAKANA", "ETHIOPIC")
_NO_SCRIPT = ("", "LATIN", "COMBINING", "MODIFIER", "VARIATION")
_VOWELS = "aeiou"
# Before the last syllable an acute accent only misleads the voice: "Pérez" and "Éric" are better without.
_EARLY_ACUTE = re.compile(r"á(?!s?\b)|é(?!e?s?\b)", re.IGNORECASE)
_NO_VOWEL_FOLLOWS = 9  # This is the combining class of a virama, which takes a consonant's vowel away.


def sound_is_a_guess(name: str) -> bool:
    """Tells whether the name is in a script whose letters do not say how it sounds."""
    return any(_script(c) not in ("", *_SPELLED_IN_FULL) for c in name)


def plain(character: str) -> str:
    """A letter of another script is left for `in_latin_letters`, so that no rule takes it for English."""
    if character in SOUNDED or _script(character):
        return character
    respelled: str = LISTS["latin_letters"].get(character.lower(), "")
    return (respelled.title() if character.isupper() else respelled) or anyascii(character)


def without_misleading_accents(text: str) -> str:
    text = re.sub(r"[^\W\d_]+", lambda word: LISTS["loanwords"].get(word[0].lower(), word[0]), text)
    return _EARLY_ACUTE.sub(lambda letter: anyascii(letter[0]), text)


def in_latin_letters(text: str) -> str:
    runs = (("".join(run), script) for script, run in groupby(text, _script))
    return "".join(_transliterated(run, script) if script else run for run, script in runs)


def _script(character: str) -> str:
    """Returns "" for a Latin letter, however it is styled, and for what is no letter."""
    if character.isascii() or unicodedata.category(character)[0] not in "LM":
        return ""
    name = unicodedata.name(unicodedata.normalize("NFKC", character)[0], "")
    script = re.split("[ -]", name)[0]
    return "" if script in _NO_SCRIPT or name == "SPACE" else script


def _transliterated(word: str, script: str) -> str:
    if script in _SPELLED_IN_FULL:
        return _letters_of(word)
    if script in _SYLLABIC:  # Each syllable that has a capital of its own is a word to the voice.
        return " ".join(["", *re.findall("[A-Z]?[a-z]*", _letters_of(word))]).lower()
    return _with_vowels(_sounds(unicodedata.normalize("NFKC", word)))


def _letters_of(text: str) -> str:
    return re.sub("[^A-Za-z]", "", anyascii(text))


def _sounds(word: str) -> list[str]:
    """Returns a sound a letter, but one for consonants that are written as having no vowel between them."""
    sounds: list[str] = []
    joined = False
    for place, letter in enumerate(word):
        first, middle, last = LISTS["letters_by_place"].get(letter) or [_letters_of(letter).lower()] * 3
        sound = first if place == 0 else last if place == len(word) - 1 else middle
        if sound and joined:
            sounds[-1] += sound
        elif (
            sound and sound[0] in _VOWELS and sounds[-1:] == [sound[0]]
        ):  # A mark and a letter spell one vowel.
            sounds[-1] = sound
        elif sound:
            sounds.append(sound)
        joined = bool(sounds) and unicodedata.combining(letter) == _NO_VOWEL_FOLLOWS
    return sounds


def _with_vowels(sounds: list[str]) -> str:
    """An "a" parts two consonants, unless a vowel stands on either side of the pair."""
    said = ""
    for sound, later in zip(sounds, [*sounds[1:], " "], strict=False):
        is_pair = said and said[-1] not in _VOWELS and sound[0] not in _VOWELS
        is_easy = re.search(f"[{_VOWELS}][^{_VOWELS}]h?$", said) and {sound[-1], later[0]} & {*_VOWELS}
        said += f"a{sound}" if is_pair and not is_easy else sound
    return said if not said or {*said} & {*_VOWELS} else f"{said}a"
