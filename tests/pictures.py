import io

from PIL import Image


def jpeg(seed, size=(640, 480)):
    """A different picture for every seed, with something in every corner."""
    bands = [
        Image.effect_mandelbrot(size, (-2 + seed % 50 / 50, -1.2 + seed // 50 / 50, 0.7, 1.2), 20 + 9 * band)
        for band in range(3)
    ]
    Image.merge("RGB", bands).save(file := io.BytesIO(), "JPEG")
    return file.getvalue()
