"""A worker turns a file's bytes into upright sRGB JPEGs that hold pixels and nothing else."""

from contextlib import suppress
from datetime import datetime
from functools import cache, lru_cache
from io import BytesIO

from PIL import ExifTags, Image, ImageCms, ImageFilter, ImageOps, UnidentifiedImageError

from host.photos import cropping
from host.photos.deck import THUMB
from host.photos.library.index import Prints
from host.photos.library.likeness import look_of
from host.photos.limits import MEGA, MOST_JPEG_PIXELS, MOST_PIXELS

FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "TIFF", "BMP", "GIF")
KEPT_PIXELS = 1600 * 1200  # This size fills a table screen, and reaches eight phones quickly.
SPARED_PIXELS = 2048 * 1536  # Resizing takes a third of the time, so 12 megapixels halved are spared it.
KEPT_SIDE = 3200  # Panoramas may be this long.
TALL = 1.2  # A picture is tall if its width is less than this times its height.
_DAMAGED = "is damaged or cut short"
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

Image.MAX_IMAGE_PIXELS = MOST_JPEG_PIXELS  # Pillow's own limit refuses a phone's 200 megapixels.


def render(data: bytes) -> Prints | str:
    """Returns the prints, or why there are none, since raising an error would cost the worker."""
    prints = _render(data)
    if prints == _DAMAGED and data.startswith(b"\xff\xd8"):
        # A JPEG that lacks only its end marker comes out the same whatever stands before the marker.
        ended, padded = (_render(data + filler + b"\xff\xd9") for filler in (b"", b"\x5a\xc3" * 4096))
        return ended if ended == padded else prints
    return prints


def _render(data: bytes) -> Prints | str:
    try:
        with _open(data) as original:
            reducible = original.format in ("JPEG", "MPO") and not original.info.get("progressive")
            most, pixels = MOST_JPEG_PIXELS if reducible else MOST_PIXELS, original.width * original.height
            if pixels > most:
                return f"is too large: {-(-pixels // MEGA)} megapixels, and the limit is {most // MEGA}"
            image, taken = _kept(original), _taken(original)
    except Image.DecompressionBombError:
        return f"is too large: more than {MOST_JPEG_PIXELS // MEGA} megapixels"
    except MemoryError:
        return "is too large for this computer's memory"
    except ImportError:
        return "is a HEIC picture, which this computer cannot read: add it as a JPEG"
    except Exception:  # Each decoder has errors of its own.
        return _DAMAGED
    small = image.reduce(max(1, min(image.size) // THUMB[0]))
    full, puzzle = _jpeg(image), _jpeg(cropping.puzzle(image))
    return Prints(image.width, image.height, full, _jpeg(_thumbnail(small)), puzzle, look_of(full), taken)


def _taken(original: Image.Image) -> tuple[int, int] | None:
    """A camera whose clock was never set starts on New Year's Day, at midnight."""
    with suppress(Exception):  # Bad EXIF need not cost the photo.
        stamp = original.getexif().get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal]
        when = datetime.strptime(stamp[:19], "%Y:%m:%d %H:%M:%S")
        if 1826 < when.year <= datetime.now().year and (when.month, when.day, when.hour) != (1, 1, 0):
            return when.year, when.month
    return None


def _thumbnail(image: Image.Image) -> Image.Image:
    """A tall picture stands whole in front of a blur of itself, since a crop would cut off heads."""
    thumb = ImageOps.fit(image, THUMB, centering=cropping.CENTERING)
    if image.width < TALL * image.height:
        size = (max(1, round(THUMB[1] * image.width / image.height)), THUMB[1])
        thumb = thumb.filter(ImageFilter.GaussianBlur(12))
        thumb.paste(image.resize(size), ((THUMB[0] - size[0]) // 2, 0))
    return thumb


def _open(data: bytes) -> Image.Image:
    try:
        return Image.open(BytesIO(data), formats=FORMATS)
    except UnidentifiedImageError:
        if data[4:8] != b"ftyp":
            raise
    _load_heif()
    return Image.open(BytesIO(data), formats=["HEIF"])


@cache
def _load_heif() -> None:
    """HEIF support loads only when needed, so a machine that cannot run it still reads other formats."""
    import pillow_heif

    pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


def _kept(original: Image.Image) -> Image.Image:
    original.draft(None, _kept_size(original))
    original.load()  # TIFF and HEIF turn themselves on loading, which changes their size and orientation.
    image = _eight_bits(original)
    if image.width * image.height > SPARED_PIXELS or max(image.size) > KEPT_SIDE:
        image = image.resize(_kept_size(image), Image.Resampling.HAMMING, reducing_gap=2)
    if image.mode == "RGBA":
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    if profile := original.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError, OSError, TypeError):  # A bad profile need not cost the photo.
            image = _to_srgb(profile, image.mode).apply(image)
    with suppress(Exception):  # Bad EXIF need not cost the photo either.
        image = image.transpose(_TURNS[original.getexif()[ExifTags.Base.Orientation]])
    return image.convert("RGB")  # Converting always makes a copy, which outlives the open file.


def _kept_size(image: Image.Image) -> tuple[int, int]:
    scale = min(1, (KEPT_PIXELS / (image.width * image.height)) ** 0.5, KEPT_SIDE / max(image.size))
    return max(1, round(image.width * scale)), max(1, round(image.height * scale))


def _eight_bits(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):  # `convert` would clip a scanner's deep grays to white.
        deep = image.convert("F")
        brightest = deep.getextrema()[1]
        assert isinstance(brightest, float)
        white = next((level for level in (1, 255, 65535) if brightest <= level), brightest)
        return deep.point(lambda level: level * (255 / white)).convert("L")
    mode = "RGBA" if image.has_transparency_data else image.mode if image.mode in ("L", "CMYK") else "RGB"
    return image if image.mode == mode else image.convert(mode)


@lru_cache(maxsize=4)
def _to_srgb(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform:
    return ImageCms.buildTransform(BytesIO(profile), ImageCms.createProfile("sRGB"), mode, "RGB")


def _jpeg(image: Image.Image) -> bytes:
    image.info = {}  # Pillow would carry a comment over.
    jpeg = BytesIO()
    image.save(jpeg, "JPEG", quality=80)
    return jpeg.getvalue()
