"""Titles are shown; names are said and heard, after "the". A name says nothing that is untrue."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import count, groupby
from pathlib import Path

from anyascii import anyascii

from host.photos.limits import LONGEST_TITLE, PhotoError
from host.photos.portraits.scene import scenes
from speech.language import dictionary
from speech.language.numbers import spelled

CAPTIONS: dict[str, str] = tomllib.loads((Path(__file__).parents[1] / "captions.toml").read_text("utf-8"))


def _words(text: str) -> list[str]:
    return text.split()


# Cameras, scanners and apps put these words in the names of their files.
_MACHINE_WORDS = _words(
    "img image images dsc dscn dscf pxl mvimg pic pics pict picture photo photos foto scan scanned screen "
    "screenshot capture signal telegram snapchat messenger received download file untitled "
    "unnamed unknown copy edit edited final original resized cropped export burst pano hdr "
    "render jpg jpeg png heic tmp temp upload blob gopro dji pm mp wa fb"
)
# These come from cameras too, but are kept beside a word that does not: "Prom night".
_WEAK_WORDS = _words(
    "portrait night motion effects collage full size camera win sam pro raw new test cover shot"
)
_SMALL_WORDS = _words("the a an at in on of to for with and from by is are was my our his her their this")
# These join phrases too, but may begin or end a short name: "after party".
_LINKS = _words(
    "about after as before behind but during into its near or over that under vs when who without your"
)
# These are the small words of other languages, with their accents taken off.
_FOREIGN_SMALL_WORDS = _words(
    "y e o u el la los las un una uno unos unas de del en con para por sin mi mis su sus "
    "os um uma da das dos na nas nos em com ao pela pelo meu minha "
    "le les une du des et ou au aux avec chez dans sur sous pour ma mes mon sa ses notre "
    "il lo gli i di della dello dei degli delle alla allo nel nella sul sulla col mia mio "
    "der dem ein eine einem einen einer und oder mit im auf bei beim von vom zu zum zur fur aus nach "
    "mein meine het een op bij naar voor aan och og med pa ett w z ze od nad przy v s ve ile si cu"
)
# In a title that is all English, these are names and nouns.
_ALSO_ENGLISH = _words("al am den die do met no pod van")
# Alone, these mean something else at the table.
_TAKEN_WORDS = _words(
    "photo card puzzle last next first second third one two three four five six yes no swap take draw bonus "
    "roll score skip undo stop pause repeat help"
)
_TEENS = range(13, 20)  # No photo has these numbers, since "thirteen" is heard as "thirty".


def checked(title: str) -> str:
    if printable(title) != title:
        raise PhotoError("A title must be one line of plain text.")
    title = " ".join(unicodedata.normalize("NFC", title).split())
    if len(title) > LONGEST_TITLE:
        raise PhotoError(f"A title can have at most {LONGEST_TITLE} characters.")
    return title


def printable(text: str) -> str:
    """Joiners stay, because emoji and several scripts are spelled with them."""
    hidden = ("Cc", "Cf", "Cs", "Zl", "Zp")
    return "".join(" " if unicodedata.category(c) in hidden and c not in "\u200c\u200d" else c for c in text)


def title_from(label: str) -> str:
    """Returns what a person called the file, or "" if a machine named it."""
    stem = re.sub(r"(\.\w{2,4})+$", "", re.split(r"[/\\]", printable(label))[-1])
    stem = re.sub(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\(\d+\)", " ", stem, flags=re.IGNORECASE)
    stem = stem.replace("WhatsApp", " ")  # It would be split into two good words.
    words = []
    for part in re.split(r"[\s_.+~-]+", unicodedata.normalize("NFC", stem)):
        if re.fullmatch(r"(19|20)\d\d|\d{1,3}(st|nd|rd|th)", part):
            words.append(part)
        elif len(re.findall(r"\d+", part)) < 2:  # More runs of digits make a serial number.
            spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])|\d+", " ", part)
            words += [word for word in spaced.split() if word.lower() not in _MACHINE_WORDS]
    if not any(map(_means_something, words)) and not _is_foreign_phrase(words):
        return ""
    title = " ".join(words)
    if len(title) > LONGEST_TITLE:
        first, *rest = title[:LONGEST_TITLE].rsplit(" ", 1)[0].split()
        while rest and rest[-1].lower() in _SMALL_WORDS + _LINKS + _FOREIGN_SMALL_WORDS:
            rest.pop()
        title = " ".join([first, *rest])
    return title[0].title() + title[1:]


def _is_foreign_phrase(words: list[str]) -> bool:
    """No dictionary here knows the words, but a small one stands between two that can be said."""
    can_be_said = [len(word) > 2 and word.isalpha() and bool(re.search("[aeiouy]", word)) for word in words]
    return any(
        word.lower() in _FOREIGN_SMALL_WORDS and any(can_be_said[:at]) and any(can_be_said[at + 1 :])
        for at, word in enumerate(words)
    )


def _means_something(word: str) -> bool:
    if any(c.isalpha() and not c.isascii() for c in word):
        return True
    word = re.sub(r"['\u2019]s$|^\W+|\W+$", "", word.lower())
    return (
        len(word) > 2 and word.isalpha() and word not in _SMALL_WORDS + _WEAK_WORDS and dictionary.has(word)
    )


def names(title: str, number: int, traits: Sequence[str] = ()) -> Iterator[str]:
    """Offers names for the library's `number`th photo, best first."""
    reserved = {scene.name for side in (scenes("blue"), scenes("red")) for scene in side.values()}
    reserved |= {CAPTIONS["removed_name"], *_TAKEN_WORDS}
    return (name for name in _candidates(_sayable(title), number, traits) if name not in reserved)


def _sayable(title: str) -> list[str]:
    """Returns as many of the title's phrases as fit whole into three words."""
    # Other scripts come out of `anyascii` as nothing that an English ear would know.
    latin = "".join(c if c < "\u0250" or "\u1e00" <= c < "\u1f00" or c == "\u2019" else " " for c in title)
    # A name is heard without its accents, but "año" would be obscene if it were said so.
    parts = re.split(r"\b(años?)\b", latin.lower())
    plain = "".join(part if at % 2 else anyascii(part).lower() for at, part in enumerate(parts))
    words = [word for word in re.findall(r"\b[a-zñ]+(?:'[a-zñ]+)?\b", plain) if len(word) <= 16]
    voiced = [word for word in words if re.search("[aeiouy]", word)]
    if len(voiced) <= 3 and not {*voiced[:1], *voiced[-1:]} & {*_SMALL_WORDS}:
        return voiced
    name: list[str] = []
    for phrase in _phrases(words):
        if name and len(name + phrase) > 3:
            break
        name += phrase[-3:]  # A long phrase loses its start, so that it still ends where it should.
    return name


def _phrases(words: list[str]) -> list[list[str]]:
    """Small words part the phrases. Where English ones are enough, "los" stays with "angeles"."""
    small = {*_SMALL_WORDS, *_LINKS}
    if sum(word not in small for word in words) > 3:
        is_foreign = any(word in _FOREIGN_SMALL_WORDS or not dictionary.has(word) for word in words)
        small |= {*_FOREIGN_SMALL_WORDS, *(_ALSO_ENGLISH if is_foreign else ())}
    runs = (run for is_small, run in groupby(words, small.__contains__) if not is_small)
    return [[word for word in run if re.search("[aeiouy]", word)] for run in runs]


def _candidates(words: list[str], number: int, traits: Sequence[str]) -> Iterator[str]:
    core = " ".join([word for word in words if word not in _SMALL_WORDS][-2:])
    if words:
        yield " ".join(words)
    if core and core not in _TAKEN_WORDS:
        yield CAPTIONS["other_name"].format(name=core)
    else:
        core = CAPTIONS["photo"]
        yield from (CAPTIONS["trait_name"].format(trait=trait) for trait in traits)
    for turn in count(number + 1):
        hundreds, rest = divmod(turn, 100 - len(_TEENS))
        label = spelled(100 * hundreds + rest + len(_TEENS) * (rest >= _TEENS.start))
        yield CAPTIONS["numbered_name"].format(number=label, name=core)
