"""Turns a scene into a JPEG."""

from io import BytesIO
from zlib import crc32

from PIL import Image, ImageDraw

from host.photos.portraits.scene import Scene


def develop(scene: Scene, width: int) -> bytes:
    image = Image.new("RGB", (width, width * 3 // 4), f"hsl({crc32(scene.name.encode()) % 360},60%,70%)")
    ImageDraw.Draw(image).text(
        (width / 2, width * 3 / 8), scene.name, "black", anchor="mm", font_size=width / 6
    )
    jpeg = BytesIO()
    image.save(jpeg, "JPEG")
    return jpeg.getvalue()
