"""What may be seen: every card but those in the deck, of which there is only a count."""

from host.games.feud.state import LAST_LAP, WARNING_LAP, Feud
from host.games.game import SeatId, View


def view(state: Feud, seat: SeatId | None) -> View:
    return {
        "phase": state.phase,
        "pictures": state.pictures,
        "puzzles": state.puzzles,
        "held": state.held,
        "row": state.row,
        "pile": state.pile[-1:],
        "deck": len(state.deck),
        "turns_left": LAST_LAP + 1 - state.lap if state.lap_limit and state.lap >= WARNING_LAP else None,
    }
