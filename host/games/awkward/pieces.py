"""An answer can be built from two or three pictures.

Everyone is dealt the same ones in a round, by what is public alone. The robots and the ideas use that deal
too, so an answer that was built from it could be anyone's.
"""

import re
import tomllib
from functools import cache
from importlib.resources import files
from random import Random
from typing import Any

import msgspec
from msgspec import Struct

from host.games.awkward.state import Awkward

DEALT = 12  # A phone shows half of these at a time.


class Kind(Struct, frozen=True, forbid_unknown_fields=True):
    label: str
    slots: list[str]
    pieces: dict[str, list[str]]


class Stock(Struct, frozen=True, forbid_unknown_fields=True):
    general_forms: list[str]
    forms: dict[str, list[str]]
    kinds: dict[str, Kind]


class Piece(Struct, frozen=True):
    picture: str
    name: str
    words: dict[str, str]


class Tray(Struct, frozen=True):
    label: str
    pieces: list[Piece]


class Deal(Struct, frozen=True):
    """An answer is any of the frames, filled with the words of one piece from each tray."""

    frames: list[str]
    trays: list[Tray]

    def answer(self, chance: Random) -> str:
        words = {slot: word for tray in self.trays for slot, word in chance.choice(tray.pieces).words.items()}
        return chance.choice(self.frames).format_map(words)


@cache
def _content() -> dict[str, dict[str, Any]]:
    """A view is given no content, so this constant data is read here, once."""
    folder = files("host.games.awkward") / "wording" / "content"
    return {file.name: tomllib.loads(file.read_text(encoding="utf-8")) for file in folder.iterdir()}


@cache
def stock() -> Stock:
    return msgspec.convert(_content()["pieces.toml"], Stock)


@cache
def forms_by_question() -> dict[str, list[str]]:
    menus = (menu for file in _content().values() for menu in file.get("menus", {}).values())
    return {question["text"]: question["forms"] for menu in menus for question in menu}


def deal_form(form: str, chance: Random) -> Deal:
    frames = stock().forms[form]
    kinds = {slot: kind for kind in stock().kinds.values() for slot in kind.slots}
    return Deal(frames, [_tray(kinds[slot], chance) for slot in re.findall(r"{(\w+)}", frames[0])])


def _tray(kind: Kind, chance: Random) -> Tray:
    dealt = chance.sample(list(kind.pieces.items()), DEALT)
    return Tray(
        kind.label,
        [Piece(picture, words[0], dict(zip(kind.slots, words, strict=True))) for picture, words in dealt],
    )


def deal(state: Awkward) -> Deal:
    asked = state.menu[(state.round.question or 0) - 1]
    chance = Random(f"{state.round.card} {asked}")
    return deal_form(chance.choice(forms_by_question().get(asked, stock().general_forms)), chance)
