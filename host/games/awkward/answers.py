"""Answers lose their writer's typing habits as they arrive, so that a style gives nobody away."""

import re
import unicodedata
from collections.abc import Collection

LONGEST_ANSWER = 100
_QUOTES = str.maketrans(
    "\u2018\u2019\u201a`\u201c\u201d\u201e\u00ab\u00bb\u2013\u2014\u2044", '\'\'\'\'"""""--/'
)
_DIGITS_AS_LETTERS = str.maketrans("013$@!", "oiesai")
_JOINER = "\u200d"  # This invisible character holds a compound emoji together.
# Typed faces are a habit of some ages, and their marks would be lost with the punctuation.
_FACES = {
    r"[:=]-?[)\]]+|\(-?:": "🙂", r"[:=]-?d+|xd+": "😃", r";-?[)d]+": "😉", r"[:;]-?p+": "😛",
    r"[:=]-?[(\[]+": "🙁",
    r":'-?\(+|t[_.]t|;[_-];": "😢", r":-?o|o[_.]o": "😮", r":-?[/\\]": "😕", r":-?\||-[_.]+-": "😑",
    r"\^[_.-]*\^|:3": "😊", r">:-?\(+": "😠", r">:-?\)+": "😈", r">[_.]<": "😣", r"<3+": "❤️", r"</3": "💔",
    r"¯\\?_\(ツ\)_/¯": "🤷",
}  # fmt: skip


def even_out(text: str) -> str:
    text = " ".join(re.sub("[\u00b4\u02bc\u2019]", "'", text.lower()).split())
    for pattern, face in _FACES.items():
        text = re.sub(rf"(?:(?<!\S)|(?<=[a-z!?.])(?=[:;]-?[()]))(?:{pattern})(?=[ .,!?]|$)", f" {face}", text)
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text)
    # Folding a power would make ten squared a hundred and two.
    text = (
        re.sub("[^²³]+", lambda run: unicodedata.normalize("NFKC", run[0]), text).lower().translate(_QUOTES)
    )
    text = "".join(c for c in text if c == _JOINER or unicodedata.category(c) not in ("Cc", "Cf"))
    if text.count('"') == 1:
        text = re.sub(r'(?<=\d)"', " inch", text)
    text = " ".join(text.replace('"', "").split())
    text = re.sub(r"(?<!\w)'(?!\d\d)([^']+)'(?!\w)", r"\1", text)
    text = re.sub(r"(?<![\w.])\.(?=\d)", "0.", text)
    text = re.sub(r"(?<![,!?;: ]) ?\.(?: ?\.)+ ?", ", ", text)
    text = re.sub(r" +([.,!?]|[;:](?= |$))", r"\1", text)
    text = re.sub(r"([.,!?;:])[.,!?]+", r"\1", text)
    text = re.sub(
        r"([,!?]|(?<=\w);|(?<=\w\w)(?<!www)\.(?!(?:com|org|net|gov|edu)\b))(?=[^\W\d])", r"\1 ", text
    )
    text = text.strip(" .,!?;:\u3002")
    # The last closing mark is gone, so Spanish loses the one that opened it.
    return " ".join(re.sub(r"[¿¡](?=[^?!]*$)", "", text).split())


def gist(text: str) -> str:
    """Two answers with the same gist are the same answer. Emoji count, and marks only inside a number."""
    parts = re.findall(r"\d[./:]\d|.", text)
    return "".join(part for part in parts if unicodedata.category(part[0])[0] in "LNS")


def has_word(text: str, words: Collection[str], innocent: Collection[str] = ()) -> bool:
    """Only whole words match, however they are drawn out, spaced out, accented or spelled with digits."""
    text = "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    text = " ".join(re.findall(r"(?:[^\W_]|[$@]|!(?=\w))+", text.lower()))
    for phrase in innocent:
        text = re.sub(rf"\b{phrase}", "", text)
    text = re.sub(r"(?<=\b\w) (?=\w\b)", "", text).translate(_DIGITS_AS_LETTERS)
    spellings = (re.sub(r"(.)\1{2,}", kept, word) for word in text.split() for kept in (r"\1", r"\1\1"))
    return any(spelling in words for spelling in spellings)
