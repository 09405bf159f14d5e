"""How well she hears with the music on and off, through the real mixer, ear and decision.

The room is simulated. The music never stops or drops for a voice here, as it does at a party.
"""

import argparse
import itertools
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from speech.audio import sounds
from speech.audio.mixdown import Passage
from speech.audio.samples import HEARING_RATE, RATE, Samples, read
from speech.recognition.ear import Ear
from tests import chatter
from tests.hosting import FOUR, Hosted, awkward_at
from tests.loudspeaker import echo_of, her_voice, played, with_people

REQUESTS = (
    *("Start the game", "Pixie, add a robot", "Who's playing?", "Let's play", "Pixie, turn the music off"),
    *("Teach us how to play", "What can I say?"),
)
NUMBERS = ("one", "two", "three", "four", "five")
TUNES = sorted(file.stem for file in sounds.MUSIC.iterdir())


def decisions(table: Hosted, ear: Ear, sound: Samples, both: Samples) -> list[object]:
    """Returns the moves that she made or asked about, and did not take back."""
    made: list[object] = []
    obey = table.host.on_decision

    def note(decision) -> None:
        del made[max(0, len(made) - decision.retracts) :]
        made.extend([decision.moves[0][0].move] if decision.verdict in ("act", "confirm") else [])
        obey(decision)

    table.host.on_decision = note
    table.overhears(ear, sound, both, then=0)
    return made


def scenes(count: int, recordings: Path | None) -> Iterator[tuple[str, str, Samples]]:
    """Each scene is its kind, the phrase that is meant, and the people's sound."""
    for n in range(count):
        text = REQUESTS[n % len(REQUESTS)]
        request, phrase = chatter.said(text, n % 4), text.removeprefix("Pixie, ")
        yield "alone", phrase, request
        before, after = (chatter.said(chatter.TALK[(n + k) % 8], (n + k) % 4) for k in (1, 2))
        yield "between turns", phrase, chatter.in_turn(before, request, after)
        if recordings:
            word = NUMBERS[n % 5]
            sound = read(sorted(recordings.glob(f"{word}-*"))[n // 5], HEARING_RATE)
            yield "real voices", f"number {word}", chatter.at_the_table(sound, n)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenes", type=int, default=14, help="of each kind")
    parser.add_argument(
        "--echo-db", type=float, default=6, help="her voice at the microphone, over a person's"
    )
    parser.add_argument(
        "--recordings", type=Path, help="of people saying a number, named like two-anything.flac"
    )
    parser.add_argument("--music", nargs="+", choices=("off", "on"), default=("off", "on"))
    args = parser.parse_args()
    with closing(Ear()) as ear:
        for music in args.music:
            counts: Counter[tuple[str, str]] = Counter()
            tunes = itertools.cycle([*TUNES, "lobby"] if music == "on" else [None])
            for n, (kind, phrase, people) in enumerate(scenes(args.scenes, args.recordings)):
                gap_s, seconds = 3 + n % 7 * 0.37, len(people) / HEARING_RATE
                both = played(Passage(her_voice(), gap_s + seconds + 1, tune=next(tunes)))
                room = with_people(echo_of(both, args.echo_db), people, len(her_voice()) / RATE + gap_s)
                table = (
                    awkward_at("favorite", (*FOUR, "Sam", "Lee")) if kind == "real voices" else Hosted(*FOUR)
                )
                meant = table.decision(phrase).moves[0][0].move
                made = decisions(table, ear, room, both)
                counts.update({(kind, "said"): 1, (kind, "understood"): meant in made})
                counts[kind, "wrong"] += sum(move != meant for move in made)
                if made != [meant]:
                    print(f"  Scene {n}, {kind}: {phrase!r} gave {made}", flush=True)
            for kind in dict.fromkeys(kind for kind, _ in counts):
                said, understood, wrong = (counts[kind, what] for what in ("said", "understood", "wrong"))
                print(f"Music {music}, {kind}: {understood} of {said} understood, {wrong} wrong", flush=True)


if __name__ == "__main__":
    main()
