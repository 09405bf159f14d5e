"""What those who played along made of a round, once it has been revealed (AR23)."""

from collections import Counter

from host.games.awkward.answers import gist
from host.games.awkward.state import Awkward, Round
from host.games.game import SeatId

FEWEST_FOR_A_CROWD = 2


def suspects(state: Awkward) -> tuple[SeatId, ...]:
    return state.suspects if state.phase in ("favorite", "guess") else ()


def own(state: Awkward, seat: SeatId) -> int | None:
    return next((n for n in state.round.numbers if state.round.answer(n).author == seat), None)


def _is_by(past: Round, number: int, seat: SeatId | None) -> bool:
    """Any author of the same words is right (AR11)."""
    words = gist(past.answer(number).text) or number
    return any(
        past.answer(n).author == seat and (gist(past.answer(n).text) or n) == words for n in past.numbers
    )


def guessers(past: Round, number: int) -> list[SeatId]:
    seats = (one.seat for one in past.hunches if number in one.authors)
    return [seat for seat in dict.fromkeys(seats) if seat != past.answer(number).author]


def sleuths(past: Round, number: int) -> list[SeatId]:
    """Returns the seats that saw through this answer."""
    right = {one.seat for one in past.hunches if _is_by(past, number, one.authors.get(number))}
    return [seat for seat in guessers(past, number) if seat in right]


def right_hunches(past: Round) -> Counter[SeatId]:
    return Counter(seat for number in past.numbers for seat in sleuths(past, number))


def votes(past: Round, number: int) -> int:
    """A phone that was not told its own answer may have marked it, and that does not count."""
    return sum(one.funniest == number and not _is_by(past, number, one.seat) for one in past.hunches)


def crowd_favorite(past: Round) -> int | None:
    first, second, *_ = sorted(past.numbers, key=lambda number: -votes(past, number))
    return first if votes(past, first) >= max(FEWEST_FOR_A_CROWD, votes(past, second) + 1) else None


def biggest_laugh(past: Round) -> int | None:
    return max(past.laughs, key=past.laughs.__getitem__, default=None)


def fooled_everybody(past: Round, number: int) -> bool:
    is_missed = past.guesses[number] != past.answer(number).author and not sleuths(past, number)
    return is_missed and len(guessers(past, number)) >= FEWEST_FOR_A_CROWD
