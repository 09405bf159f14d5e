"""Turns a scene into a JPEG, and ages the print."""

from functools import cache
from io import BytesIO

from PIL import Image, ImageChops

from host.photos.cropping import puzzle
from host.photos.deck import THUMB, Size
from host.photos.portraits.artwork import rasterize
from host.photos.portraits.layout import compose
from host.photos.portraits.scene import Scene

FULL_WIDTH = 1200
# Each row makes one of red, green and blue from the three of them and a constant.
DYES = {
    "faded": (0.78, 0.12, 0.02, 30, 0.06, 0.78, 0.04, 20, 0.04, 0.12, 0.62, 16),
    "sepia": (0.27, 0.53, 0.10, 42, 0.25, 0.49, 0.09, 24, 0.20, 0.41, 0.08, 10),
    "flash": (1.07, 0, 0, 0, 0, 1.04, 0, 0, 0, 0, 1.05, 2),
}


def render(scene: Scene, size: Size) -> bytes:
    width = THUMB[0] if size == "thumb" else FULL_WIDTH
    image = rasterize(compose(scene), "0 0 120 90", width).convert("RGB")
    for effect in scene.effects:
        if effect in DYES:
            image = image.convert("RGB", DYES[effect])
    depth = 0.42 if {"flash", "sepia"} & set(scene.effects) else 0.14
    image = ImageChops.multiply(image, _vignette(image.size, depth))
    if size == "puzzle":
        image = puzzle(image)
    jpeg = BytesIO()
    image.save(jpeg, "JPEG", quality=85, subsampling=0)
    return jpeg.getvalue()


@cache
def _vignette(size: tuple[int, int], depth: float) -> Image.Image:
    falloff = Image.radial_gradient("L").point(lambda distance: 255 * (1 - depth * (distance / 255) ** 3))
    return falloff.resize(size).convert("RGB")
