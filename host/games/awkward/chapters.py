"""In the tutorial, everyone writes for a robot's roll, and then one learner is the roller."""

from msgspec.structs import replace

from host.games.awkward import events, rules
from host.games.awkward.moves import Favorite, Guess, Lock, Place, Roll, Write
from host.games.awkward.state import SEATS, Awkward
from host.games.game import Chapter, Move, SeatId, Setup, Win


def _round(setup: Setup, *seats: SeatId) -> Awkward:
    """The first seat is the roller of a staged round."""
    return replace(rules.start(replace(setup, seats=seats[: SEATS[-1]]))[0], roller=seats[0])


def _robot_rolls(setup: Setup) -> Awkward:
    robot, other, *learners = setup.seats
    return _round(setup, robot, *learners, *([other] if len(learners) < 2 else []))


def _learner_rolls(setup: Setup) -> Awkward:
    robot, other, learner, *_ = setup.seats
    return rules.apply(_round(replace(setup, seed=setup.seed + 1), learner, robot, other), learner, Roll())[0]


def _chip_earned(setup: Setup) -> Awkward:
    state = _learner_rolls(setup)
    for seat, text in zip(state.writers, ("soup", "a goat"), strict=True):
        state, _ = rules.apply(state, seat, Write(text))
    moves: list[Move] = [Favorite(1), Guess(state.round.answer(1).author, 1), Lock()]
    for move in moves:
        state, _ = rules.apply(state, state.roller, move)
    row = next(row for row in "23" if state.photo_space[1] != row)
    return replace(state, chips=state.chips | {f"{column}{row}": state.roller for column in "AC"})


CHAPTERS: tuple[Chapter[Awkward], ...] = (
    Chapter("photo", _robot_rolls, (Roll,), lambda state: state.phase == "write"),
    Chapter("write", None, (Write,), lambda state: state.phase == "favorite"),
    Chapter("favorite", _learner_rolls, (Write, Favorite), lambda state: state.phase == "guess"),
    Chapter("guess", None, (Guess, Lock), lambda state: bool(state.scored), (events.Photo,)),
    Chapter("place", _chip_earned, (Place,), lambda state: state.phase != "place", (events.Photo, Win)),
    Chapter("win"),
)
