"""A library holds the family's own photos. Any thread may use it, and processes may share its folder.

A file is read here, decoded in a worker, and saved in one transaction. It is recognized again by its place
and date, by its bytes, or failing those by what it shows. Its pixels make its id.
"""

import hashlib
import os
import shutil
import tempfile
import threading
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, nullcontext, suppress
from pathlib import Path, PurePath
from typing import IO, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from host.photos.library import leftovers, naming, sources
from host.photos.library.index import Index, OwnPhoto, Prints
from host.photos.library.sources import Source
from host.photos.limits import DECODE_TIMEOUT_S, LARGEST_FILE, LONGEST_TITLE, PhotoError, Refused, Skipped
from host.photos.workers import Workers

__all__ = ["LARGEST_FILE", "LONGEST_TITLE", "Added", "Library", "OwnPhoto", "PhotoError"]

Outcome = Literal["added", "duplicate", "replaced", "skipped", "refused"]
LONGEST_LABEL = 255  # No system allows a longer name for a file.
WORKERS = min(os.cpu_count() or 1, 4)  # Each worker takes about 70 MB for an ordinary photo.
MOST_COMPARED = 8  # In a long burst every frame looks like every other, and each comparison takes a moment.
_IS_SAME_PICTURE = "host.photos.library.likeness:is_same_picture"


class Added(Struct, frozen=True):
    outcome: Outcome
    message: str
    photo: OwnPhoto | None = None  # Only an added file or a duplicate has a photo.
    was_removed: bool = False

    @property
    def is_taken(self) -> bool:
        """Tells whether the file's picture, or an edit of it, is here or was until somebody removed it."""
        return self.was_removed or self.outcome in ("added", "duplicate", "replaced")


class _Decoded(NamedTuple):
    label: str
    prints: Prints
    fingerprints: list[str]


class Library:
    """Every method raises PhotoError when the folder cannot be read or written."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.index = Index(folder)
        self._workers = Workers("Decoding", "host.photos.library.decoding", count=WORKERS, low_priority=True)
        self._one_at_a_time = threading.Lock()
        self._one_upload = threading.Lock()  # An upload is held whole in memory while it is decoded.

    def photos(self) -> list[OwnPhoto]:
        """Lists the photos in the order in which they were added."""
        return self.index.photos()

    def add(self, upload: IO[bytes], label: str, owner: str | None) -> Added:
        """`label` is what the file was called where it came from."""
        if len(label) > LONGEST_LABEL:
            label = label[: LONGEST_LABEL - 10] + label[-10:]
        # The original may say where it was taken, so it waits in a file that not even a kill leaves behind.
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(upload, copy)
            size = copy.tell()
            copy.seek(0)
            with self._one_upload:
                return self._save(self._decode(Source(label, lambda: copy, size), restore=True), owner, set())

    def add_all(
        self,
        paths: Iterable[Path],
        on_progress: Callable[[int, int, Added], None] = lambda done, total, added: None,
        *,
        restore: bool = True,
    ) -> list[Added]:
        """Adds files, folders and zips. Without `restore`, a photo that was once removed stays out."""
        results: dict[int, Added] = {}
        new: set[str] = set()
        with ExitStack() as stack:
            found = sources.find(paths, stack, avoiding=self._folder)
            pool = ThreadPoolExecutor(WORKERS + 1)  # The extra thread reads ahead.
            stack.callback(pool.shutdown, wait=False, cancel_futures=True)
            # Photos are saved in order, so that names do not depend on a race. Few wait, to bound memory.
            waiting: deque[tuple[int, Future[Added | _Decoded]]] = deque()

            def finish(place: int, added: Added) -> None:
                results[place] = added
                on_progress(len(results), len(found), added)

            def save_until(left: int) -> None:
                while len(waiting) > left:
                    place, decoded = waiting.popleft()
                    finish(place, self._save(decoded.result(), None, new))

            # An original waits to see what became of its edits, whose names are longer than its own.
            edits = leftovers.edits(found)
            originals = sorted(edits, key=lambda place: -len(PurePath(found[place].label).stem))
            for place in [*(place for place in range(len(found)) if place not in edits), *originals]:
                if any(edit not in results for edit in edits.get(place, ())):
                    save_until(0)
                taken = (edit for edit in edits.get(place, ()) if edit in results and results[edit].is_taken)
                if (edit := next(taken, None)) is not None:
                    name = naming.printable(PurePath(found[edit].label).name)
                    finish(place, _result("replaced", found[place].label, f"gave way to its edit, {name}"))
                else:
                    waiting.append((place, pool.submit(self._decode, found[place], restore)))
                    save_until(4 * WORKERS)
            save_until(0)
        self._workers.rest()
        return [results[place] for place in sorted(results)]

    def retitle(self, photo_id: str, title: str) -> None:
        """The name follows the title. An empty title brings back a name from what is known of the photo."""
        self.index.retitle(photo_id, naming.checked(title))

    def remove(self, photo_id: str) -> None:
        """Overwrites the pictures and the title. Removing twice is no error."""
        self.index.remove(photo_id)

    def close(self) -> None:
        self._workers.close()
        self.index.close()

    def _decode(self, source: Source, restore: bool) -> Added | _Decoded:
        fingerprints = [_digest(os.fsencode(source.stamp))] if source.stamp else []
        try:
            if fingerprints and (known := self._known(source.label, fingerprints, restore)):
                return known
            data = source.read()
            fingerprints.append(_digest(data))
            if known := self._known(source.label, fingerprints, restore):
                return known
            return _Decoded(source.label, self._develop(data), fingerprints)
        except Skipped as reason:
            return _result("skipped", source.label, reason)
        except Refused as reason:
            return _result("refused", source.label, reason)

    def _known(self, label: str, fingerprints: list[str], restore: bool) -> Added | None:
        """Looks a photo up by the last fingerprint, and learns the others."""
        if not (photo_id := self.index.recognize(fingerprints[-1])):
            return None
        if photo := self.index.photo(photo_id):
            self.index.remember(photo_id, fingerprints[:-1])
            return _result("duplicate", label, "is already here", photo)
        return (
            None if restore else replace(_result("skipped", label, "was removed earlier"), was_removed=True)
        )

    def _develop(self, data: bytes) -> Prints:
        try:
            # Only JPEG is decoded reduced; several panoramas at once would fill a small computer's memory.
            with nullcontext() if data.startswith(sources.JPEG) else self._one_at_a_time:
                prints: Prints | str = self._workers.call("render", data, timeout=DECODE_TIMEOUT_S)
        except PhotoError as error:
            raise Refused("could not be opened: the decoder crashed or took too long") from error
        if isinstance(prints, str):
            raise Refused(prints)
        return prints

    def _save(self, decoded: Added | _Decoded, owner: str | None, new_ids: set[str]) -> Added:
        """A larger copy replaces a smaller one only if that is in `new_ids`, from the same batch."""
        if isinstance(decoded, Added):
            return decoded
        label, prints, fingerprints = decoded
        digest = _digest(prints.full)  # This fingerprint recognizes the photo's own export.
        if twin := self._twin(prints, digest):
            if twin.id in new_ids and prints.width > twin.width:
                self.index.replace_prints(twin.id, prints)
            self.index.remember(twin.id, [*fingerprints, digest])
            return _result("duplicate", label, "is already here", twin)
        title = naming.title_from(label)
        photo, new = self.index.insert(_id(digest), prints, title, owner, [*fingerprints, digest])
        if new:
            new_ids.add(photo.id)
            return _result("added", label, "was added", photo)
        return _result("duplicate", label, "is already here", photo)

    def _twin(self, prints: Prints, digest: str) -> OwnPhoto | None:
        """Returns the photo that is the same picture, whatever its size or compression."""
        if exact := self.index.photo(self.index.recognize(digest) or _id(digest)):
            return exact
        for photo in self.index.lookalikes(prints)[:MOST_COMPARED]:
            with suppress(PhotoError):  # A second copy is better than a photo left out.
                pair = (prints.full, self.index.picture(photo.id, "full"))
                if self._workers.call(_IS_SAME_PICTURE, *pair, timeout=DECODE_TIMEOUT_S):
                    return photo
        return None


def _id(digest: str) -> str:
    return f"own-{digest[:16]}"


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def _result(outcome: Outcome, label: str, what: object, photo: OwnPhoto | None = None) -> Added:
    return Added(outcome, f"{naming.printable(label).strip() or 'The file'} {what}.", photo)
