"""What a scene is."""

import tomllib
from functools import cache
from pathlib import Path

from msgspec import Struct

from host.photos.deck import Side

ART = Path(__file__).parent


class Scene(Struct, frozen=True):
    name: str
    caption: str
    description: str


@cache
def scenes(side: Side) -> dict[str, Scene]:
    tables = tomllib.loads((ART / "scenes" / f"{side}.toml").read_text("utf-8"))
    return {f"{side}-{name}": Scene(name, **table) for name, table in tables.items()}
