"""Players take turns to call a coin, and the first to be right often enough wins."""

from collections.abc import Iterator

from host.games.capabilities import Settings, Talk
from host.games.contract import Game
from host.games.facts import Fact, PublicView
from host.games.game import (
    Absence,
    Departure,
    Ending,
    Event,
    Intent,
    Move,
    Outcome,
    Prompt,
    SeatId,
    Setup,
    State,
    require,
)
from host.games.play import Play, finish, seat_after, win_on

FACES = ("heads", "tails")


class Coin(State, frozen=True, kw_only=True):
    points: dict[SeatId, int]
    caller: SeatId
    goal: int
    tosses: int = 0
    phase: str = "call"


class Call(Move, frozen=True):
    face: str


class Opening(Event, frozen=True):
    goal: int


class Toss(Event, frozen=True):
    variant: str
    seat: SeatId
    face: str


def start(setup: Setup) -> Outcome[Coin]:
    goal = {"short": 2, "long": 5}[setup.settings["laps"]]
    points = dict.fromkeys(setup.seats, 0)
    play = Play(Coin(seed=setup.seed, seats=setup.seats, points=points, caller=setup.seats[0], goal=goal))
    play.tell(Opening(goal))
    return play.outcome()


def apply(state: Coin, seat: SeatId, move: Move) -> Outcome[Coin]:
    play = Play(state)
    if isinstance(move, Call):
        require(seat == state.caller, "not_your_turn", mover=state.caller)
        face = play.chance().choice(FACES)
        play.set(points=state.points | {seat: state.points[seat] + (face == move.face)})
        play.tell(Toss("right" if face == move.face else "wrong", seat, face))
    if isinstance(move, Call | Absence):
        play.set(caller=seat_after(state.seats, seat), tosses=state.tosses + 1)
    if isinstance(move, Ending | Departure) or state.goal in play.state.points.values():
        finish(play, win_on(play.state.points))
    return play.outcome()


def prompt(state: Coin) -> Prompt:
    if state.winners is not None:
        return Prompt("over", "over")
    return Prompt(str(state.tosses), "call", state.caller, (state.caller,), values={"seat": state.caller})


def tosses_so_far(view: PublicView, about: str | None) -> Iterator[Fact]:
    yield Fact("tosses", {"count": view.game["tosses"]})


COIN = Game(
    name="coin",
    package=__name__,
    seats=range(2, 5),
    state_type=Coin,
    move_types=(Call,),
    start=start,
    apply=apply,
    moves=lambda state, seat: [Call(face) for face in FACES if seat == state.caller],
    intents=lambda state: [Intent("call", Call(face)) for face in FACES],
    prompt=prompt,
    view=lambda state, seat: {"phase": state.phase, "tosses": state.tosses},
    bot=lambda state, seat, content: Call(FACES[0]),
    undoable=lambda before, after: False,
    scores=lambda state: state.points,
    settings=Settings({"laps": ("short", "long")}),
    talk=Talk(facts={"tosses": tosses_so_far}),
)
