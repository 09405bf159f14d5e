"""A lineup is the engines that listen together. The installed models decide which lineups there are."""

from functools import partial
from itertools import combinations
from pathlib import Path

from msgspec.structs import replace

from speech import models
from speech.errors import SpeechError
from speech.recognition.engines import ENGINES, POCKETSPHINX, VOSK, WHISPER, Engine

Lineup = tuple[Engine, ...]
GET_WHISPER = "install partyhost[whisper] and run `partyhost models install whisper`"


def lineups(choice: str | None, vosk_model: Path | None) -> list[Lineup]:
    """The best comes first. An engine that was chosen by name has no fallback."""
    if choice not in (None, *(names := [engine.name for engine in ENGINES])):
        raise SpeechError(f"There is no engine called {choice!r}: choose from {', '.join(names)}.")
    finders = {VOSK: partial(_vosk_model, named=vosk_model), WHISPER: partial(_whisper_model)}
    found = [
        replace(engine, model=model, must_be_quick=choice is None)
        for engine, find in finders.items()
        if choice in (None, engine.name) and (model := find(choice))
    ]
    best = [lineup for size in range(len(found), 0, -1) for lineup in combinations(found, size)]
    return best if choice and best else [*best, (POCKETSPHINX,)]


def _whisper_model(choice: str | None) -> Path | None:
    folder = models.find("whisper") if models.can_use_whisper() else None
    if choice and not folder:
        raise SpeechError(f"Whisper is not installed: {GET_WHISPER}.")
    return folder


def _vosk_model(choice: str | None, named: Path | None) -> Path | None:
    folder = named or models.named_vosk_model() or models.find("vosk")
    if choice and not folder:
        raise SpeechError("The Vosk model is not installed: run `partyhost models install vosk`.")
    # The large models have HCLG.fst instead, and ignore any grammar.
    if folder and not any((folder / graph).is_file() for graph in ("graph/Gr.fst", "Gr.fst")):
        raise SpeechError(f"{folder} is not a Vosk model that takes a grammar: use one of the small models.")
    return folder
