"""The bot sees only what everyone sees. It builds its best picture and blocks whoever is about to win."""

from collections.abc import Iterator

from host.games.feud import moves
from host.games.feud.cards import BRING, PIECES, TAKE, Card, Puzzle, is_piece, kind, matches, without
from host.games.feud.state import Feud
from host.games.game import Content, Move, SeatId

MATCH_WORTH = (0.0, 1.0, 5.0, 14.0, 1000.0)  # Worth grows with the pieces of one picture in a puzzle.
ACTION_WORTH = {TAKE: 6.0, BRING: 5.0}
DRAW_WORTH = 0.9  # A move must gain this much to beat a draw.
BLOCK_WORTH = 5.0  # Denying an opponent a fourth piece is worth a pair, but not three of a kind.
PATIENCE = 8  # Blocking ends after this many laps, or two bots could hold each other up for ever.


def bot(state: Feud, seat: SeatId, content: Content) -> Move:
    return max(moves.legal_moves(state, seat), key=lambda move: _promise(state, move))


def _worth(puzzles: tuple[Puzzle, ...]) -> float:
    pieces = sum(MATCH_WORTH[count] for puzzle in puzzles for count in matches(puzzle).values())
    kinds = [kind(card) for puzzle in puzzles for card in puzzle]
    return pieces + sum(worth * kinds.count(action) ** 0.5 for action, worth in ACTION_WORTH.items())


def _changed(puzzles: tuple[Puzzle, ...], at: int, puzzle: Puzzle) -> tuple[Puzzle, ...]:
    return (*puzzles[:at], puzzle, *puzzles[at + 1 :])


def _less(puzzles: tuple[Puzzle, ...], card: Card | None) -> tuple[Puzzle, ...]:
    return tuple(without(puzzle, card or "") for puzzle in puzzles)


def _holds(state: Feud, seat: SeatId, action: str) -> bool:
    return any(kind(card) == action for puzzle in state.puzzles[seat] for card in puzzle)


def _completes(state: Feud, seat: SeatId, card: Card) -> bool:
    return is_piece(card) and any(matches(puzzle)[kind(card)] == PIECES - 1 for puzzle in state.puzzles[seat])


def _risk(state: Feud, discarded: Card) -> float:
    """Letting a card go is a risk, but a piece that could be stolen anyway is safer buried in the row."""
    for seat in state.opponents if state.lap <= PATIENCE else ():
        if _completes(state, seat, discarded):
            if seat == state.opponents[0] or _holds(state, seat, BRING):
                return BLOCK_WORTH
            return -BLOCK_WORTH / 2 if _holds(state, seat, TAKE) else 1.0
    return 0.0


def _ways_to_keep(state: Feud, mine: tuple[Puzzle, ...], card: Card) -> Iterator[float]:
    holes = [at for at, puzzle in enumerate(mine) if len(puzzle) < PIECES]
    for at in holes:
        yield _worth(_changed(mine, at, (*mine[at], card)))
    for at, puzzle in enumerate(() if holes else mine):
        for out in puzzle:
            yield _worth(_changed(mine, at, (*without(puzzle, out), card))) - max(0, _risk(state, out))


def _harm(state: Feud, card: Card) -> float:
    """A theft hurts when it spoils three of four, or takes the Bring that would fetch a fourth."""
    victim = state.owner(card) or ""
    spoils_bring = kind(card) == BRING and any(_completes(state, victim, piece) for piece in state.row)
    return BLOCK_WORTH * (2 if spoils_bring else 1.4 * _completes(state, victim, card))


def _promise(state: Feud, move: Move) -> float:
    mine, held = state.mine, state.held or ""
    match move:
        case moves.Draw():
            return _worth(mine) + DRAW_WORTH
        case moves.TakeLast():
            return max(_ways_to_keep(state, mine, state.row[-1])) - 0.01  # A tie goes to the draw.
        case moves.PlayTake(card, using):
            return max(_ways_to_keep(state, _less(mine, using), card)) + _harm(state, card)
        case moves.PlayBring(card, using):
            return max(_ways_to_keep(state, _less(mine, using), card))
        case moves.Shift(card, other):
            here, there = mine if card in mine[0] else mine[::-1]
            back = (other,) if other else ()
            return _worth(((*without(here, card), *back), (*without(there, other or ""), card)))
        case moves.Keep(at):
            return _worth(_changed(mine, at, (*mine[at], held)))
        case moves.Exchange(card):
            swapped = tuple(tuple(held if old == card else old for old in puzzle) for puzzle in mine)
            return _worth(swapped) - _risk(state, card)
        case moves.Discard():
            return _worth(mine) - _risk(state, held) + 0.01
        case moves.Swap(opponent, at, theirs):
            return _worth(_changed(mine, at, state.puzzles[opponent][theirs]))
    return _worth(mine) + 0.01
