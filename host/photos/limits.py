"""What the importer takes, and how it says no."""

MEGA = 1_000_000

LARGEST_FILE = 120 * MEGA  # bytes; a phone's 200-megapixel JPEG has up to about 80 million
MOST_JPEG_PIXELS = 210 * MEGA  # an ordinary JPEG is decoded reduced, so its size costs little memory
MOST_PIXELS = 70 * MEGA  # all else, progressive JPEG included, is held whole; a phone's panorama has 63
MOST_ZIP_ENTRIES = 200_000
MOST_ZIP_GROWTH = 20  # photos hardly compress, so a zip whose photos grow by more than this is a bomb
DECODE_TIMEOUT_S = 120.0  # a panorama on a Raspberry Pi that is also talking
LONGEST_TITLE = 60


class PhotoError(Exception):
    """Its message is one plain sentence for a user."""


class Refused(Exception):
    """A photo that cannot be had. The message follows the file's name: "is empty"."""


class Skipped(Exception):
    """A file that never was a photo. The message follows the file's name: "is a video"."""
