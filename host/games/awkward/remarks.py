"""A good host notices streaks, revenges, rivalries and big laughs, and who deserves an award.

All of it comes from rounds that have been revealed, so no remark can hint at an author.
"""

from collections import Counter
from collections.abc import Iterator

from host.games.awkward import audience
from host.games.awkward.board import Space, chips_of, has_won
from host.games.awkward.events import Remark
from host.games.awkward.state import Awkward, Round
from host.games.game import SeatId, Tallies

CALLBACK_EVERY = 4  # Once in this many rounds, the host brings up an earlier answer.
REMEMBERED_REMARKS = 3  # She makes no kind of remark that is among this many last ones.


def _favorite_author(past: Round) -> SeatId:
    return past.answer(past.favorite or 0).author


def _fooled(past: Round) -> list[SeatId]:
    return [past.answer(n).author for n in past.numbers if past.guesses[n] != past.answer(n).author]


def remark(state: Awkward) -> Remark | None:
    """A round that has just been scored gets one remark at most."""
    now = state.scored[-1]
    earners = [_favorite_author(now), *[now.roller] * (now.right_guesses >= state.guesses_needed)]
    threats = (Remark("near_win", seat) for seat in earners if winning_spaces(state, seat))
    found = (*threats, *_about_the_audience(state), *_about_the_past(state))
    recent = state.remarks[-REMEMBERED_REMARKS:]
    return next((one for one in found if one.variant not in recent and one.seat in state.seats), None)


def winning_spaces(state: Awkward, seat: SeatId) -> list[Space]:
    return [space for space in state.vacant if has_won(state.chips | {space: seat}, seat)]


def _about_the_audience(state: Awkward) -> Iterator[Remark]:
    now = state.scored[-1]
    if crowd := audience.crowd_favorite(now):
        yield Remark(
            "crowd_agrees" if crowd == now.favorite else "crowd", now.answer(crowd).author, now.roller
        )
    earlier = [seconds for past in state.scored[:-1] for seconds in past.laughs.values()]
    if (loudest := audience.biggest_laugh(now)) and earlier and now.laughs[loudest] > max(earlier):
        yield Remark("laugh", now.answer(loudest).author)
    for seat, right in audience.right_hunches(now).most_common(1):
        if right >= len(now.answers) - 1 > 1:
            yield Remark("read_the_table", seat)
    for number in now.numbers:
        if audience.fooled_everybody(now, number):
            yield Remark("fooled_everybody", now.answer(number).author)


def _about_the_past(state: Awkward) -> Iterator[Remark]:
    *earlier, now = state.scored
    author, roller, favorites = _favorite_author(now), now.roller, [*map(_favorite_author, earlier)]
    if now.bumped and any(past.bumped == author and _favorite_author(past) == now.bumped for past in earlier):
        yield Remark("revenge", author, now.bumped)
    if favorites[-1:] == [author]:
        yield Remark("streak", author)
    if len(earlier) >= len(state.seats) and author not in favorites and chips_of(state.chips, author) == 1:
        yield Remark("comeback", author)
    for before in [past for past in earlier if past.roller == roller][-1:]:
        if _favorite_author(before) == author:
            yield Remark("fan", author, roller)
        yield from (Remark("rivalry", seat, roller) for seat in _fooled(before) if seat in _fooled(now))
    for past in earlier[-1:]:
        if past.roller in _fooled(now) and roller in _fooled(past):
            yield Remark("payback", past.roller, roller)
    if len(state.scored) % CALLBACK_EVERY == 0:
        for past in reversed(state.scored[-CALLBACK_EVERY:-1]):
            number = audience.biggest_laugh(past) or past.favorite or 0
            if not past.is_forgotten:
                yield Remark("callback", past.answer(number).author, past.roller, past.answer(number).text)


def tallies(state: Awkward) -> Tallies:
    names = ("favorite", "crowd", "mind_reader", "table_reader", "mystery", "laugh")
    points: dict[str, Counter[SeatId]] = {name: Counter() for name in names}
    for past in state.scored:
        points["favorite"][_favorite_author(past)] += 1
        points["mind_reader"][past.roller] += past.right_guesses
        points["table_reader"] += audience.right_hunches(past)
        points["mystery"].update(_fooled(past))
        for number, answer in enumerate(past.answers, 1):
            points["crowd"][answer.author] += audience.votes(past, number)
            points["mystery"][answer.author] += len(audience.guessers(past, number))
            points["mystery"][answer.author] -= len(audience.sleuths(past, number))
    laughs = [(seconds, past.answer(n).author) for past in state.scored for n, seconds in past.laughs.items()]
    points["laugh"].update(author for _, author in sorted(laughs)[-1:])
    return points
