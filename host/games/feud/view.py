"""The view shows every card but those in the deck, which are only counted."""

from host.games.feud.cards import PIECES, is_piece, matches
from host.games.feud.state import LAST_LAP, WARNING_LAP, Feud
from host.games.game import CardId, Memory, SeatId, View


def view(state: Feud, seat: SeatId | None) -> View:
    seen = cards(state)
    return {
        "phase": state.phase,
        "pictures": [picture if picture in seen else None for picture in state.pictures],
        "puzzles": state.puzzles,
        "held": state.held,
        "row": state.row,
        "pile": state.pile[-1:],
        "deck": len(state.deck),
        "turns_left": LAST_LAP + 1 - state.lap if state.lap_limit and state.lap >= WARNING_LAP else None,
    }


def cards(state: Feud) -> dict[CardId, bool]:
    """A picture stays hidden until a piece of it turns up."""
    laid = [card for puzzles in state.puzzles.values() for puzzle in puzzles for card in puzzle]
    return {state.face(card): True for card in (*laid, *state.row, state.held) if card and is_piece(card)}


def memories(state: Feud) -> list[Memory]:
    counts = [matches(puzzle) for puzzles in state.puzzles.values() for puzzle in puzzles]
    return [
        Memory(state.pictures[int(picture)])
        for found in counts
        for picture in found
        if found[picture] == PIECES
    ]
