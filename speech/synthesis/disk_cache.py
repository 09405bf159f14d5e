"""A slow voice's lines are kept from one evening to the next. A disk that fails only costs time."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

import numpy as np

from speech.audio.samples import Samples, to_pcm

MOST_BYTES = 100_000_000  # This is 38 minutes of speech, and more than all her wording.
VERSION = 1  # A change to how lines sound needs a new number, and then the old ones age out.


class DiskCache:
    def __init__(self, folder: Path, most_bytes: int = MOST_BYTES) -> None:
        self._folder, self._most_bytes = folder, most_bytes
        self._bytes: int | None = None  # The folder is only measured when it may be full.

    def has(self, key: str) -> bool:
        return os.access(self._path(key), os.R_OK)

    def get(self, key: str) -> Samples | None:
        path = self._path(key)
        try:
            content = path.read_bytes()
        except OSError:
            return None
        digest, pcm = content[:32], content[32:]
        is_whole = hashlib.sha256(pcm).digest() == digest  # A power cut can leave a part, or zeros.
        with suppress(OSError):
            os.utime(path) if is_whole else path.unlink()
        if not is_whole:
            return None
        sound = (np.frombuffer(pcm, np.int16) / 32767).astype(np.float32)
        sound.flags.writeable = False
        return sound

    def put(self, key: str, sound: Samples) -> None:
        pcm = to_pcm(sound)
        content = hashlib.sha256(pcm).digest() + pcm
        with suppress(OSError):
            self._folder.mkdir(exist_ok=True)
            if self._make_room(len(content)):
                self._path(key).write_bytes(content)

    def _make_room(self, needed: int) -> bool:
        """The lines that have gone unused for longest are removed first."""
        if needed > self._most_bytes:
            return False
        if self._bytes is None or self._bytes + needed > self._most_bytes:
            files = {path: path.stat() for path in self._folder.glob("*.line")}
            self._bytes = sum(stat.st_size for stat in files.values())
            for path in sorted(files, key=lambda path: files[path].st_mtime_ns):
                if self._bytes + needed <= self._most_bytes:
                    break
                path.unlink()
                self._bytes -= files[path].st_size
        self._bytes += needed
        return True

    def _path(self, key: str) -> Path:
        return self._folder / f"{hashlib.sha256(f'{VERSION} {key}'.encode()).hexdigest()[:32]}.line"
