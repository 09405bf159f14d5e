"""What one table meets twice in ten evenings: `python -m benchmarks.ten_evenings [--transcripts DIR]`.

Five people play one game of Awkward Family Photos and one of Foto Feud each evening, by the bots' logic. The
host is started afresh each time, on the same data folder.
"""

import argparse
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from benchmarks.narration import NAMES, play
from host.party import moves
from host.party.moves import Request
from host.party.state import HOST
from host.photos.library import Library
from tests.hosting import TABLE, Hosted

RUNNING = 5  # Nothing should come twice in this many games.


class Evening(NamedTuple):
    questions: list[str]
    photos: list[str]
    puzzles: list[str]
    said: list[str]


def evenings(folder: Path, count: int) -> Iterator[Evening]:
    for day in range(1, count + 1):
        with closing(Library(folder / "photos")) as library:
            table = Hosted(folder=folder, library=library)
            table.host.submit(Request(HOST, moves.NewEvening(f"2031-01-{day:02}")))
            table.host.teller.greet()
            for name in NAMES[:5]:
                table.do(name, "join", name=name)
            for game in ("awkward", "feud"):
                table.do(TABLE, "choose", setting="game", choice=game)
                table.do(TABLE, "start")
                play(table, lambda _: None)
                if game == "awkward":
                    rounds = table.party.match.game.photos.memories(table.state)
            questions, photos = [one.question for one in rounds], [one.card for one in rounds]
            yield Evening(questions, photos, table.party.match.played, table.said)
            table.store.close()


def repeats(games: list[list[str]], running: int) -> int:
    return sum(
        any(one in earlier for earlier in games[max(0, at - running + 1) : at])
        for at, game in enumerate(games)
        for one in game
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--transcripts", type=Path, metavar="DIR", help="write each evening's lines here")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        played = list(evenings(Path(folder), 10))
    for kind in ("questions", "photos", "puzzles"):
        games = [getattr(evening, kind) for evening in played]
        print(
            f"{kind}: {sum(map(len, games))} met, {repeats(games, RUNNING)} again within {RUNNING} games,",
            f"{repeats(games, 2)} in the very next, and {repeats(games, len(games))} in all",
        )
    for name, evening in (("first", played[0]), ("tenth", played[-1])):
        counts = Counter(line for line in evening.said if not line.startswith("Number"))
        print(f"{name} evening: {counts.total()} lines, {len(counts)} different;", counts.most_common(3))
    favorites = Counter(line for one in played[:5] for line in one.said if line.lower().endswith("favorite?"))
    print(f"the commonest way to ask for a favorite, in five games: {favorites.most_common(1)}")
    for number, evening in enumerate(played if args.transcripts else (), 1):
        (args.transcripts / f"{number}.txt").write_text("\n".join(evening.said), "utf-8")


if __name__ == "__main__":
    main()
