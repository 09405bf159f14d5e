"""A worker tells a copy of a picture from another shot of the same scene.

A look finds the few photos that are alike, and those are then compared detail by detail.
"""

from io import BytesIO

from PIL import Image, ImageChops, ImageFilter

LOOK = (24, 24)
COMPARED_SIDE = 800
# A blur of this many pixels evens out what compression and resizing do to edges. JPEG keeps color coarser.
BLURS = {"Y": 1, "Cb": 3, "Cr": 3}
# At no spot does a copy differ by more than this, out of 255. With more, a blink would pass for a copy.
# With less, a copy that came through a messenger would be a second card.
MOST_LOCAL_DIFFERENCE = 15


def look_of(jpeg: bytes) -> bytes:
    """Returns a few hundred pixels, which hardly change when a picture is resized or compressed."""
    with Image.open(BytesIO(jpeg)) as image:
        image.draft(None, (8 * LOOK[0], 8 * LOOK[1]))
        return image.convert("RGB").resize(LOOK, Image.Resampling.BILINEAR).tobytes()


def is_same_picture(jpeg: bytes, other: bytes) -> bool:
    with Image.open(BytesIO(jpeg)) as first, Image.open(BytesIO(other)) as second:
        smaller = min(first.size, second.size)
        scale = min(0.5, COMPARED_SIDE / max(smaller))
        size = (max(1, round(smaller[0] * scale)), max(1, round(smaller[1] * scale)))
        differences = map(ImageChops.difference, _smoothed(first, size), _smoothed(second, size))
        return not any(any(one.histogram()[MOST_LOCAL_DIFFERENCE + 1 :]) for one in differences)


def _smoothed(image: Image.Image, size: tuple[int, int]) -> list[Image.Image]:
    small = image.resize(size, Image.Resampling.BICUBIC).convert("YCbCr")
    return [small.getchannel(name).filter(ImageFilter.GaussianBlur(blur)) for name, blur in BLURS.items()]
