"""The speech models: which there are, where they are kept, and installing one whole or not at all."""

import hashlib
import os
import shutil
import sys
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

import platformdirs
from msgspec import Struct
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

from speech.errors import SpeechError
from speech.recognition.engines import whisper
from speech.worker import Worker


class File(Struct, frozen=True):
    name: str
    sha256: str
    urls: tuple[str, ...]  # tried in order


class Model(Struct, frozen=True, kw_only=True):
    name: str
    part: Literal["voice", "ear"]
    purpose: str
    megabytes: int
    license: str
    folder: str
    files: tuple[File, ...]  # a zip holds the folder; any other file goes into it
    contents: tuple[str, ...]  # what a complete folder holds


class DownloadInterrupted(SpeechError):
    """The cause may pass, as a missing connection does, so a later try is worthwhile."""


def _on_hugging_face(repository: str, revision: str, file: str) -> tuple[str, ...]:
    """A file on the main branch can change, but some caches serve no other, so it is the second choice."""
    return tuple(f"https://huggingface.co/{repository}/resolve/{at}/{file}" for at in (revision, "main"))


def _voice(name: str, purpose: str, model_sha256: str, config_sha256: str) -> Model:
    stem = f"en_US-{name}-medium"
    hashes = {f"{stem}.onnx": model_sha256, f"{stem}.onnx.json": config_sha256}
    return Model(
        name=name,
        part="voice",
        purpose=purpose,
        megabytes=64,
        license="Public domain",
        folder=stem,
        files=tuple(
            File(file, sha256, _on_hugging_face(*_PIPER_VOICES, f"en/en_US/{name}/medium/{file}"))
            for file, sha256 in hashes.items()
        ),
        contents=tuple(hashes),
    )


_VOSK = "vosk-model-small-en-us-0.15"
_VOSK_MIRROR = ("rhasspy/vosk-models", "e7ac2109d134b5f2404ba95389b2fb51916d4cab")
_WHISPER = ("openai/whisper-base.en", "911407f4214e0e1d82085af863093ec0b66f9cd6")
_PIPER_VOICES = ("rhasspy/piper-voices", "787e2bde51f316fdd6727dbe37b765f37c766413")
CATALOG = (
    Model(
        name="vosk",
        part="ear",
        purpose="Hearing: Vosk's small American English model",
        megabytes=41,
        license="Apache-2.0",
        folder=_VOSK,
        files=(
            File(
                f"{_VOSK}.zip",
                "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498",
                (
                    f"https://alphacephei.com/vosk/models/{_VOSK}.zip",
                    *_on_hugging_face(*_VOSK_MIRROR, f"en/{_VOSK}.zip"),
                ),
            ),
        ),
        contents=("am/final.mdl", "graph/Gr.fst"),
    ),
    Model(
        name="whisper",
        part="ear",
        purpose="Hearing: OpenAI's Whisper, base.en",
        megabytes=293,
        license="Apache-2.0",
        folder="whisper-base.en-int8",
        files=tuple(
            File(name, sha256, _on_hugging_face(*_WHISPER, name))
            for name, sha256 in (
                ("model.safetensors", "d4dd5542fd6a1d35639e21384238f3bfe6c557c849d392b5905d33ee29e71db5"),
                ("tokenizer.json", "5eb60cec1e77aeeb6869a2bb5a8e01a84c3fe5d072d75369343021fe6f5310d0"),
            )
        ),
        contents=whisper.FILES,
    ),
    _voice(
        "ljspeech",
        "Voice: a woman's, for Piper (the default)",
        "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
        "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
    ),
    _voice(
        "john",
        "Voice: a man's, for Piper",
        "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988",
        "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a",
    ),
)
VOICES = ("ljspeech", "john")  # in order of preference


def find(name: str) -> Path | None:
    """The folder of an installed model."""
    model = _entry(name)
    places = _own_places() + (_vosk_places() if name == "vosk" else [])
    folders = (place / model.folder for place in places)
    return next((folder for folder in folders if _is_complete(model, folder)), None)


def named_vosk_model() -> Path | None:
    """A Vosk model of the user's own choosing, which takes the place of the catalog's."""
    named = os.environ.get("PARTYHOST_VOSK_MODEL")
    return Path(named).expanduser() if named else None


def can_use_whisper() -> bool:
    return all(map(find_spec, ("onnxruntime", "onnx", "safetensors")))


def install(
    name_or_zip: str, *, offline: bool, on_progress: Callable[[Model, int], None] = lambda *_: None
) -> Path:
    """Install a model by its name in the catalog, or from a copy of its zip. Returns its folder.

    `on_progress` is told how many bytes of the model have arrived.
    """
    is_zip = name_or_zip.lower().endswith(".zip")
    archive = Path(name_or_zip).expanduser() if is_zip else None
    model = _identify(archive) if archive else _entry(name_or_zip)
    if not archive and (found := find(model.name)):
        return found
    if model.name == "whisper" and not can_use_whisper():
        raise SpeechError("The whisper model needs its libraries first: install partyhost[whisper].")
    if not archive and offline:
        raise SpeechError(f"The {model.name} model is not installed, and cannot be downloaded offline.")
    target = _own_places()[0] / model.folder
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        files = [archive] if archive else _download(model, target.parent, on_progress)
        # The model is put together beside its target, so that the last step is a rename.
        scratch = target.with_name(f".staging-{model.folder}")
        shutil.rmtree(scratch, ignore_errors=True)
        try:
            staged = _stage(model, files, scratch)
            shutil.rmtree(target, ignore_errors=True)
            staged.rename(target)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
        if not archive:
            for file in files:
                file.unlink(missing_ok=True)
    except OSError as error:
        raise SpeechError(f"The model could not be saved in {target.parent} ({error.strerror}).") from error
    return target


def missing(*, voice: str | None, engine: str | None) -> list[Model]:
    """What these choices need and lack. The voice comes first, since it is small and everyone notices it."""
    needed = []
    if find_spec("piper"):
        if voice in VOICES:
            needed.append(voice)
        elif voice in (None, "piper") and not any(map(find, VOICES)):
            needed.append(VOICES[0])
    if engine in (None, "vosk") and not named_vosk_model():
        needed.append("vosk")
    if engine in (None, "whisper") and can_use_whisper():
        needed.append("whisper")
    return [_entry(name) for name in needed if not find(name)]


def fetch_missing(*, voice: str | None, engine: str | None, offline: bool) -> list[str]:
    """Install what these choices need. Returns a sentence for each model that could not be had."""
    problems = []
    for model in missing(voice=voice, engine=engine):
        try:
            with progress_bar() as on_progress:
                install(model.name, offline=offline, on_progress=on_progress)
        except SpeechError as error:
            problems.append(str(error))
    return problems


@contextmanager
def progress_bar() -> Iterator[Callable[[Model, int], None]]:
    """A bar on stderr for one model, which appears with its first bytes."""
    columns = ("{task.description}", BarColumn(), DownloadColumn(), TimeRemainingColumn())
    bar = Progress(*columns, console=Console(stderr=True), redirect_stdout=sys.stdout.isatty())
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


def _entry(name: str) -> Model:
    for model in CATALOG:
        if model.name == name:
            return model
    names = ", ".join(model.name for model in CATALOG)
    raise SpeechError(f"There is no model called {name!r}: choose from {names}.")


def _identify(archive: Path) -> Model:
    try:
        with archive.open("rb") as file:
            sha256 = hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise SpeechError(f"{archive} could not be read ({error.strerror}).") from error
    for model in CATALOG:
        if model.files[0].sha256 == sha256:
            return model
    raise SpeechError(
        f"{archive} is not an intact copy of {_VOSK}.zip; to use another Vosk model, "
        "unpack it and name its folder in PARTYHOST_VOSK_MODEL."
    )


def _download(model: Model, folder: Path, on_progress: Callable[[Model, int], None]) -> list[Path]:
    """What has arrived stays in the folder until the model is whole, so that a later run can go on."""
    # Its libraries are slow to import, and most runs need none of them.
    from speech.models.download import DownloadError, download

    paths: list[Path] = []

    def on_size(size: int) -> None:
        on_progress(model, size + sum(path.stat().st_size for path in paths))

    for file in model.files:
        path = folder / f".partial-{model.name}-{file.name}"
        try:
            download(file.urls, file.sha256, path, on_size)
        except DownloadError as error:
            raise (DownloadInterrupted if error.passing else SpeechError)(
                f"The {model.name} model could not be downloaded ({error}); "
                f"try again with `partyhost models install {model.name}`."
            ) from error
        paths.append(path)
    return paths


def _stage(model: Model, paths: list[Path], scratch: Path) -> Path:
    staged = scratch / model.folder
    staged.mkdir(parents=True)
    for file, path in zip(model.files, paths, strict=True):
        if file.name.endswith(".zip"):
            with zipfile.ZipFile(path) as packed:
                packed.extractall(scratch)
        else:
            path.rename(staged / file.name)
    if model.name == "whisper":
        # In a worker, so that the memory that it takes is given back before the party starts.
        with closing(
            Worker("Converting Whisper", "speech.recognition.engines.whisper.convert:convert", staged)
        ) as converter:
            converter.start()
    if not _is_complete(model, staged):
        raise SpeechError(f"The {model.name} model came without some of its files, so it was not installed.")
    return staged


def _is_complete(model: Model, folder: Path) -> bool:
    return all(os.access(folder / part, os.R_OK) for part in model.contents)


def _own_places() -> list[Path]:
    """Where to look; new models go into the first."""
    if named := os.environ.get("PARTYHOST_MODELS_DIR"):
        return [Path(named).expanduser()]
    cache = platformdirs.user_cache_path("partyhost", appauthor=False) / "models"
    root = Path(__file__).resolve().parents[2]
    in_checkout = (root / "pyproject.toml").is_file() and (root / "models").is_dir()
    return [root / "models", cache] if in_checkout else [cache]


def _vosk_places() -> list[Path]:
    named = os.environ.get("VOSK_MODEL_PATH")
    usual = [Path.home() / ".cache/vosk", Path.home() / "AppData/Local/vosk", Path("/usr/share/vosk")]
    return [Path(named), *usual] if named else usual
