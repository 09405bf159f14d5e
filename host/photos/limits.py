"""The importer has limits, so that no file can use up a small computer's memory."""

MEGA = 1_000_000

LARGEST_FILE = 120 * MEGA  # A phone's 200-megapixel JPEG has up to about 80 million bytes.
MOST_JPEG_PIXELS = 210 * MEGA  # An ordinary JPEG is decoded reduced, so its size costs little memory.
MOST_PIXELS = 70 * MEGA  # All else, even progressive JPEG, is held whole. A phone's panorama has 63 million.
MOST_ZIP_ENTRIES = 200_000
MOST_ZIP_GROWTH = 20  # Photos hardly compress, so a zip whose photos grow by more than this is a bomb.
DECODE_TIMEOUT_S = 120.0  # This allows for a panorama on a Raspberry Pi that is also talking.
LONGEST_TITLE = 60


class PhotoError(Exception):
    """The message is one plain sentence for a user."""


class Refused(Exception):
    """A photo cannot be had. The message follows the file's name: "is empty"."""


class Skipped(Exception):
    """A file never was a photo. The message follows the file's name: "is a video"."""
