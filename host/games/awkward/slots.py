"""The slots of the phrases are filled with the ways to say an answer or a space."""

from collections.abc import Mapping
from itertools import pairwise, product

from anyascii import anyascii

from host.games.awkward.board import Space
from host.games.awkward.state import Awkward
from host.games.awkward.view import readings
from host.games.game import WordLists
from speech.language.words import split

# This many words can stand for an answer. Each one adds some 400 phrases to listen for.
TELLING_WORDS = 5
# Nobody repeats an answer of more words than this whole.
LONGEST_QUOTE = 6


def about(state: Awkward, number: int, lists: WordLists) -> list[str]:
    """An answer goes by its longest words that no other has, by their pairs, or by all of it."""
    texts = [split(anyascii(text)) for text in readings(state)]
    own = texts.pop(number - 1) if number <= len(texts) else []
    telling = [w for w in own if w not in lists["answer"]["dull"] and not any(w in text for text in texts)]
    longest = sorted(dict.fromkeys(telling), key=len, reverse=True)[:TELLING_WORDS]
    pairs = [f"{a} {b}" for a, b in pairwise(own) if a in longest and b in longest]
    quotes = [*longest, *pairs, *([" ".join(own)] if 0 < len(own) <= LONGEST_QUOTE else [])]
    return [frame.format(words=quote) for quote in quotes for frame in lists["answer"]["about"]]


def numbered(state: Awkward, number: int, lists: WordLists) -> list[str]:
    ordinals = [
        *lists["ordinal"][str(number)],
        *(lists["answer"]["last"] if number == state.round.read else ()),
    ]
    said = product(lists["answer"]["numbered"], lists["number"][str(number)], ordinals)
    return list(dict.fromkeys(frame.format(number=n, ordinal=nth) for frame, n, nth in said))


def space(state: Awkward, name: Space, lists: WordLists) -> list[str]:
    return [f"{column} {row}" for column in lists["column"][name[0]] for row in lists["number"][name[1:]]]


def coordinates(state: Awkward, name: Space, lists: WordLists) -> list[str]:
    row = name[1:]
    said = product(lists["space"]["coordinates"], lists["column"][name[0]], lists["number"][row])
    return [frame.format(column=c, number=n, ordinal=lists["ordinal"][row][0]) for frame, c, n in said]


def say_space(name: Space, spoken: Mapping[str, str]) -> str:
    return f"{spoken[name[0]]} {name[1:]}"
