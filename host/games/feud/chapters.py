"""In the tutorial, the learners take it in turns to finish one puzzle, ending with a theft."""

from collections.abc import Callable

from msgspec.structs import replace

from host.games.capabilities import Chapter
from host.games.feud import rules
from host.games.feud.cards import ACTIONS, full_deck
from host.games.feud.moves import Discard, Draw, Exchange, PlayTake, TakeLast
from host.games.feud.state import Feud
from host.games.game import Setup, Win

_ROBOTS_PUZZLE = ("0-3", "3-0", "3-1", "bring-0")


def _table(learner: int, puzzle: str, row: str) -> Callable[[Setup], Feud]:
    def stage(setup: Setup) -> Feud:
        robot, _, *learners = setup.seats
        seats = learners[learner % len(learners)], robot
        puzzles = dict(zip(seats, ((tuple(puzzle.split()),), (_ROBOTS_PUZZLE,)), strict=True))
        placed = {*puzzle.split(), *row.split(), *_ROBOTS_PUZZLE}
        deck = tuple(card for card in full_deck(2) if card not in placed)  # Unshuffled, "0-1" is on top.
        dealt = rules.start(replace(setup, seats=seats))[0]
        state = Feud(seed=0, seats=seats, pictures=dealt.pictures, lap_limit=dealt.lap_limit)
        return replace(
            state, deck=deck, row=tuple(row.split()), puzzles=puzzles, to_go=seats, phase="turn", met=ACTIONS
        )

    return stage


def _turn_over(state: Feud) -> bool:
    return state.winners is not None or state.player != state.seats[0]


CHAPTERS: tuple[Chapter[Feud], ...] = (
    Chapter("goal", _table(0, "0-0 1-0 2-0 take-0", row="4-0 0-2 5-0")),
    Chapter("draw", None, (Draw, Exchange, Discard), _turn_over, asks={"turn": "try_draw"}),
    Chapter(
        "last",
        _table(1, "0-0 0-1 2-0 take-0", row="4-0 1-0 0-2"),
        (TakeLast, Exchange),
        _turn_over,
        asks={"turn": "try_last"},
    ),
    Chapter("actions", _table(2, "0-0 0-1 0-2 take-0", row="4-0 1-0 2-0")),
    Chapter(
        "steal",
        None,
        (PlayTake,),
        _turn_over,
        (Win,),
        {"turn": "try_steal"},
        succeeded=lambda state: bool(state.winners),
    ),
    Chapter("win"),
)
