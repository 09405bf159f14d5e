"""Moves and chatter are spoken into each engine, as files, at the moments of a game that they belong to."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile

from host.app.hearing import Hearing
from host.app.staged_round import Ask, hear_in_round, table_at
from speech.audio.samples import RATE
from speech.errors import SpeechError
from speech.recognition.ear import Ear
from speech.recognition.engines import ENGINES
from speech.synthesis.voice import Voice

PLAYERS = ["Maria", "Tom", "Grandpa", "Priya", "Lucy"]
NUMBERS = ["one", "two", "three", "four", "five"]
CHATTER = [
    *("Is there any more cake?", "Tom, feet off the couch.", "I only had two.", "That one is so funny."),
    *("Lucy always does that.", "It's almost four o'clock.", "Look at his sweater!", "Did you lock the car?"),
    *("Where is Grandpa going?", "We have three more in the fridge."),
]
NOISE = 0.004  # This hiss is some 30 decibels under the speech.


class Trial(NamedTuple):
    ask: Ask
    text: str
    meaning: dict[str, object] | None


def trials() -> Iterator[Trial]:
    for answer, (number, name) in enumerate(zip(NUMBERS, PLAYERS, strict=True), 1):
        yield Trial("favorite", number, {"answer": answer})
        yield Trial("favorite", f"My favorite is number {number}", {"answer": answer})
        yield Trial("author", name, {"player": name})
        yield Trial("author", f"Number {number} is {name}", {"answer": answer, "player": name})
    yield from (Trial("yes-no", "Yes", {"yes": True}), Trial("yes-no", "No", {"yes": False}))
    for text in CHATTER:
        yield from (Trial("favorite", text, None), Trial("author", text, None))


def figures(engine: str | None, voice_name: str | None) -> Iterator[str]:
    """Yields a line for each engine, or for the one that was named."""
    with tempfile.TemporaryDirectory() as folder, closing(Voice(voice_name)) as voice:
        yield voice.description
        files = {trial.text: Path(folder, f"{number}.wav") for number, trial in enumerate(trials())}
        for text, file in files.items():
            sound = np.pad(voice.render(text).result() / 2, RATE)
            soundfile.write(file, sound + np.random.default_rng(0).normal(0, NOISE, len(sound)), RATE)
        for one in ENGINES:
            if engine in (None, one.name):
                try:
                    with closing(Ear(one.name)) as ear:
                        yield f"{one.label}: {_summary(Hearing(ear), files)}"
                except SpeechError as error:
                    yield f"{one.label}: {error}"


def _summary(hearing: Hearing, files: dict[str, Path]) -> str:
    hosts = {ask: table_at(ask, PLAYERS, len(NUMBERS)).host for ask in {trial.ask for trial in trials()}}
    moves, chatter = Counter[object](), Counter[object]()
    for ask, text, meaning in trials():
        heard = hear_in_round(hosts[ask], files[text], hearing)
        if meaning:
            moves[heard["verdict"], heard["meaning"] == meaning] += 1
        else:
            chatter[heard["verdict"]] += 1
    asked = moves["confirm", True]
    return (
        f"understood {moves['act', True] + asked} of {moves.total()} moves ({asked} after asking), "
        f"and made {moves['act', False]} wrong. Of {chatter.total()} pieces of chatter, it acted on "
        f"{chatter['act']} and asked about {chatter['confirm']}."
    )
