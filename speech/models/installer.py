"""A model is installed whole or not at all, from the internet or from a copy of its zip."""

import hashlib
import shutil
import sys
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from speech.errors import SpeechError
from speech.models import catalog, locations
from speech.models.catalog import Model
from speech.models.locked_files import when_unlocked
from speech.worker import Worker

# These multiply the size in the catalog, which is rounded. Vosk's zip unpacks to less than twice its size.
MOST_DOWNLOADED, MOST_UNPACKED = 1.25, 5


class DownloadInterrupted(SpeechError):
    """The cause may pass, as a missing connection does, so a later try is worthwhile."""


def install(
    name_or_zip: str, *, offline: bool, on_progress: Callable[[Model, int], None] = lambda *_: None
) -> Path:
    """The model's folder is returned, and `on_progress` is told how many bytes have arrived."""
    is_zip = name_or_zip.lower().endswith(".zip")
    archive = Path(name_or_zip).expanduser() if is_zip else None
    model = _identify(archive) if archive else catalog.entry(name_or_zip)
    if not archive and (found := locations.find(model.name)):
        return found
    if model.name == "whisper" and not locations.can_use_whisper():
        raise SpeechError("The whisper model needs its libraries first: install partyhost[whisper].")
    if not archive and offline:
        raise SpeechError(f"The {model.name} model is not installed, and cannot be downloaded offline.")
    target = locations.own_places()[0] / model.folder
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        files = [archive] if archive else _download(model, target.parent, on_progress)
        # The model is put together beside its target, so that the last step is a rename.
        scratch = target.with_name(f".staging-{model.folder}")
        shutil.rmtree(scratch, ignore_errors=True)
        try:
            staged = _stage(model, files, scratch)
            if target.exists():
                when_unlocked(shutil.rmtree, target)
            when_unlocked(staged.rename, target)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
        if not archive:
            for file in files:
                with suppress(PermissionError):  # The model is in place, whatever becomes of its zip.
                    when_unlocked(file.unlink, missing_ok=True)
    except OSError as error:
        raise SpeechError(f"The model could not be saved in {target.parent} ({error.strerror}).") from error
    return target


def fetch_missing(*, voice: str | None, engine: str | None, offline: bool) -> list[str]:
    """A sentence is returned for each needed model that could not be had."""
    problems = []
    for model in locations.missing(voice=voice, engine=engine):
        try:
            with progress_bar() as on_progress:
                install(model.name, offline=offline, on_progress=on_progress)
        except SpeechError as error:
            problems.append(str(error))
    return problems


@contextmanager
def progress_bar() -> Iterator[Callable[[Model, int], None]]:
    """The bar appears on stderr with the model's first bytes."""
    # The recognizer's worker imports this package too, and should not pay for Rich.
    from rich.console import Console
    from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

    columns = ("{task.description}", BarColumn(), DownloadColumn(), TimeRemainingColumn())
    # Under the bar, every `print` goes through this console. It must not wrap a link, nor ask for the size
    # of a Windows console that is holding a selection.
    console = Console(stderr=True, soft_wrap=True)
    console.size = console.size
    bar = Progress(*columns, console=console, redirect_stdout=sys.stdout.isatty())
    task = bar.add_task("")

    def show(model: Model, size: int) -> None:
        total = max(size, model.megabytes * 1_000_000)
        bar.update(task, description=f"Downloading {model.name}", completed=size, total=total)
        bar.start()

    try:
        yield show
        bar.update(task, total=bar.tasks[0].completed)
    finally:
        if bar.live.is_started:
            bar.stop()


def _identify(archive: Path) -> Model:
    try:
        with archive.open("rb") as file:
            sha256 = hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise SpeechError(f"{archive} could not be read ({error.strerror}).") from error
    for model in catalog.CATALOG:
        if model.files[0].sha256 == sha256:
            return model
    raise SpeechError(
        f"{archive} is not an intact copy of {catalog.VOSK_FOLDER}.zip; to use another Vosk model, "
        "unpack it and name its folder in PARTYHOST_VOSK_MODEL."
    )


def _download(model: Model, folder: Path, on_progress: Callable[[Model, int], None]) -> list[Path]:
    """What has arrived stays in the folder until the model is whole, so that a later run can go on."""
    # Its libraries are slow to import, and most runs need none of them.
    from speech.models.download import DownloadError, download

    paths: list[Path] = []
    arrived, most = 0, int(MOST_DOWNLOADED * model.megabytes * 1e6)

    def on_size(size: int) -> None:
        on_progress(model, arrived + size)

    for file in model.files:
        path = folder / f".partial-{model.name}-{file.name}"
        try:
            download(file.urls, file.sha256, most - arrived, path, on_size)
        except DownloadError as error:
            raise (DownloadInterrupted if error.passing else SpeechError)(
                f"The {model.name} model could not be downloaded ({error}); "
                f"try again with `partyhost models install {model.name}`."
            ) from error
        paths.append(path)
        arrived += path.stat().st_size
    return paths


def _stage(model: Model, paths: list[Path], scratch: Path) -> Path:
    staged = scratch / model.folder
    staged.mkdir(parents=True)
    for file, path in zip(model.files, paths, strict=True):
        if file.name.endswith(".zip"):
            with zipfile.ZipFile(path) as packed:
                # No member is unpacked beyond the size that it states.
                if sum(one.file_size for one in packed.infolist()) > MOST_UNPACKED * model.megabytes * 1e6:
                    raise SpeechError(
                        f"The {model.name} zip unpacks to more than the model's size, so it was refused."
                    )
                packed.extractall(scratch)
        else:
            when_unlocked(path.rename, staged / file.name)
    if model.name == "whisper":
        # A worker gives back the memory that converting takes before the party starts.
        with closing(
            Worker("Converting Whisper", "speech.models.whisper_conversion:convert", staged)
        ) as converter:
            converter.start()
    if not locations.is_complete(model, staged):
        raise SpeechError(f"The {model.name} model came without some of its files, so it was not installed.")
    return staged
