"""How long the host talks, in its real voice. People's moves are made by the bots' logic, at once."""

import re
import statistics
from contextlib import closing
from itertools import product, takewhile

from host.games.game import Move
from host.party.moves import Request
from host.party.state import HOST, prompt_id
from speech.audio.samples import RATE
from speech.synthesis.voice import Voice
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


def is_opening(line) -> bool:
    return not line.is_question and type(line.event).__name__ not in ("Photo", "Gain")


def main(voice: Voice) -> None:
    def seconds(lines: list, *, pauses: bool = True) -> float:
        spoken = sum(len(voice.render(line.text).result()) for line in lines if line.text) / RATE
        return spoken + sum(line.pause for line in lines) * pauses

    def own_talk(lines: list, menu: tuple[str, ...]) -> list:
        texts = [re.sub("|".join(["“[^”]*”", *map(re.escape, menu)]), "", line.text) for line in lines]
        return [
            line._replace(text=text)
            for line, text in zip(lines, texts, strict=True)
            if re.search(r"\w", text)
        ]

    for game in ("awkward", "feud"):
        openings = []
        for seed in SEEDS:
            table = Hosted(*NAMES[:4], game=game, seed=seed)
            before = len(table.lines)
            table.do(TABLE, "start")
            openings.append(seconds(list(takewhile(is_opening, table.lines[before:]))))
        print(f"{game}: from Start to the first photo or turn, at most {max(openings):.1f} s")
        lesson = Hosted(*NAMES[:4], game=game)
        before = len(lesson.lines)
        lesson.do(TABLE, "teach")
        play(lesson, lambda _: None)
        print(f"{game}: the tutorial, with four learners, {seconds(lesson.lines[before:]):.0f} s")

    for seats, talk, screen in ((4, "chatty", "auto"), *product([6], ("chatty", "brief"), ("auto", "none"))):
        own, whole = [], []
        for seed in SEEDS:
            table = Hosted(*NAMES[:seats], seed=seed, talk=talk, screen=screen)
            table.do(TABLE, "start")
            told = play(table, lambda state: state.flips)
            for number in range(3, table.state.flips):  # The last also holds the awards.
                lines = [line for flips, _, lines in told if flips == number for line in lines]
                own.append(seconds(own_talk(lines, table.state.menu), pauses=False))
                whole.append(seconds(lines))
        print(
            f"awkward, {seats} seats, {talk}, screen {screen}, from round three:",
            f"own talk median {statistics.median(own):.1f} s, most {max(own):.1f} s;",
            f"whole round median {statistics.median(whole):.1f} s, most {max(whole):.1f} s",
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
