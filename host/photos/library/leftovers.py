"""Exports and libraries hold more than what people kept: trash, previews, and unedited originals."""

import json
import re
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import IO, Protocol

from host.photos.limits import LARGEST_FILE, Refused, Skipped

LARGEST_SIDECAR = 100_000
SHORTENED_SIDECAR = 46  # Google Takeout cuts a sidecar's name at this length.
# Folders of these names hold previews or trash.
CLUTTER = re.compile(
    r"\.(?!\.?$)|(__MACOSX|@eaDir|@__thumb|\$?RECYCLE\.BIN|RECYCLE[RD]|[#@]recycle|[#@](recently-)?snapshot"
    r"|trash(es|box)?|(recycle |recycling )?bin|(recently )?deleted( items| photos| files| pictures)?"
    r"|papierkorb|corbeille|papelera|cestino|lixeira|prullenbak|thumbnails|.*\.lrdata)$",
    re.IGNORECASE,
)
_EDIT = re.compile(
    r"(.+?)[-_ ]\(?(?:edit|edited|bearbeitet|modifi.{1,2}|editado|editada|modificato|bewerkt)\)?(\(\d+\))?",
    re.IGNORECASE,
)
# Android marks an edit with "~2". So does Windows a shortened name, but that has no camera's time stamp.
_ANDROID_EDIT = re.compile(r"(\D*\d{8}[-_]?\d{6}.*?)~\d(\(\d+\))?")
_APPLE_EDIT = re.compile(r"(IMG_)E(\d+)|([0-9A-F-]{36})(?:_1_201_a)", re.IGNORECASE)
_APPLE_LIBRARY = re.compile(r"(.*\.(?:photos|photo|ap|migratedphoto)library)/(.*)", re.IGNORECASE)
_NO_PICTURE = re.compile(r"\.(json|aae|xmp|mov|mp4|txt)$", re.IGNORECASE)


class File(Protocol):
    @property
    def label(self) -> str: ...

    @property
    def size(self) -> int: ...

    @property
    def open(self) -> Callable[[], IO[bytes]]: ...


def reasons_to_leave(files: Sequence[File]) -> Iterator[tuple[int, Skipped | Refused]]:
    """Yields the place of each file that must not be added, with the reason."""
    paths = [file.label.replace("\\", "/") for file in files]
    trashed = {key for path, file in zip(paths, files, strict=True) if (key := _trashed_by(path, file))}
    shortened = tuple(key for key in trashed if len(key.rpartition("/")[2]) >= SHORTENED_SIDECAR - 1)
    libraries = {found[1] for path in paths if (found := _APPLE_LIBRARY.match(path))}
    put_away = {library: _put_away_in(Path(library)) for library in libraries}
    for place, path in enumerate(paths):
        if found := _APPLE_LIBRARY.match(path):
            if not re.match("originals/|masters/|resources/renders/", found[2], re.IGNORECASE):
                yield place, Skipped("is a preview")
            elif (gone := put_away[found[1]]) is None:
                yield place, Refused("is in a library that cannot be read; export the photos from it instead")
            elif Path(_original(path)).name in gone:
                yield place, Skipped("was deleted or hidden")
        if _original(path) in trashed or _stem(path) in trashed or _stem(path).startswith(shortened):
            yield place, Skipped("was deleted")


def edits(files: Sequence[File]) -> dict[int, list[int]]:
    """Maps the place of each original to those of the files that are named as its edits."""
    paths = [file.label.replace("\\", "/") for file in files]
    by_stem, by_name = defaultdict(list), defaultdict(list)
    for place, path in enumerate(paths):
        by_stem[_stem(path)].append(place)
        by_name[Path(path).name, files[place].size].append(place)
    found = defaultdict(list)
    for edit, path in enumerate(paths):
        named = by_stem[_original(path)] if _original(path) != _stem(path) else []
        named = [place for place in named if not _NO_PICTURE.search(paths[place])]
        # Of "lake.png" and "lake.jpg", which may be two photos, "lake-edited.jpg" is an edit of the second.
        alike = [place for place in named if Path(paths[place]).suffix.lower() == Path(path).suffix.lower()]
        for original in alike or named:
            # An album's folder holds the original once more, without its edit.
            for place in by_name[Path(paths[original]).name, files[original].size]:
                if place == original or _same_bytes(files[place], files[original]):
                    found[place].append(edit)
    return found


def _same_bytes(file: File, other: File) -> bool:
    with suppress(Exception), file.open() as first, other.open() as second:  # What cannot be read is no copy.
        return file.size <= LARGEST_FILE and first.read() == second.read()
    return False


def _stem(path: str) -> str:
    """An Apple library keeps an edit apart from its original, so there the folders are left out."""
    if found := _APPLE_LIBRARY.match(path):
        path = f"{found[1]}/{Path(path).name}"
    return re.sub(r"\.\w{2,4}$", "", path).lower()


def _original(path: str) -> str:
    """Returns the stem of the file that this one is an edit of, or else its own."""
    folder, slash, name = _stem(path).rpartition("/")
    found = _APPLE_EDIT.fullmatch(name) or _EDIT.fullmatch(name) or _ANDROID_EDIT.fullmatch(name)
    return folder + slash + ("".join(filter(None, found.groups())) if found else name)


def _trashed_by(path: str, file: File) -> str | None:
    """Returns the stem of the photo that this Google Takeout sidecar says is in the trash."""
    if path.lower().endswith(".json") and file.size <= LARGEST_SIDECAR:
        with suppress(Exception), file.open() as stream:  # Anything that cannot be read is no sidecar.
            if json.load(stream).get("trashed") is True:
                return re.sub(r"(?:\.\w{2,4})?(?:\.s[\w-]*|\.)?(\(\d+\))?\.json$", r"\1", path.lower())
    return None


def _put_away_in(library: Path) -> set[str] | None:
    """Apple Photos leaves a deleted or hidden photo where it is, and marks it in its database."""
    if not (file := library / "database" / "Photos.sqlite").is_file():
        return set()
    for table in ("ZASSET", "ZGENERICASSET"):
        with (
            suppress(sqlite3.Error),
            closing(sqlite3.connect(f"{file.absolute().as_uri()}?mode=ro", uri=True)) as db,
        ):
            rows = db.execute(f"SELECT ZFILENAME FROM {table} WHERE ZTRASHEDSTATE OR ZHIDDEN")
            return {_stem(name) for (name,) in rows if name}
    return None
