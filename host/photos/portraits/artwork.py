"""Finds pieces of art by name and hands them out as SVG fragments."""

import json
import re
from functools import cache
from importlib.resources import files
from io import BytesIO
from typing import Any
from xml.etree import ElementTree

import resvg_py
from PIL import Image

from host.photos.portraits.scene import ART

LINE = 0.62  # Props of every size get one weight of ink, so that they match the people.


def rasterize(fragment: str, view_box: str, width: int) -> Image.Image:
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view_box}" '
        f'stroke-linecap="round" stroke-linejoin="round">{fragment}</svg>'
    )
    return Image.open(BytesIO(resvg_py.svg_to_bytes(svg, width=width, skip_system_fonts=True)))


@cache
def contents(file: str) -> str:
    """Returns what is inside a file's outer element."""
    text = (ART / file).read_text("utf-8")
    return text[text.index(">", text.index("<svg")) + 1 : text.rindex("</svg>")]


@cache
def pieces(sheet: str) -> dict[str, str]:
    """Returns the top-level elements of a sheet in `art/`, by id."""
    root = ElementTree.fromstring(f"<g>{contents(f'art/{sheet}.svg')}</g>")
    return {piece.attrib.pop("id"): ElementTree.tostring(piece, "unicode") for piece in root}


def prop(name: str, size: float) -> tuple[str, float, float]:
    """Returns a prop standing on the origin, with its width and height."""
    art, (left, top, right, bottom) = _measured(name)
    scale = size / max(right - left, bottom - top)
    if name not in pieces("drawings"):
        thinner = min(1, LINE / scale / 2)  # OpenMoji's lines are 2 wide.
        art = re.sub(r'(?<=stroke-width=")[\d.]+', lambda old: f"{float(old[0]) * thinner:.3f}", art)
    place = f"scale({scale}) translate({-(left + right) / 2} {-bottom})"
    fragment = f'<g transform="{place}" stroke-width="{LINE / scale}">{art}</g>'
    return fragment, (right - left) * scale, (bottom - top) * scale


@cache
def _measured(name: str) -> tuple[str, tuple[int, int, int, int]]:
    if name in pieces("drawings"):
        art = f'<g stroke="#000">{pieces("drawings")[name]}</g>'
    else:
        art = f'<g stroke="none">{contents(f"props/{name}.svg")}{pieces("eyes").get(name, "")}</g>'
    return art, rasterize(art, "0 0 100 100", 100).getbbox() or (0, 0, 100, 100)


def peep(part: str, variant: str, colors: dict[str, str]) -> str:
    """Returns a part of an Open Peeps head, whose face is centered on the origin and 100 high.

    DiceBear's own renderer makes only whole busts, so the parts are taken from its style definition.
    """

    def markup(element: dict[str, Any]) -> str:
        attributes = " ".join(
            f'{key}="{colors[value["name"]] if isinstance(value, dict) else value}"'
            for key, value in element.get("attributes", {}).items()
        )
        children = "".join(map(markup, element.get("children", ())))
        return f"<{element['name']} {attributes}>{children}</{element['name']}>"

    style = _open_peeps()
    place = next(slot for slot in style["canvas"]["elements"] if slot["name"] == part)["attributes"]
    art = "".join(map(markup, style["components"][part]["variants"][variant]["elements"]))
    return f'<g stroke="none" transform="scale(.227) translate(-395 -350) {place["transform"]}">{art}</g>'


@cache
def _open_peeps() -> Any:
    return json.loads((files("dicebear_styles") / "open-peeps.json").read_bytes())
