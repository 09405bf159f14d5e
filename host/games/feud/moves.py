from host.games.feud.cards import BRING, PIECES, TAKE, Card, kind
from host.games.feud.state import Feud
from host.games.game import Move, Prompt, SeatId


class Draw(Move, frozen=True): ...


class TakeLast(Move, frozen=True): ...


class PlayTake(Move, frozen=True):
    card: Card
    using: Card | None = None  # None spends the action card whose slot suits the new card best.


class PlayBring(Move, frozen=True):
    card: Card
    using: Card | None = None


class Shift(Move, frozen=True):
    """A card moves between one's own two puzzles, into a hole or in exchange for `other`."""

    card: Card
    other: Card | None = None


class Keep(Move, frozen=True):
    puzzle: int = 0


class Exchange(Move, frozen=True):
    card: Card


class Discard(Move, frozen=True): ...


class Swap(Move, frozen=True):
    opponent: SeatId
    mine: int = 0
    theirs: int = 0


class NoSwap(Move, frozen=True): ...


MOVE_TYPES = (Draw, TakeLast, PlayTake, PlayBring, Shift, Keep, Exchange, Discard, Swap, NoSwap)


def legal_moves(state: Feud, seat: SeatId) -> list[Move]:
    if state.phase not in ("turn", "hold", "swap") or seat != state.player:
        return []
    if state.phase == "turn":
        return _turns(state)
    if state.phase == "swap":
        return [*swaps(state), NoSwap()]
    if state.open_puzzles:
        return [Keep(at) for at in state.open_puzzles]
    return [*(Exchange(card) for card in state.my_cards), *([] if state.must_keep else [Discard()])]


def _turns(state: Feud) -> list[Move]:
    turns: list[Move] = [Draw()] if state.deck or state.pile else []
    turns += [TakeLast()] if state.row else []
    for action in state.my_cards:
        if kind(action) == TAKE:
            turns += [PlayTake(c, action) for seat in state.opponents for p in state.puzzles[seat] for c in p]
        elif kind(action) == BRING:
            turns += [PlayBring(card, action) for card in state.row]
    return [*turns, *shifts(state)]


def shifts(state: Feud) -> list[Shift]:
    if len(state.mine) < 2:
        return []
    ways = [state.mine, state.mine[::-1]]
    into_holes = [Shift(card) for here, there in ways for card in here if len(there) < PIECES]
    return into_holes + [Shift(card, other) for here, there in ways for card in here for other in there]


def swaps(state: Feud) -> list[Swap]:
    return [
        Swap(seat, mine, theirs)
        for seat in state.opponents
        for mine, my_puzzle in enumerate(state.mine)
        for theirs, their_puzzle in enumerate(state.puzzles[seat])
        if my_puzzle and their_puzzle
    ]


def prompt(state: Feud) -> Prompt:
    if state.phase in ("opening", "over"):
        return Prompt(state.phase, state.phase)
    ask: str = state.phase
    if state.phase == "hold":
        ask = "which_puzzle" if state.open_puzzles else "give_up" if state.must_keep else "hold"
    values = {"seat": state.player, "face": state.held and state.face(state.held)}
    waiting = () if state.phase == "telling" else (state.player,)
    return Prompt(
        f"{state.lap}.{state.player}.{state.phase}.{state.held}", ask, state.player, waiting, (), values
    )
