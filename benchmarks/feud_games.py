"""Bots play Foto Feud at every table size: how long games last, who wins, and whether any gets stuck.

The turn limit is off, so a stuck game would show: one that reaches 100 turns each counts as stuck.
"""

import argparse
import statistics
from collections import Counter

from host.games.feud import FEUD
from host.games.game import Picture, Setup

STUCK_AT = 100


def play(seats: int, seed: int) -> tuple[int, int | None]:
    """The laps played, and the winner's place in the order of play."""
    pictures = [Picture(str(number)) for number in range(19)]
    state, _ = FEUD.start(Setup(tuple("ABCDEFGH"[:seats]), pictures, seed, {}, {"laps": "endless"}))
    while state.winners is None and state.lap < STUCK_AT:
        state, _ = FEUD.apply(state, state.player, FEUD.bot(state, state.player, {}))
    return state.lap, state.seats.index(state.winners[0]) if state.winners else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    games = parser.parse_args().games
    print("| Seats | Turns each: median / p90 / most | Past 30 | Stuck | Wins, in order of play |")
    print("|---|---|---|---|---|")
    for seats in FEUD.seats:
        laps, winners = zip(*(play(seats, seed) for seed in range(games)), strict=True)
        wins = Counter(winners)
        lengths = f"{statistics.median(laps):.0f} / {statistics.quantiles(laps, n=10)[-1]:.0f} / {max(laps)}"
        shares = ", ".join(f"{wins[place] / games:.0%}" for place in range(seats))
        print(f"| {seats} | {lengths} | {sum(lap > 30 for lap in laps)} | {wins[None]} | {shares} |")


if __name__ == "__main__":
    main()
