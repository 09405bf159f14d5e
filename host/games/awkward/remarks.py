"""A good host notices streaks, comebacks, near wins, and who deserves an award."""

from collections import Counter

from host.games.awkward.board import has_won
from host.games.awkward.events import Remark
from host.games.awkward.state import Awkward, Round
from host.games.game import SeatId, Tallies

CALLBACK_EVERY = 4  # Once in this many rounds, the host brings up an earlier answer.


def _favorite_author(past: Round) -> SeatId:
    return past.answer(past.favorite or 0).author


def _nearly_won(state: Awkward, seat: SeatId) -> bool:
    return any(has_won(state.chips | {space: seat}, seat) for space in state.vacant)


def remark(state: Awkward) -> Remark | None:
    """A round that has just been scored gets one remark at most."""
    author = _favorite_author(state.round)
    earned = [author, *([state.roller] if state.round.right_guesses >= state.guesses_needed else [])]
    for seat in earned:
        if seat in state.seats and _nearly_won(state, seat):
            return Remark("near_win", seat)
    earlier = [_favorite_author(past) for past in state.scored[:-1]]
    if author in state.seats and earlier[-1:] == [author]:
        return Remark("streak", author)
    if author in state.seats and len(earlier) >= len(state.seats) and author not in earlier:
        return Remark("comeback", author)
    return _look_back(state, author)


def _fooled(past: Round) -> set[SeatId]:
    return {past.answer(n).author for n in past.numbers if past.guesses[n] != past.answer(n).author}


def _look_back(state: Awkward, author: SeatId) -> Remark | None:
    """The roller's own earlier rounds show who keeps fooling them, or keeps pleasing them."""
    roller = state.round.roller
    before = [past for past in state.scored[:-1] if past.roller == roller]
    if before and author in state.seats and _favorite_author(before[-1]) == author:
        return Remark("fan", author, roller)
    if len(state.scored) % CALLBACK_EVERY == 0:
        for past in reversed(state.scored[-CALLBACK_EVERY:-1]):
            if (sly := _favorite_author(past)) in _fooled(past) and not past.is_forgotten:
                return Remark("callback", sly, past.roller, past.answer(past.favorite or 0).text)
    twice = _fooled(before[-1]) & _fooled(state.round) if before else set()
    rival = next((seat for seat in state.seats if seat in twice), None)
    return Remark("rivalry", rival, roller) if rival and len(state.scored) % 2 else None


def tallies(state: Awkward) -> Tallies:
    points: dict[str, Counter[SeatId]] = {name: Counter() for name in ("favorite", "mind_reader", "mystery")}
    for past in state.scored:
        points["favorite"][_favorite_author(past)] += 1
        points["mind_reader"][past.roller] += past.right_guesses
        points["mystery"].update(_fooled(past))
    return points
