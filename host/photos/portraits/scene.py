"""A scene is data: a backdrop, then people, props, shapes and signs painted from back to front.

The frame is 120 units wide and 90 high, from the top left corner.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct, convert

from host.photos.deck import Side

ART = Path(__file__).parent

Spot = tuple[float, float, float]  # A spot is x, y and a size.
Effect = Literal["faded", "sepia", "flash", "dreamy", "leak", "thumb", "tilt", "border"]


class Placed(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    at: Spot
    tilt: float = 0  # Tilt is in degrees clockwise.
    flip: bool = False
    ghost: bool = False  # A ghost is a double exposure, fading out at its edges.


class Person(Placed, frozen=True, kw_only=True):
    """`at` is the middle of the face and the height of the head. Unflipped, people look right."""

    who: str
    head: str
    skin: str
    wear: str  # An outfit is a cut, a color and perhaps a pattern: "dress #e55 dots".
    age: Literal["adult", "child", "baby"] = "adult"
    build: float = 1
    animal: bool = False  # An animal has a prop for its head.
    hair: str = "#ddd"
    beard: str = ""
    glasses: str = ""
    pants: str = "#457"
    face: str = "smileBig"
    arms: str = "down"  # One pose serves both arms, or two go left to right. "x,y" reaches for a point.
    legs: str = "stand"
    extras: str = ""
    holds: tuple[str, float] | None = None  # A held prop is given by name and size.


class Prop(Placed, frozen=True, kw_only=True):
    """`at` is the middle of the bottom edge and the length of the longer side."""

    prop: str
    shadow: bool = False
    color: str = "#d55"  # Only some of our own drawings take a color.


class Sign(Placed, frozen=True, kw_only=True):
    """`at` is the middle and the width."""

    sign: str
    fill: str = "#fff"


class Shape(Struct, frozen=True, forbid_unknown_fields=True):
    path: str
    fill: str = "none"
    pattern: str = ""
    line: str = "#000"
    width: float = 0.6


Layer = Person | Prop | Sign | Shape


class Scene(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    caption: str
    description: str
    setting: str
    layers: tuple[dict[str, Any], ...]
    tint: str = "#9bd"
    wear: str = ""  # Everyone who names no outfit wears this one.
    effects: tuple[Effect, ...] = ()
    date: str = ""

    def resolved(self) -> list[Layer]:
        """Returns the layers, with each person filled in from the cast."""
        return [self._resolve(layer) for layer in self.layers]

    def _resolve(self, layer: dict[str, Any]) -> Layer:
        if "who" in layer:
            outfit = {"wear": self.wear} if self.wear else {}
            return convert(_read("cast.toml")[layer["who"]] | outfit | layer, Person)
        if "prop" in layer:
            return convert(layer, Prop)
        return convert(layer, Sign) if "sign" in layer else convert(layer, Shape)


@cache
def scenes(side: Side) -> dict[str, Scene]:
    """Returns a side's scenes by card id, in the order of the deck."""
    tables = _read(f"scenes/{side}.toml")
    return {
        f"{side}-{key}": convert({"name": key.replace("-", " ")} | table, Scene)
        for key, table in tables.items()
    }


def find(card_id: str) -> Scene:
    return scenes("red" if card_id.startswith("red-") else "blue")[card_id]


@cache
def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((ART / name).read_text("utf-8"))
