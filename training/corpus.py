"""Real talk between people, and the split that keeps each fit away from what it is judged on."""

import gzip
from pathlib import Path
from typing import Literal
from zlib import crc32

# The sentence classifier learns from the first part. The decision learns from the second, on which that
# classifier is as unsure as it will be at a real table. Nothing learns from the third.
Part = Literal["sentences", "decision", "test"]
_PARTS: tuple[Part, ...] = (*["sentences"] * 15, *["decision"] * 4, "test")
RUN = 60  # This many lines go to one part together, so that no conversation is in two.


def part_of(key: object) -> Part:
    return _PARTS[crc32(str(key).encode()) % len(_PARTS)]


def conversations(folder: Path, part: Part) -> list[list[str]]:
    """Each `*.txt.gz` in the folder has one turn of talk to a line, in the order in which they were said."""
    runs = []
    for file in sorted(folder.glob("*.txt.gz")):
        lines = gzip.decompress(file.read_bytes()).decode().splitlines()
        starts = range(0, len(lines), RUN)
        runs += [lines[at : at + RUN] for at in starts if part_of((file.name, at)) == part]
    return runs
