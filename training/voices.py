"""Synthetic people say real talk and requests once. The takes are kept, to be mixed into many scenes."""

import pickle
import re
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from speech.audio.samples import HEARING_RATE, Samples, resample
from tests.audio import RATE, synthesize
from training import corpus, tables
from training.corpus import Part
from training.kokoro import Kokoro
from training.requests import Request, request

TABLES = {
    "decision": [*range(45), *range(tables.FIRST_BRIEF_TABLE, tables.FIRST_BRIEF_TABLE + 12)],
    "test": range(tables.FIRST_TEST_TABLE, tables.FIRST_TEST_TABLE + 10),
}
REQUESTS_A_TABLE = {"decision": 18, "test": 4}
TALKS_A_TABLE = {"decision": 3, "test": 3}
TURNS, LONGEST_TURN = 6, 18
OTHER_VOICES = ("john", "ljspeech", "john", "ljspeech", "flite:awb", "flite:rms", "flite:slt", "flite:kal16")
KOKORO_SHARE = 0.33


class Person(NamedTuple):
    voice: str
    blend: dict[str, float]
    speed: float
    pitch: float


class Take(NamedTuple):
    text: str
    sound: Samples
    person: int  # Two takes of one conversation have the same number if one person said both.


class Takes(NamedTuple):
    table: int
    requests: list[tuple[Request, Take]]
    talks: list[list[Take]]


_kokoro, _conversations = cache(Kokoro), cache(corpus.conversations)


def _person(kokoro: Kokoro, part: Part, chance: Random) -> Person:
    """The test's people are blended from voices that no other part has."""
    pitch, speed = chance.choice([0.92, 0.96, 1, 1, 1, 1.05, 1.12, 1.25]), chance.uniform(0.85, 1.15)
    if part != "test" and chance.random() > KOKORO_SHARE:
        return Person(chance.choice(OTHER_VOICES), {}, 1, min(pitch, 1.15))
    own = [name for at, name in enumerate(kokoro.voices) if (at % 4 == 0) == (part == "test")]
    voice, other = chance.sample(own, 2)
    return Person(voice, {other: chance.uniform(0, 0.4)}, speed / pitch**0.8, pitch)


def _say(kokoro: Kokoro, text: str, person: Person, chance: Random, hesitates: float) -> Samples:
    """Some people stop to think in mid-sentence, where a cut can make a scrap that sounds like a move."""
    words, pieces = text.split(), []
    at = chance.randrange(1, len(words)) if words[1:] and chance.random() < hesitates else 0
    for piece in [" ".join(words[:at]).rstrip(",") + ",", " ".join(words[at:])][not at :]:
        speak = partial(kokoro, blend=person.blend, speed=person.speed) if person.blend else synthesize
        sound = resample(speak(piece, person.voice), RATE * person.pitch, HEARING_RATE)
        loud = np.flatnonzero(np.abs(sound) > np.abs(sound).max() / 40)
        pieces += [np.zeros(int(chance.uniform(0.1, 0.6) * HEARING_RATE), "f4"), sound[loud[0] : loud[-1]]]
    return np.concatenate(pieces[1:])


def sayable(line: str) -> bool:
    return bool(re.search("[a-zA-Z]{2}", line)) and len(line.split()) <= LONGEST_TURN and line.isascii()


def with_a_name(line: str, names: list[str], chance: Random) -> str:
    """The corpora's people have other names, and a player's own are the ones that sound like moves."""
    name = chance.choice(names)
    return chance.choice([f"{name}, {line}", f"{line.rstrip('.?!')}, {name}", *[line] * 18])


def _record(number: int, part: Part, talk: Path, kokoro_folder: Path) -> Takes:
    kokoro, chance = _kokoro(kokoro_folder), Random(number)
    app = tables.table_at(number).app
    takes, names = Takes(number, [], []), [person.name for person in app.host.party.people]
    for _ in range(REQUESTS_A_TABLE[part]):
        one = request(app, part, chance, is_brief=tables.is_brief(number))
        sound = _say(kokoro, one.text, _person(kokoro, part, chance), chance, 0.05)
        takes.requests.append((one, Take(one.text, sound, -1)))
    for run in chance.sample(
        _conversations(talk, part), 1 if tables.is_brief(number) else TALKS_A_TABLE[part]
    ):
        people, turns = [_person(kokoro, part, chance) for _ in range(3)], []
        for line in [line.replace("--", ",") for line in run if sayable(line)][:TURNS]:
            who = chance.choice([n for n in range(3) if not turns or n != turns[-1].person])
            line = with_a_name(line, names, chance)
            turns.append(Take(line, _say(kokoro, line, people[who], chance, 0.25), who))
        takes.talks.append(turns)
    return takes


def _kept(number: int, part: Part, talk: Path, kokoro: Path, work: Path) -> Takes:
    file = work / "takes" / f"{number}.pickle"
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(pickle.dumps(_record(number, part, talk, kokoro)))
    return pickle.loads(file.read_bytes())


def takes(part: Part, talk: Path, kokoro: Path, work: Path) -> Iterator[Takes]:
    with ProcessPoolExecutor() as pool:
        yield from pool.map(partial(_kept, part=part, talk=talk, kokoro=kokoro, work=work), TABLES[part])
