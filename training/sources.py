"""The folders that the fitting scripts are given. training/README.md says what each holds."""

import argparse
from pathlib import Path
from typing import NamedTuple

from training import voices
from training.corpus import Part
from training.scenes import Mixer


class Sources(NamedTuple):
    talk: Path
    kokoro: Path
    sounds: Path
    work: Path
    scored: tuple[Path, ...]

    def mixers(self, part: Part, seed: int = 0) -> list[Mixer]:
        tables = list(voices.takes(part, self.talk, self.kokoro, self.work))
        crowd = [take for table in tables for talk in table.talks for take in talk]
        # Each table gets a part of the crowd, since all of it would be slow to hand to a process.
        return [
            Mixer(one, (crowd * 2)[at * 17 % len(crowd) :][:200], self.sounds, seed)
            for at, one in enumerate(tables)
        ]


def from_arguments(description: str | None, parser: argparse.ArgumentParser | None = None) -> Sources:
    parser = parser or argparse.ArgumentParser(description=description)
    parser.add_argument("--talk", type=Path, required=True, help="real talk, as *.txt.gz")
    parser.add_argument("--kokoro", type=Path, required=True, help="Kokoro's model and voices")
    parser.add_argument("--sounds", type=Path, required=True, help="holds laughs/ and noises/")
    parser.add_argument("--work", type=Path, required=True, help="takes and readings are kept here")
    parser.add_argument(
        "--scored", type=Path, nargs="*", default=[], help="JSON lines that nothing may learn"
    )
    given = parser.parse_args()
    return Sources(given.talk, given.kokoro, given.sounds, given.work, tuple(given.scored))
