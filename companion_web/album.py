"""The album is one page with its pictures and fonts inside it, so that it opens without the host."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from importlib.resources import files

from jinja2 import Environment, PackageLoader


def render(
    date: str, games: Sequence[Mapping[str, object]], language: str, labels: Mapping[str, object]
) -> str:
    vendor = files("companion_web") / "static" / "vendor"
    fonts = {
        name: b64encode((vendor / f"{name}.woff2").read_bytes()).decode()
        for name in ("fredoka", "patrick-hand")
    }
    template = Environment(loader=PackageLoader("companion_web"), autoescape=True).get_template("album.html")
    return template.render(date=date, games=games, fonts=fonts, language=language, t=labels.get)
