"""The view shows every card but those in the deck, which are only counted."""

from itertools import takewhile

from host.games.feud.cards import PIECES, Card, is_piece, kind, matches
from host.games.feud.state import LAST_LAP, WARNING_LAP, Feud, Recap
from host.games.game import CardId, Memory, SeatId, View


def view(state: Feud, seat: SeatId | None) -> View:
    seen, turns_left = cards(state), max(1, LAST_LAP + 1 - state.lap)
    return {
        "phase": state.phase,
        "pictures": [picture if picture in seen else None for picture in state.pictures],
        "puzzles": state.puzzles,
        "held": state.held,
        "row": state.row,
        "pile": state.pile[-1:],
        "deck": len(state.deck),
        "turns_left": turns_left if state.lap_limit and state.lap >= WARNING_LAP else None,
        "last_turn": _recap(state.recaps[-1]) if state.recaps else None,
        "news": {one: _news(state, one) for one in state.puzzles},
    }


def _shown(card: Card) -> str:
    """An action goes by its kind alone, since the card itself may be back in the deck."""
    return card if is_piece(card) else kind(card)


def _recap(recap: Recap) -> View:
    card, out = _shown(recap.card), recap.out and _shown(recap.out)
    return {
        "seat": recap.seat,
        "how": recap.how,
        "card": card,
        "victim": recap.victim,
        "out": out,
        "kept": recap.out != recap.card,
    }


def _news(state: Feud, seat: SeatId) -> list[View]:
    """Lists what others have done to this seat since it last finished a turn, the newest first."""
    is_in_mid_turn = state.held and seat == state.player
    recaps = state.recaps[:-1] if is_in_mid_turn else state.recaps

    def needs(card: Card) -> bool:
        return any(matches(puzzle)[kind(card)] >= 2 for puzzle in state.puzzles[seat])

    news: list[tuple[str, SeatId, Card]] = []
    for recap in takewhile(lambda recap: recap.seat != seat, reversed(recaps)):
        if recap.victim == seat:
            news.append(("robbed" if recap.how == "stolen" else "swapped", recap.seat, recap.card))
        elif recap.how != "moved" and needs(recap.card) and state.owner(recap.card) == recap.seat:
            news.append(("picked_up", recap.seat, recap.card))
        if recap.out and recap.out in state.row and needs(recap.out):
            news.append(("discarded", recap.seat, recap.out))
    return [{"what": what, "by": by, "card": _shown(card)} for what, by, card in news]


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
