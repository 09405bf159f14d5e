"""How well spoken moves are understood in four simulated rooms: `python -m benchmarks.hearing`.

Every voice is synthetic: Piper's, and Flite's where it is installed, or else Kokoro's. Each clip goes through
the ear of a real host at that point of a game. The sentences are in hearing.toml.
"""

import argparse
import random
import shutil
import tempfile
import tomllib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile

from benchmarks.kokoro import Kokoro
from host.dialogue import wording
from host.games.game import words
from speech import models
from speech.audio.samples import HEARING_RATE, Samples, resample
from speech.recognition.ear import Ear
from speech.recognition.grammar import Grammar
from speech.recognition.turns import standing
from tests.audio import RATE, in_a_room, synthesize
from tests.games.feud.hosted import feud_party
from tests.hosting import Hosted, awkward_at, deck

SENTENCES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
# name: (does it ring, is the noise other people's talk, the loudest speech over the loudest noise in dB)
ROOMS = {
    "close": (False, False, 40),
    "table": (True, False, 24),
    "lively": (True, True, 15),
    "loud": (True, True, 6),
}
VOICES = [*filter(models.find, models.VOICES)]
VOICES += [f"flite:{name}" for name in ("awb", "kal16", "rms", "slt") if shutil.which("flite")]
ANSWERS = [
    "My goat ate the invitation",
    "Laundry day",
    "We lost a bet",
    "Grandpa's new trampoline",
    "Too much cheese",
]


Speaker = Callable[[str, str], Samples]  # text and voice to sound


class Clip(NamedTuple):
    kind: str
    text: str
    sound: Samples
    grammar: Grammar
    meanings: tuple[str, ...]  # none for chatter


def table_for(scene: str, chance: random.Random) -> Hosted:
    if scene == "turn":
        return Hosted(party=feud_party(maria="0-0 0-2 1-0 take-0", row="8-3"))
    if scene == "exchange":
        table = Hosted(party=feud_party(deck="0-2"))
        table.hears("draw", then=30)
        return table
    people = chance.sample(SENTENCES["names"], 6)
    if scene == "place":
        return awkward_at("place", people)
    table = awkward_at("write", people)
    for name, answer in zip(table.writers, ANSWERS, strict=True):
        table.do(name, "write", text=answer)
    if scene != "favorite":
        table.hears("number one", verdict="confirm" if scene == "reply" else "act")
    return table


def blanks(table: Hosted, chance: random.Random) -> dict[str, str]:
    """What a sentence's blanks stand for this time."""
    state, found = table.state, {}
    if table.party.match.name == "feud":
        faces = [deck().card(picture).name for picture in state.pictures]
        return {"mine": chance.choice(faces[:2]), "toms": chance.choice(faces[:4]), "last": faces[8]}
    (n, m), space = chance.sample(range(5), 2), chance.choice(state.vacant)
    numbers = ["one", "two", "three", "four", "five", "six", "seven", "eight"]
    found |= {"n": numbers[n], "m": numbers[m], "nth": ["first", "second", "third", "fourth", "fifth"][n]}
    found |= dict(zip(("name", "other"), chance.sample(table.writers, 2), strict=True))
    snack = wording.phrases("awkward").lists["column"][space[0]][1]
    found |= {"letter": space[0], "snack": snack, "row": numbers[int(space[1]) - 1]}
    found["card"] = deck().card(state.card_on(space)).name
    if table.state.phase != "place":
        found["word"] = max(state.round.answers[n].text.split(), key=len)
    return found


def say(text: str, voice: str, pitch: float = 1.0, speak: Speaker = synthesize) -> Samples:
    """Three dots are a pause for thought."""
    for name, sound in SENTENCES["respelled"].items():
        text = text.replace(name, sound)
    parts = [resample(speak(part.strip(), voice), RATE * pitch, HEARING_RATE) for part in text.split("...")]
    return np.concatenate([np.pad(part, (0, int(0.7 * HEARING_RATE))) for part in parts])


def clips(seed: int, takes: int, voices: list[str], speak: Speaker) -> Iterator[Clip]:
    chance = random.Random(seed)
    for scene, kinds in SENTENCES["scenes"].items():
        for _ in range(takes):
            table = table_for(scene, chance)
            grammar = table.host.listening().grammar
            chatter = dict.fromkeys(chance.sample(SENTENCES["chatter"], 8), "")
            for kind, sentences in (kinds | {"chatter": chatter}).items():
                for said, meant in sentences.items():
                    values = defaultdict(lambda: "Tom", blanks(table, chance))
                    text, phrases = said.format_map(values), filter(None, meant.format_map(values).split(";"))
                    sound = say(text, chance.choice(voices), chance.uniform(0.92, 1.12), speak)
                    yield Clip(kind, text, sound, grammar, tuple(grammar.phrases[words(p)] for p in phrases))


def noises() -> dict[bool, Samples]:
    """A fan's rumble and hiss, and two dozen people talking at the far side of the room."""
    chance, length = np.random.default_rng(0), 20 * HEARING_RATE
    spectrum = np.fft.rfft(chance.normal(size=length))
    crowd = np.zeros(length, np.float32)
    for n in range(24):
        talk = np.concatenate([say(text, VOICES[n % len(VOICES)]) for text in SENTENCES["crowd"]])
        talk = resample(talk, HEARING_RATE * chance.uniform(0.85, 1.2), HEARING_RATE)
        crowd += np.roll(np.resize(talk / talk.std(), length), chance.integers(length))
    fan = np.fft.irfft(spectrum / np.sqrt(np.arange(len(spectrum)) + 2000))
    return {False: fan, True: in_a_room(crowd, HEARING_RATE, ringing_s=0.8)[:length]}


def place(sound: Samples, room: str, noise: dict[bool, Samples], seed: int) -> Samples:
    def loudest(samples: Samples) -> float:
        return float((samples[: len(samples) // 2048 * 2048].reshape(-1, 2048) ** 2).sum(axis=1).max())

    rings, crowded, decibels = ROOMS[room]
    sound = np.pad(in_a_room(sound, HEARING_RATE, seed=seed) if rings else sound, (HEARING_RATE, 0))
    behind = np.resize(np.roll(noise[crowded], seed * 7919), len(sound))
    mixed = sound + behind * np.sqrt(loudest(sound) / loudest(behind) / 10 ** (decibels / 10))
    return mixed * 0.4 / np.abs(mixed).max()


def outcome(ear: Ear, clip: Clip, file: Path) -> tuple[str, bool, list[str]]:
    """What came of it in the end, whether something was first done and taken back, and the words."""
    heard = ear.hear_file(file, clip.grammar)
    moves = [one for one in standing(heard) if one.meanings]
    right = tuple(meaning for one in moves for meaning in one.meanings) == clip.meanings
    acted = [meaning for one in moves if one.verdict == "act" for meaning in one.meanings]
    if not moves:
        result = "ignored"
    elif not set(acted) <= set(clip.meanings):
        result = "wrong"
    elif right:
        result = "right" if all(one.verdict == "act" for one in moves) else "asked right"
    else:
        result = "asked wrong or in part"
    return result, any(one.retracts for one in heard), [one.words for one in moves]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine")
    parser.add_argument("--rooms", nargs="+", default=list(ROOMS), choices=list(ROOMS))
    parser.add_argument("--seed", type=int, default=1, help="chooses the names, numbers and voices")
    parser.add_argument("--takes", type=int, default=2, help="of each sentence")
    parser.add_argument("--misses", action="store_true", help="list what was not understood")
    parser.add_argument("--kokoro", type=lambda folder: Kokoro(Path(folder)), metavar="FOLDER")
    parser.add_argument("--held-out", action="store_true", help="names and voices that nothing was tuned on")
    args = parser.parse_args()
    voices, speak = (list(args.kokoro.voices), args.kokoro) if args.kokoro else (VOICES, synthesize)
    if args.held_out:
        SENTENCES["names"], voices = SENTENCES["held_out_names"], voices[1::2]
    ear, noise, spoken = Ear(args.engine), noises(), list(clips(args.seed, args.takes, voices, speak))
    columns = ["right", "asked right", "asked wrong or in part", "wrong", "ignored", "taken back"]
    print(
        f"{ear.description} Voices: {', '.join(voices)}.\n\n| room | kind | clips |", " | ".join(columns), "|"
    )
    with tempfile.TemporaryDirectory() as folder:
        for room in args.rooms:
            tally: defaultdict[str, Counter[str]] = defaultdict(Counter)
            for n, clip in enumerate(spoken):
                soundfile.write(
                    file := Path(folder, "clip.wav"), place(clip.sound, room, noise, n), HEARING_RATE
                )
                result, taken_back, heard = outcome(ear, clip, file)
                for kind in (clip.kind, "all moves") if clip.meanings else (clip.kind,):
                    tally[kind].update(["clips", result, *["taken back"] * taken_back])
                if args.misses and result not in (
                    ("right", "asked right") if clip.meanings else ("ignored",)
                ):
                    print(f"{room}, {result}: {clip.text!r} as {heard}")
            for kind, counts in sorted(tally.items()):
                shares = " | ".join(f"{counts[column] / counts['clips']:.1%}" for column in columns)
                print(f"| {room} | {kind} | {counts['clips']} | {shares} |", flush=True)
    ear.close()


if __name__ == "__main__":
    main()
