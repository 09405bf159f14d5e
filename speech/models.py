"""The speech models: which there are, where they are kept, and installing one whole or not at all."""

import hashlib
import os
import shutil
import tempfile
import zipfile
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path

import platformdirs
from msgspec import Struct

from speech import whisper
from speech.errors import SpeechError
from speech.worker import Worker


class File(Struct, frozen=True):
    name: str
    sha256: str
    urls: tuple[str, ...]  # tried in order


class Model(Struct, frozen=True, kw_only=True):
    name: str
    purpose: str
    megabytes: int
    license: str
    folder: str
    files: tuple[File, ...]  # a zip holds the folder; any other file goes into it
    contents: tuple[str, ...]  # what a complete folder holds


def _voice(name: str, purpose: str, model_sha256: str, config_sha256: str) -> Model:
    stem = f"en_US-{name}-medium"
    base = f"https://huggingface.co/rhasspy/piper-voices/resolve/main/en/en_US/{name}/medium"
    hashes = {f"{stem}.onnx": model_sha256, f"{stem}.onnx.json": config_sha256}
    return Model(
        name=name,
        purpose=purpose,
        megabytes=64,
        license="Public domain",
        folder=stem,
        files=tuple(File(file, sha256, (f"{base}/{file}",)) for file, sha256 in hashes.items()),
        contents=tuple(hashes),
    )


_VOSK = "vosk-model-small-en-us-0.15"
_WHISPER = "https://huggingface.co/openai/whisper-base.en/resolve/main"
CATALOG = (
    Model(
        name="vosk",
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
                    f"https://huggingface.co/rhasspy/vosk-models/resolve/main/en/{_VOSK}.zip",
                ),
            ),
        ),
        contents=("am/final.mdl", "graph/Gr.fst"),
    ),
    Model(
        name="whisper",
        purpose="Hearing: OpenAI's Whisper, base.en",
        megabytes=293,
        license="Apache-2.0",
        folder="whisper-base.en-int8",
        files=tuple(
            File(name, sha256, (f"{_WHISPER}/{name}",))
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


def install(name_or_zip: str, *, offline: bool) -> Path:
    """Install a model by its name in the catalog, or from a copy of its zip. Returns its folder."""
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
        # Beside the target, so that the last step is a rename.
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".partial-") as scratch:
            staged = _stage(model, archive, Path(scratch))
            shutil.rmtree(target, ignore_errors=True)
            staged.rename(target)
    except OSError as error:
        raise SpeechError(f"The model could not be saved in {target.parent} ({error.strerror}).") from error
    return target


def fetch_missing(*, voice: str | None, engine: str | None, offline: bool) -> list[str]:
    """Install what these choices need. Returns a sentence for each model that could not be had."""
    needed = []
    if engine in (None, "vosk") and not named_vosk_model():
        needed.append("vosk")
    if engine in (None, "whisper") and can_use_whisper():
        needed.append("whisper")
    if find_spec("piper"):
        if voice in VOICES:
            needed.append(voice)
        elif voice in (None, "piper") and not any(map(find, VOICES)):
            needed.append(VOICES[0])
    problems = []
    for name in needed:
        try:
            install(name, offline=offline)
        except SpeechError as error:
            problems.append(str(error))
    return problems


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


def _stage(model: Model, archive: Path | None, scratch: Path) -> Path:
    from speech.download import download  # its libraries are slow to import, and most runs need none

    staged = scratch / model.folder
    staged.mkdir()
    for file in model.files:
        path = archive or download(model.name, file.urls, file.sha256, scratch / file.name)
        if file.name.endswith(".zip"):
            with zipfile.ZipFile(path) as packed:
                packed.extractall(scratch)
        else:
            path.rename(staged / file.name)
    if model.name == "whisper":
        # In a worker, so that the memory that it takes is given back before the party starts.
        with closing(Worker("Converting Whisper", "speech.whisper.convert:convert", staged)) as converter:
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
    root = Path(__file__).resolve().parent.parent
    in_checkout = (root / "pyproject.toml").is_file() and (root / "models").is_dir()
    return [root / "models", cache] if in_checkout else [cache]


def _vosk_places() -> list[Path]:
    named = os.environ.get("VOSK_MODEL_PATH")
    usual = [Path.home() / ".cache/vosk", Path.home() / "AppData/Local/vosk", Path("/usr/share/vosk")]
    return [Path(named), *usual] if named else usual
