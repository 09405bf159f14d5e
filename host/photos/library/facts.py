"""A photo with no title is called by what is known of it: whose it is, its date, its color and its shape."""

import colorsys
from collections import Counter

from msgspec import Struct

from host.photos.library.naming import CAPTIONS

# A photo is called by a color only if this much of it has that color. Less gives names that nobody can see.
LEAST_SHARE = 0.45
# Each color has its hues, in degrees. Those of skin, wood and sand are left out.
_HUES = {"red": (-15, 10), "yellow": (48, 65), "green": (75, 160), "blue": (190, 250), "purple": (265, 305)}


class Facts(Struct, frozen=True):
    year: int | None = None
    month: int | None = None
    color: str = ""
    shape: str = ""
    added_by: str = ""

    @property
    def month_name(self) -> str:
        return CAPTIONS["months"].split()[self.month - 1] if self.month else ""

    @property
    def traits(self) -> list[str]:
        """No two of these sound alike, as years would."""
        return [trait for trait in (self.color, self.month_name.lower(), self.shape) if trait]


def shape_of(width: int, height: int) -> str:
    if width > 2 * height:
        return "wide"
    return "tall" if height > 1.1 * width else "square" if width < 1.1 * height else ""


def color_of(look: bytes) -> str:
    pixels = [
        colorsys.rgb_to_hsv(*(level / 255 for level in look[at : at + 3])) for at in range(0, len(look), 3)
    ]
    counts = Counter(_color(*pixel) for pixel in pixels)
    return next(
        (color for color, count in counts.items() if color and count >= LEAST_SHARE * len(pixels)), ""
    )


def _color(hue: float, saturation: float, value: float) -> str:
    if value < 0.15:
        return "dark"
    degrees = (hue * 360 + 15) % 360 - 15
    found = (color for color, (least, most) in _HUES.items() if least <= degrees <= most)
    return next(found, "") if saturation > 0.3 else ""


def caption(title: str, name: str, facts: Facts) -> str:
    """With no title, the caption holds the name, so that the table learns what to call the photo."""
    if title := title.rstrip(". "):
        return title
    name = " ".join(word.title() if word == facts.month_name.lower() else word for word in name.split())
    whose = CAPTIONS["owned_caption" if facts.added_by else "untitled_caption"]
    whose = whose.format(name=name, owner=facts.added_by)
    return CAPTIONS["dated_caption"].format(caption=whose, year=facts.year) if facts.year else whose


def description(title: str, name: str, facts: Facts) -> str:
    values = {"caption": caption(title, name, facts), "month": facts.month_name, "year": facts.year}
    values |= {"color": facts.color, "shape": facts.shape, "owner": facts.added_by}
    known = {
        "own_description": True,
        "owner_description": title and facts.added_by,
        "date_description": facts.year,
        "shape_description": facts.shape,
        "color_description": facts.color,
    }
    return " ".join(CAPTIONS[key].format_map(values) for key, is_known in known.items() if is_known)
