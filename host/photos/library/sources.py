"""Finds the files in folders and zips, and reads those that hold a photo. Nothing is unpacked to disk."""

import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path, PurePath
from typing import IO, NamedTuple, NoReturn

from host.photos.library import leftovers
from host.photos.limits import LARGEST_FILE, MEGA, MOST_ZIP_ENTRIES, MOST_ZIP_GROWTH, Refused, Skipped

JPEG = b"\xff\xd8"
_PHOTO = re.compile(
    rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|BM....\0{4}"
    rb"|RIFF....WEBP|II[*+]\0|MM\0[*+]|....ftyp(hei[cxms]|hev[cx]|m[is]f1|avi[fs])",
    re.DOTALL,
)
_VIDEO = re.compile(rb"....(ftyp|moov|mdat|wide)|RIFF....AVI |\x1aE\xdf\xa3", re.DOTALL)
_PICTURE_NAME = re.compile(r"\.(jpe?g|jfif|hei[cf]|hif|png|webp|avif|tiff?|gif|bmp|jxl|jp2)$", re.IGNORECASE)
# These pass for TIFF, but only their tiny preview would come out.
_RAW_NAME = re.compile(r"\.(dng|cr[23]|nef|nrw|arw|orf|rw2|raf|pef|srw)$", re.IGNORECASE)
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)
_HEAD, _UTF_8_FLAG = 32, 0x800


class Source(NamedTuple):
    label: str  # The label names the file in messages, and may become its title.
    open: Callable[[], IO[bytes]]
    size: int = 0
    stamp: str = ""  # The stamp changes when the file does, so a known file need not be read again.

    def read(self) -> bytes:
        """Raises Skipped or Refused."""
        try:
            with self.open() as stream:
                self._check(stream.read(_HEAD))
                stream.seek(0)
                return stream.read(self.size)
        except OSError as error:
            raise Refused(_unreadable(error)) from error
        except _ZIP_ERRORS as error:
            raise Refused("is damaged or cut short") from error

    def _check(self, head: bytes) -> None:
        if _RAW_NAME.search(self.label) and not head.startswith(JPEG):
            raise Skipped("is a camera's raw file; add its JPEG instead")
        if _PHOTO.match(head):
            if self.size > LARGEST_FILE:
                raise Refused(_too_large(self.size))
        elif _VIDEO.match(head):
            raise Skipped("is a video")
        elif head.startswith(_ZIP) and self.label.lower().endswith(".zip"):
            raise Refused("is a zip that has to be unpacked first")
        elif not _PICTURE_NAME.search(self.label):
            raise Skipped("is not a photo")
        elif self.size > LARGEST_FILE:
            raise Refused(_too_large(self.size))
        else:
            raise Refused(
                "is not a JPEG, HEIC, PNG, WebP, AVIF, TIFF, BMP or GIF picture" if head else "is empty"
            )


def single(file: Path, label: str) -> Source:
    try:
        status = file.stat()
    except OSError as error:
        return _failed(label, Refused(_unreadable(error)))
    if not file.is_file():  # Opening a pipe would wait forever.
        return _failed(label, Skipped("is not a photo"))
    stamp = f"{file.absolute()} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
    return Source(label, lambda: file.open("rb"), status.st_size, stamp)


def find(paths: Iterable[Path], archives: ExitStack, *, avoiding: Path) -> list[Source]:
    """Zips stay open in `archives`."""
    visited = {os.path.realpath(avoiding)}  # Remembering folders also ends a loop of links.

    def walk(path: Path, named: bool) -> Iterator[Source]:
        try:
            if path.is_dir():
                if (real := os.path.realpath(path)) not in visited:
                    visited.add(real)
                    for child in sorted(path.iterdir()):
                        if not leftovers.CLUTTER.match(child.name):
                            yield from walk(child, named=False)
            # Documents are zips too, so one that is merely come across must also be called a zip.
            elif (named or path.suffix.lower() == ".zip") and _is_zip(path):
                yield from _members(path, archives.enter_context(zipfile.ZipFile(path)))
            else:
                yield single(path, str(path))
        except OSError as error:
            yield _failed(str(path), Refused(_unreadable(error)))
        except _ZIP_ERRORS:
            yield _failed(str(path), Refused("is a zip that is damaged or cut short"))

    found = [source for path in paths for source in walk(path, named=True)]
    for place, reason in list(leftovers.reasons_to_leave(found)):
        found[place] = _failed(found[place].label, reason)
    return found


def _is_zip(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        return stream.read(4) in _ZIP


def _members(path: Path, archive: zipfile.ZipFile) -> Iterator[Source]:
    if len(archive.infolist()) > MOST_ZIP_ENTRIES:
        yield _failed(str(path), Refused(f"holds more than {MOST_ZIP_ENTRIES:,} files"))
        return
    allowance = LARGEST_FILE + MOST_ZIP_GROWTH * path.stat().st_size
    # The least compressed are counted first, so that a bomb cannot use up the allowance of real photos.
    bombs = set()
    for entry in sorted(archive.infolist(), key=lambda entry: entry.file_size / (entry.compress_size + 1)):
        if entry.file_size <= LARGEST_FILE and (allowance := allowance - entry.file_size) < 0:
            bombs.add(entry)
    for entry in sorted(archive.infolist(), key=lambda entry: entry.filename):
        if entry.filename.endswith("/") or any(map(leftovers.CLUTTER.match, PurePath(entry.filename).parts)):
            continue
        label = f"{path}/{_name(entry)}"
        if entry.flag_bits & 1:
            yield _failed(label, Refused("is locked with a password; unpack the zip first"))
        elif entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # Python cannot put a bound on what the other methods unpack to.
            yield _failed(label, Refused("is compressed in an unusual way; unpack the zip first"))
        elif entry in bombs:
            yield _failed(label, Refused(f"would unpack to over {MOST_ZIP_GROWTH} times the size of its zip"))
        else:
            stamp = f"{path.absolute()} {entry.filename} {entry.file_size} {entry.CRC}"
            yield Source(label, partial(archive.open, entry), entry.file_size, stamp)


def _name(entry: zipfile.ZipInfo) -> str:
    """A Mac writes names in UTF-8 without saying so."""
    with suppress(UnicodeError):
        return entry.filename if entry.flag_bits & _UTF_8_FLAG else entry.filename.encode("cp437").decode()
    return entry.filename


def _failed(label: str, error: Exception) -> Source:
    def fail() -> NoReturn:
        raise error

    return Source(label, fail)


def _unreadable(error: OSError) -> str:
    return f"cannot be read ({error.strerror or error})"


def _too_large(size: int) -> str:
    return f"is too large: {-(-size // MEGA)} MB, and the limit is {LARGEST_FILE // MEGA}"
