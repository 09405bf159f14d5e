"""A word's sound, in ARPAbet, comes from PocketSphinx's dictionary, else espeak-ng, else its spelling."""

import functools
import re
from collections.abc import Callable
from itertools import product

from anyascii import anyascii
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from speech.language import dictionary, espeak
from speech.language.numbers import spelled
from speech.language.words import WORD, split

Phones = tuple[str, ...]

# A sound-alike may differ in this share of its phones. More would answer to other names.
SOUND_ALIKE_TOLERANCE = 0.35
JOIN_COST = 0.8  # An extra word costs this many phones, as one near word is heard better than many scraps.


def _table(text: str) -> dict[str, Phones]:
    pairs = (pair.split("=") for pair in text.split())
    return {key: tuple(filter(None, phones.split("+"))) for key, phones in pairs}


_IPA = _table(
    "aɪ=AY aʊ=AW eɪ=EY oʊ=OW ɔɪ=OY tʃ=CH dʒ=JH n̩=AH+N l̩=AH+L ɑ=AA a=AE æ=AE ɐ=AH ʌ=AH ə=AH ɔ=AO o=AO "  # noqa: RUF001
    "ɒ=AA ɛ=EH e=EH ɚ=ER ɜ=ER ɪ=IH ᵻ=IH i=IY ʊ=UH u=UW b=B d=D ð=DH f=F ɡ=G h=HH k=K x=K l=L ɬ=L m=M n=N "  # noqa: RUF001
    "ŋ=NG p=P ɹ=R r=R s=S ʃ=SH t=T ɾ=D ʔ=T θ=TH v=V w=W j=Y z=Z ʒ=ZH"  # noqa: RUF001
)
_SPELLING = _table(
    "sch=SH tch=CH igh=AY ch=CH sh=SH th=TH ph=F ck=K ng=NG qu=K+W wh=W ce=S+EH ci=S+IY ee=IY ea=IY ie=IY "
    "oo=UW ou=UW ai=EY ay=EY ei=EY ey=IY oa=OW oi=OY oy=OY au=AO aw=AO ow=OW er=ER ir=ER ur=ER ah=AA "
    "a=AA b=B c=K d=D e=EH f=F g=G h=HH i=IY j=JH k=K l=L m=M n=N o=OW p=P q=K r=R s=S t=T u=UW v=V w=W "
    "x=K+S y=IY z=Z"
)
PHONES = sorted({phone for phones in _IPA.values() for phone in phones})
_KINDS = ("AA AO AH AE", "EH EY IH IY Y", "OW UH UW W AW", "AY OY", "ER R L", "M N NG", "P T K", "B D G",
          "S SH CH", "Z ZH JH", "F TH HH", "V DH")  # fmt: skip
# A phone is written as its kind and itself, so that swapping it for a similar one costs half.
_LETTERS = {
    phone: chr(ord("a") + kind) + chr(ord("0") + PHONES.index(phone))
    for kind, phones in enumerate(_KINDS)
    for phone in phones.split()
}


def _look_up(word: str) -> list[Phones]:
    return [tuple(line.split()[1:]) for line in dictionary.entries(word)]


@functools.cache
def homophones(name: str) -> tuple[str, ...]:
    sounds = [" ".join(("", *phones)) for phones in pronunciations(name, True)]
    near = [line for sound in sounds for line in dictionary.lines() if line.endswith(sound)]
    entries = (line.partition(" ") for line in near)
    return tuple(word for word, space, phones in entries if space + phones in sounds)


@functools.cache
def pronunciations(word: str, is_name: bool = False) -> tuple[Phones, ...]:
    """A name also gets espeak-ng's reading, because the dictionary has many names wrong."""
    if word.endswith("'s") and (is_name or not _look_up(word)):
        return tuple(_possessive(phones) for phones in pronunciations(word[:-2], is_name))
    known = _look_up(anyascii(word).lower())
    if known and not is_name:
        return tuple(known)
    # An emoji is no part of how a name is called, and anyascii would spell it out.
    plain = anyascii(" ".join(WORD.findall(word)))
    text = plain.lower()
    guesses = [_from_espeak(text), *(known or [_from_spelling(text)])]
    if re.search("[a-z][A-Z]", word):  # A capital inside a name starts a new part.
        guesses.insert(0, _from_espeak(plain))
    return tuple(dict.fromkeys(filter(None, guesses)))


@functools.cache
def letters(word: str, is_name: bool = False) -> tuple[str, ...]:
    """Each pronunciation is given as a string whose edit distance is smaller for similar sounds."""
    return tuple("".join(_LETTERS[phone] for phone in way) for way in pronunciations(word, is_name)) or ("",)


def sounds(text: str) -> str:
    return "".join(letters(word)[0] for word in split(text))


def sound_similarity(text: str, other: str) -> float:
    return Levenshtein.normalized_similarity(sounds(text), sounds(other))


def _possessive(phones: Phones) -> Phones:
    if phones[-1] in ("S", "Z", "SH", "ZH", "CH", "JH"):
        return (*phones, "IH", "Z")
    return (*phones, "S" if phones[-1] in ("P", "T", "K", "F", "TH") else "Z")


def _transcribe(text: str, table: dict[str, Phones]) -> Phones:
    symbols = re.findall("|".join(sorted(table, key=len, reverse=True)), text)
    phones = " ".join(phone for symbol in symbols for phone in table[symbol])
    return tuple(re.sub(r"\b(\w+) \1\b", r"\1", phones).split())  # A doubled sound is said once.


def _from_espeak(text: str) -> Phones:
    return _transcribe(espeak.ipa(text), _IPA)


def _from_spelling(text: str) -> Phones:
    phones: list[str] = []
    for part in re.findall(r"[a-z]+|\d", text):
        if part.isdigit():
            phones += pronunciations(spelled(int(part)))[0]
        elif not re.search("[aeiouy]", part) and all(map(_look_up, part)):  # These are initials.
            phones += [phone for letter in part for phone in pronunciations(letter)[0]]
        elif _look_up(part):
            phones += pronunciations(part)[0]
        else:
            phones += _transcribe(re.sub("^x", "z", part), _SPELLING)
    return tuple(phones)


def distance(word: str, other: str) -> int:
    pairs = ((a, b) for a in pronunciations(word) for b in pronunciations(other))
    return min((Levenshtein.distance(a, b) for a, b in pairs), default=len(word) + len(other))


def confusable(name: str, other: str) -> bool:
    """Names are confusable if they differ by no more than one sound, or by two that are similar."""

    def sounds(whole: str) -> list[str]:
        return list(filter(None, map("".join, product(*(letters(part, True) for part in whole.split())))))

    return any(Levenshtein.distance(a, b) <= 2 for a in sounds(name) for b in sounds(other))


class SoundAlikes:
    """A word that a recognizer lacks is spelled with words that it has."""

    def __init__(self, knows: Callable[[str], bool]) -> None:
        self._words: dict[str, str] = {}
        for word, *phones in map(str.split, dictionary.lines()):
            if knows(word):
                self._words.setdefault("".join(_LETTERS[phone] for phone in phones), word)
        self._sounds = list(self._words)

    def spell(self, phones: Phones) -> tuple[str, ...] | None:
        sound = "".join(_LETTERS[phone] for phone in phones)
        best: dict[int, tuple[float, tuple[str, ...]]] = {0: (0, ())}  # The key is the length covered.
        for end in range(2, len(sound) + 1, 2):
            options = []
            for start, (cost, words) in best.items():
                piece = sound[start:end]
                most = int(SOUND_ALIKE_TOLERANCE * len(piece))
                near = process.extractOne(piece, self._sounds, scorer=Levenshtein.distance, score_cutoff=most)
                if near:
                    options.append((cost + near[1] / 2 + JOIN_COST, (*words, self._words[near[0]])))
            if options:
                best[end] = min(options)
        return best[len(sound)][1] if len(sound) in best else None
