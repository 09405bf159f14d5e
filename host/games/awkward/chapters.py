"""The tutorial is one real round, with the family's own answers. Robots only fill empty seats."""

from msgspec.structs import replace

from host.games.awkward import events, rules
from host.games.awkward.moves import Favorite, Guess, Lock, Place, Roll, Write
from host.games.awkward.state import SEATS, Awkward
from host.games.capabilities import Chapter
from host.games.game import Setup, Win


def _first_round(setup: Setup) -> Awkward:
    """A lone learner writes and a robot rolls, since guessing between two robots is no fun."""
    robots, learners = setup.seats[:2], setup.seats[2:]
    seats = (*learners, *robots)[: max(len(learners), SEATS[0])]
    state = rules.start(replace(setup, seats=seats))[0]
    return replace(state, roller=seats[0] if learners[1:] else robots[0])


def _with_chips_lent(state: Awkward) -> Awkward:
    """However the guessing went, the roller gets to place a chip. The favorite's chip stays where it is."""
    past = state.scored[-1]
    state = replace(state, round=past, roller=past.roller, phase="place")
    row = next(row for row in "23" if state.photo_space[1] != row)
    return replace(state, chips=state.chips | {f"{column}{row}": state.roller for column in "AC"})


STAND_IN_ANSWERS = {
    "menus": {},
    "ideas": ["soup", "a goat", "jazz hands", "one wet sock", "the good scissors"],
}
_NEXT_ROUND = (events.Remark, events.Photo, Win)
CHAPTERS: tuple[Chapter[Awkward], ...] = (
    Chapter("photo", _first_round, (Roll,), lambda state: state.phase == "write"),
    Chapter("write", None, (Write,), lambda state: state.phase == "favorite"),
    Chapter("favorite", None, (Write, Favorite), lambda state: state.phase == "guess"),
    Chapter("guess", None, (Guess, Lock), lambda state: bool(state.scored), _NEXT_ROUND),
    Chapter(
        "place", None, (Place,), lambda state: state.phase != "place", _NEXT_ROUND, adjust=_with_chips_lent
    ),
    Chapter("win", adjust=lambda state: replace(state, round=state.scored[-1], phase="chips")),
)
