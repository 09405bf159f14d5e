"""Puts a scene together as SVG."""

from base64 import b64encode
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from host.photos.portraits.artwork import LINE, contents, pieces, prop
from host.photos.portraits.figure import figure
from host.photos.portraits.scene import Layer, Person, Prop, Scene, Shape, Sign


def compose(scene: Scene) -> str:
    backdrop = f'<g color="{scene.tint}">{contents(f"backdrops/{scene.setting}.svg")}</g>'
    picture = backdrop + "".join(map(_layer, scene.resolved()))
    if "tilt" in scene.effects:  # A tilted scene is enlarged, so that no corner is left empty.
        picture = f'<g transform="translate(60 45) rotate(-5) scale(1.115) translate(-60 -45)">{picture}</g>'
    overlays = "".join(pieces("overlays").get(effect, "") for effect in scene.effects)
    return f"<defs>{contents('art/shared.svg')}</defs>{picture}{overlays}{_date_stamp(scene.date)}"


def _layer(layer: Layer) -> str:
    match layer:
        case Shape():
            fills = [layer.fill, f"url(#{layer.pattern}-small)"] if layer.pattern else [layer.fill]
            pen = f'stroke="{layer.line}" stroke-width="{layer.width}"'
            return "".join(f'<path d="{layer.path}" fill="{fill}" {pen}/>' for fill in fills)
        case Person():
            art = figure(layer)
        case Prop():
            art = _prop(layer)
        case Sign():
            art = _sign(layer)
    x, y, size = layer.at
    if layer.ghost:
        middle = -size / 2 if isinstance(layer, Prop) else 0
        mask = f"ghost-{x}-{y}"
        art = (
            f'<mask id="{mask}"><circle cy="{middle}" r="{size * 0.95}" fill="url(#haze)"/></mask>'
            f'<g mask="url(#{mask})">{art}</g>'
        )
    mirror = "scale(-1 1)" if layer.flip else ""
    return f'<g transform="translate({x} {y}) rotate({layer.tilt}) {mirror}">{art}</g>'


def _prop(layer: Prop) -> str:
    art, width, _ = prop(layer.prop, layer.at[2])
    shadow = f'<ellipse cy="-.6" rx="{width * 0.5}" ry="{width * 0.07}" fill="#0003"/>' * layer.shadow
    return f'<g color="{layer.color}">{shadow}{art}</g>'


def _sign(layer: Sign) -> str:
    # Pillow carries a font of its own, so the lettering is the same on every machine.
    font = ImageFont.load_default(64)
    lettering = Image.new("LA", (1000, 400))
    ImageDraw.Draw(lettering).text((9, 9), layer.sign, (20, 255), font, align="center", stroke_width=2)
    lettering = lettering.crop(lettering.getbbox())
    png = BytesIO()
    lettering.save(png, "PNG")
    href = f"data:image/png;base64,{b64encode(png.getvalue()).decode()}"
    width = layer.at[2] - 3
    height = width * lettering.height / lettering.width
    return (
        f'<g transform="translate({-width / 2} {-height / 2})"><rect x="-1.5" y="-1.5" width="{width + 3}" '
        f'height="{height + 3}" rx=".6" fill="{layer.fill}" stroke="#000" stroke-width="{LINE}"/><image '
        f'width="{width}" height="{height}" href="{href}"/></g>'
    )


def _date_stamp(date: str) -> str:
    digits = pieces("digits")
    glyphs = "".join(
        f'<g transform="translate({114 - 2.9 * (len(date) - column)} 82) skewX(-6)">{digits[glyph]}</g>'
        for column, glyph in enumerate(date)
        if glyph != " "
    )
    glow = f'<g stroke="#710" stroke-opacity=".5" stroke-width="1.1">{glyphs}</g>'
    return f'<g fill="none">{glow}<g stroke="#ffa530" stroke-width=".55">{glyphs}</g></g>'
