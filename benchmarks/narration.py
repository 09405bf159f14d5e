"""How long the host talks, in its real voice. People's moves are made by the bots' logic, at once."""

import re
import statistics
from contextlib import closing

from host.games.game import Move
from host.party.moves import Request
from host.party.state import HOST, prompt_id
from speech.synthesis.voice import RATE, Voice
from tests.hosting import TABLE, Hosted

NAMES = ("Maria", "Tom", "Grandma", "Priya", "DeShawn", "Jo")
SEEDS = range(3)


def play(table: Hosted, mark: object) -> list[tuple[object, Move, list]]:
    """Every move, with `mark(state)` before it and the lines that followed it."""
    told = []
    while match := table.party.playing:
        seat, before = match.prompt.waiting[0], len(table.lines)
        move = match.game.bot(match.state, seat, table.app.resources.content[match.name])
        table.host.submit(Request(HOST, move, prompt_id(match), seat))
        table.listen()
        told.append((mark(match.state), move, table.lines[before:]))
    return told


def main(voice: Voice) -> None:
    def seconds(lines: list, *, pauses: bool = True) -> float:
        return sum(len(voice.render(line.text).result()) / RATE + line.pause * pauses for line in lines)

    def own_talk(lines: list, menu: tuple[str, ...]) -> list:
        texts = [re.sub("|".join(["“[^”]*”", *map(re.escape, menu)]), "", line.text) for line in lines]
        return [
            line._replace(text=text)
            for line, text in zip(lines, texts, strict=True)
            if re.search(r"\w", text)
        ]

    for game, first in (("awkward", "photo"), ("feud", "deal")):
        table = Hosted(*NAMES[:4], game=game)
        before = len(table.lines)
        table.do(TABLE, "start")
        pitch = table.lines[before:][: 4 if game == "awkward" else 5]
        print(f"{game}: the pitch, up to the {first}, {seconds(table.lines[before:][:5]):.1f} s;", end=" ")
        print(f"the pitch alone {seconds(pitch):.1f} s")
        lesson = Hosted(*NAMES[:4], game=game)
        before = len(lesson.lines)
        lesson.do(TABLE, "teach")
        play(lesson, lambda _: None)
        print(f"{game}: the tutorial, with four learners, {seconds(lesson.lines[before:]):.0f} s")

    for seats in (4, 6):
        for talk in ("chatty", "brief"):
            rounds = []
            for seed in SEEDS:
                table = Hosted(*NAMES[:seats], seed=seed, talk=talk)
                table.do(TABLE, "start")
                told = play(table, lambda state: state.flips)
                for number in range(3, table.state.flips):  # the last also holds the awards
                    lines = [line for flips, _, lines in told if flips == number for line in lines]
                    rounds.append(own_talk(lines, table.state.menu))
            talk_s = [seconds(lines, pauses=False) for lines in rounds]
            print(
                f"awkward, {seats} seats, {talk}: own talk from round three,",
                f"median {statistics.median(talk_s):.1f} s, most {max(talk_s):.1f} s;",
                f"with pauses, median {statistics.median(map(seconds, rounds)):.1f} s",
            )

    turns = []
    for seed in SEEDS:
        table = Hosted(*NAMES[:4], seed=seed, game="feud")
        table.do(TABLE, "start")
        by_turn: dict[object, list] = {}
        for turn, _, lines in play(table, lambda state: (state.lap, state.player)):
            by_turn.setdefault(turn, []).extend(lines)
        turns += [seconds(lines) for lines in by_turn.values()]
    print(f"feud: a turn, with pauses and the next call, median {statistics.median(turns):.1f} s")


if __name__ == "__main__":
    with closing(Voice()) as chosen:
        print(chosen.description)
        main(chosen)
