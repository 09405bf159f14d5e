"""What the command line asked for by way of sound."""

from pathlib import Path
from typing import NamedTuple


class SoundChoices(NamedTuple):
    """None stands for the best that there is."""

    voice: str | None = None
    engine: str | None = None
    speaker: str | None = None
    microphone: str | None = None
    voice_folder: Path | None = None  # A party that is not saved keeps nothing of its voice either.
