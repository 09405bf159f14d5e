"""Cards of one kind in one puzzle are worth the same, so one stands for the rest when a move is spoken.

The host then asks "which one?" only where the choice matters. A move's first intent is its most exact.
"""

from collections.abc import Iterator

from host.games.feud import moves
from host.games.feud.cards import Card, Puzzle, kind, matches
from host.games.feud.state import Feud
from host.games.game import Intent


def intents(state: Feud) -> Iterator[Intent]:
    if state.phase == "turn":
        yield from _turns(state)
    elif state.phase == "hold":
        yield from _keeps(state)
    elif state.phase == "swap":
        yield from _swaps(state)
    else:
        return
    yield Intent("draw", moves.Draw())
    yield Intent("take_last", moves.TakeLast())
    if state.phase != "swap":
        yield Intent("discard", moves.Discard(), {"face": state.held and state.face(state.held)})


def _one_of_each(cards: Puzzle | list[Card]) -> list[Card]:
    return list({kind(card): card for card in cards}.values())  # The last card of each kind stands for it.


def _turns(state: Feud) -> Iterator[Intent]:
    if state.row:
        yield Intent("take_last_by_name", moves.TakeLast(), {"face": state.face(state.row[-1])})
    for seat in state.opponents:
        # When a picture is split over two puzzles, the piece that hurts most is meant.
        cards = sorted(
            (matches(puzzle)[kind(card)], card) for puzzle in state.puzzles[seat] for card in puzzle
        )
        for card in _one_of_each([card for _, card in cards]):
            yield Intent("take", moves.PlayTake(card), {"victim": seat, "face": state.face(card)})
    for card in _one_of_each(state.row):
        yield Intent("bring", moves.PlayBring(card), {"face": state.face(card)})
    named = [card for puzzle in state.mine for card in _one_of_each(puzzle)]
    for shift in moves.shifts(state):
        if shift.card in named and shift.other is None:
            to = 2 if shift.card in state.mine[0] else 1
            yield Intent("shift", shift, {"face": state.face(shift.card), "to": to})
        elif shift.card in named and shift.other in named and shift.card in state.mine[0]:
            assert shift.other
            yield Intent("trade", shift, {"face": state.face(shift.card), "for": state.face(shift.other)})


def _keeps(state: Feud) -> Iterator[Intent]:
    assert state.held
    held = {"face": state.face(state.held)}
    for at in state.open_puzzles:
        yield Intent("keep_in", moves.Keep(at), {"number": at + 1, **held})
    suited = [at for at in state.open_puzzles if matches(state.mine[at])[kind(state.held)]]
    yield from (Intent("keep", moves.Keep(at), held) for at in suited or state.open_puzzles)
    faces = [state.face(card) for puzzle in state.mine for card in _one_of_each(puzzle)]
    for at, puzzle in enumerate(state.mine):
        for card in _one_of_each(puzzle):
            key = "exchange_in" if faces.count(state.face(card)) > 1 else "exchange"
            yield Intent(key, moves.Exchange(card), {"face": state.face(card), "number": at + 1})
            if kind(card) != kind(state.held):  # Nobody keeps a piece by giving up its twin.
                both = {"held": held["face"], "face": state.face(card)}
                yield Intent("keep_and_exchange", moves.Exchange(card), both)
                yield Intent("keep", moves.Exchange(card), held)


def _swaps(state: Feud) -> Iterator[Intent]:
    for swap in moves.swaps(state):
        several = len(state.mine) > 1, len(state.puzzles[swap.opponent]) > 1
        key = {(True, True): "swap_both", (True, False): "swap_mine", (False, True): "swap_theirs"}.get(
            several
        )
        if key:
            yield Intent(key, swap, {"my": swap.mine + 1, "their": swap.theirs + 1})
        yield Intent("swap", swap)
    yield Intent("no_swap", moves.NoSwap())
