"""The speech models are listed, found and installed here."""

from speech.models.catalog import CATALOG, KOKORO, VOICES, Model
from speech.models.installer import DownloadInterrupted, fetch_missing, install, progress_bar
from speech.models.locations import can_use_whisper, find, missing, named_vosk_model

__all__ = [
    "CATALOG",
    "KOKORO",
    "VOICES",
    "DownloadInterrupted",
    "Model",
    "can_use_whisper",
    "fetch_missing",
    "find",
    "install",
    "missing",
    "named_vosk_model",
    "progress_bar",
]
