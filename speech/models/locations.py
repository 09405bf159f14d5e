"""Says where models are kept on this machine, which are there, and which are still wanted."""

import os
from importlib.util import find_spec
from pathlib import Path

import platformdirs

from speech.models.catalog import KOKORO, VOICES, Model, entry


def find(name: str) -> Path | None:
    model = entry(name)
    places = own_places() + (_vosk_places() if name == "vosk" else [])
    folders = (place / model.folder for place in places)
    return next((folder for folder in folders if is_complete(model, folder)), None)


def named_vosk_model() -> Path | None:
    """A Vosk model of the user's own choosing takes the place of the catalog's."""
    named = os.environ.get("PARTYHOST_VOSK_MODEL")
    return Path(named).expanduser() if named else None


def can_use_whisper() -> bool:
    return all(map(find_spec, ("onnxruntime", "onnx", "safetensors", "tokenizers")))


def missing(*, voice: str | None, engine: str | None) -> list[Model]:
    """The voice comes first, since it is small and everyone notices it."""
    needed = []
    if find_spec("piper"):
        if voice and voice in (*VOICES, KOKORO):
            needed.append(voice)
        elif voice in (None, "piper") and not any(map(find, VOICES)):
            needed.append(VOICES[0])
    if engine in (None, "vosk") and not named_vosk_model():
        needed.append("vosk")
    if engine in (None, "whisper") and can_use_whisper():
        needed += ["whisper", "minilm"]
    return [entry(name) for name in needed if not find(name)]


def is_complete(model: Model, folder: Path) -> bool:
    return all(os.access(folder / part, os.R_OK) for part in model.contents)


def own_places() -> list[Path]:
    """New models go into the first of these folders."""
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
