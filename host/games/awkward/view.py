"""The view is built from allowed fields only, so an author leaves here once revealed and no sooner."""

from msgspec import to_builtins

from host.games.awkward import audience, pieces
from host.games.awkward.answers import LONGEST_ANSWER
from host.games.awkward.board import SPACES, line_of, threats
from host.games.awkward.state import Awkward, Round
from host.games.game import CardId, Memory, SeatId, View


def view(state: Awkward, seat: SeatId | None) -> View:
    now = state.round
    photo_up = state.phase not in ("opening", "short")
    last = [past for past in state.scored[-1:] if not past.is_forgotten]
    shown = [past for past in state.scored if not past.is_forgotten] if state.winners is not None else last
    writing = state.phase == "write"
    return {
        "phase": state.phase,
        "round": round_number(state),
        "roller": state.roller if state.phase != "opening" else None,
        "card": now.card if photo_up else None,
        "space": state.photo_space if photo_up else None,
        "number": now.question,
        "question": question(state) or None,
        "menu": state.menu,
        "writers": state.writers if writing else (),
        "still_writing": state.still_writing if writing else (),
        "skipped": now.skipped,
        "longest_answer": LONGEST_ANSWER,
        "pictures": to_builtins(pieces.deal(state)) if writing else None,
        "my_answer": next((a.text for a in now.answers if a.author == seat), None) if writing else None,
        "suspects": state.suspects,
        "answers": [_answer(now, number) for number in range(1, now.read + 1)],
        "favorite": now.favorite,
        "spotlight": now.spotlight,
        "last_answers": [_answer(past, number) for past in last for number in past.numbers],
        "last_result": _result(state.scored[-1]) if state.scored else None,
        "board": {space: state.card_on(space) for space in SPACES},
        "chips": state.chips,
        "threats": threats(state.chips),
        "rounds": [_round(state, past) for past in shown if past.card in state.board and not past.withdrawn],
        "lines": [space for winner in state.winners or () for space in line_of(state.chips, winner)],
    }


def question(state: Awkward) -> str:
    return state.menu[state.round.question - 1] if state.round.question else ""


def round_number(state: Awkward) -> int:
    return len(state.scored) + (not state.round.revealed or state.phase == "reveal")


def _answer(now: Round, number: int) -> View:
    is_out = number in now.revealed
    return {
        "number": number,
        "text": now.answer(number).text,
        "guess": now.guesses.get(number),
        "author": now.answer(number).author if is_out else None,
        "sleuths": audience.sleuths(now, number) if is_out else (),
        "misled": _misled(now, number) if is_out else {},
        "votes": audience.votes(now, number) if is_out else None,
        "fooled_everybody": is_out and audience.fooled_everybody(now, number),
    }


def _misled(now: Round, number: int) -> dict[SeatId, SeatId]:
    """Returns whom each seat wrongly took for this answer's author."""
    wrong = set(audience.guessers(now, number)) - set(audience.sleuths(now, number))
    return {
        one.seat: one.authors[number] for one in now.hunches if one.seat in wrong and number in one.authors
    }


def _round(state: Awkward, past: Round) -> View:
    return {
        "card": past.card,
        "question": state.menu[(past.question or 0) - 1],
        "roller": past.roller,
        "answers": [_answer(past, number) for number in past.numbers],
        "favorite": past.favorite,
        "crowd_favorite": audience.crowd_favorite(past),
        "biggest_laugh": audience.biggest_laugh(past),
    }


def _result(past: Round) -> View:
    favorite = past.answer(past.favorite or 0).author
    return {"roller": past.roller, "favorite": favorite, "right": past.right_guesses, "needed": past.needed}


def cards(state: Awkward) -> dict[CardId, bool]:
    return {card: card not in state.pile for card in state.board if card not in state.private}


def memories(state: Awkward) -> list[Memory]:
    return [
        Memory(
            past.withdrawn or past.card,
            state.menu[(past.question or 0) - 1],
            tuple((a.text, a.author, number == past.favorite) for number, a in enumerate(past.answers, 1)),
        )
        for past in state.scored
    ]


def readings(state: Awkward) -> list[str]:
    return [answer.text for answer in state.round.answers[: state.round.read]]
