"""Makes the files that cameras, scanners and mischief would."""

import random
import struct
import zlib
from io import BytesIO

import pillow_heif
from PIL import Image, ImageChops, ImageStat

pillow_heif.register_heif_opener()


def scene(seed=0, size=(320, 240)):
    """Blocks of color: no two seeds look alike, and no two ways up."""
    blocks = Image.frombytes("RGB", (8, 6), random.Random(seed).randbytes(8 * 6 * 3))
    return blocks.resize(size, Image.Resampling.NEAREST)


def encoded(image, kind="JPEG", **options):
    image.save(stream := BytesIO(), kind, **options)
    return stream.getvalue()


def write(file, data):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(data)
    return file


def photo(file, seed=0):
    return write(file, encoded(scene(seed)))


def png_claiming(width, height):
    png = encoded(Image.new("1", (8, 8)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def opened(jpeg):
    return Image.open(BytesIO(jpeg), formats=["JPEG"])


def difference(one, other):
    assert one.size == other.size
    return max(ImageStat.Stat(ImageChops.difference(one.convert("RGB"), other.convert("RGB"))).mean)


def stored(folder):
    return b"".join(file.read_bytes() for file in folder.rglob("*") if file.is_file())
