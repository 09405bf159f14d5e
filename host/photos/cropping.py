"""Crops a picture for Foto Feud, which cuts it in four: a quarter of plain sky could not be matched.

The crop is the widest whose emptiest quarter shows enough edges, and of those the most central.
"""

from itertools import product

from PIL import Image, ImageFilter, ImageOps

from host.photos.deck import PUZZLE

Box = tuple[float, float, float, float]  # A box is left, top, right and bottom, as shares of the picture.

CENTERING = (0.5, 0.3)  # Faces are mostly above the middle.
ZOOMS = (1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2)
EDGE = 24  # Out of 255, less would count the grain of a sky, and more would miss a face in soft light.
ENOUGH_EDGES = 0.05  # Asking for a larger share of a quarter would zoom in on pictures that are fine whole.
_PLACES = sorted(
    product([step / 10 for step in range(11)], repeat=2),
    key=lambda place: abs(place[0] - CENTERING[0]) + abs(place[1] - CENTERING[1]),
)


def puzzle(image: Image.Image) -> Image.Image:
    edges = _edges(image)
    shape = image.width * PUZZLE[1] / (image.height * PUZZLE[0])
    best, most = (0.0, 0.0, 1.0, 1.0), -1.0
    for zoom, (x, y) in product(ZOOMS, _PLACES):
        width, height = zoom * min(1, 1 / shape), zoom * min(1, shape)
        left, top = x * (1 - width), y * (1 - height)
        box = (left, top, min(1, left + width), min(1, top + height))
        emptiest = min(edges.resize((2, 2), Image.Resampling.BOX, _in_pixels(box, edges)).tobytes()) / 255
        if emptiest > most:
            best, most = box, emptiest
        if most >= ENOUGH_EDGES:
            break
    return image.resize(PUZZLE, Image.Resampling.BILINEAR, _in_pixels(best, image), reducing_gap=1)


def _edges(image: Image.Image) -> Image.Image:
    glimpse = ImageOps.autocontrast(image.reduce(max(1, min(image.size) // 120)).convert("L"))
    edges = glimpse.filter(ImageFilter.FIND_EDGES).point(lambda level: 255 * (level > EDGE))
    if min(edges.size) < 3:
        return edges
    return ImageOps.expand(ImageOps.crop(edges, 1), 1)  # The filter leaves the outermost pixels as they were.


def _in_pixels(box: Box, image: Image.Image) -> Box:
    return box[0] * image.width, box[1] * image.height, box[2] * image.width, box[3] * image.height
