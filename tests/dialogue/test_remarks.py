"""She remembers the evening: one remark a round at most, true to the facts, and only after the reveal."""

import pytest

from host.games.awkward.events import Remark
from host.party import moves
from host.party.moves import Request
from host.party.state import HOST
from tests.hosting import FOUR, TABLE, Hosted


def author(past, number=None):
    return past.answer(number or past.favorite).author


def fooled(past, seat):
    return any(author(past, n) == seat != past.guesses[n] for n in past.numbers)


def is_true(remark, rounds):
    *earlier, now = rounds
    seat, other = remark.seat, remark.other
    as_roller = [past for past in earlier if past.roller == other]
    match remark.variant:
        case "streak":
            return author(earlier[-1]) == author(now) == seat
        case "comeback":
            return seat == author(now) and seat not in map(author, earlier)
        case "fan":
            return now.roller == other and author(as_roller[-1]) == author(now) == seat
        case "rivalry":
            return now.roller == other and fooled(as_roller[-1], seat) and fooled(now, seat)
        case "payback":
            return (
                (earlier[-1].roller, now.roller) == (seat, other)
                and fooled(earlier[-1], other)
                and fooled(now, seat)
            )
        case "revenge":
            return now.bumped == other and any(
                (author(past), past.bumped) == (other, seat) for past in earlier
            )
        case "callback":
            return any(
                (one.text, one.author) == (remark.text, seat) for past in earlier for one in past.answers
            )
    return remark.variant == "near_win"


def robots_play(seed, **settings):
    table = Hosted(seed=seed, **settings)
    for move in [moves.AddBot()] * 5 + [moves.Start()]:
        table.host.submit(Request(HOST, move, "lobby"))
    table.loop.call(lambda: None)
    table.loop.run()
    return table


def test_every_remark_is_true_and_a_round_has_one_at_most():
    kinds = set()
    for seed in range(6):
        table = robots_play(seed)
        events = {id(line.event): line.event for line in table.lines}.values()
        revealed = remarked = 0
        for event in events:
            revealed += getattr(event, "variant", "") == "favorite" and not isinstance(event, Remark)
            if isinstance(event, Remark):
                assert is_true(event, table.state.scored[:revealed]), event
                assert revealed > remarked
                remarked = revealed
                kinds.add(event.variant)
    assert kinds >= {"streak", "rivalry", "payback", "callback", "near_win"}


@pytest.mark.parametrize(("screen", "is_told"), [("auto", False), ("none", True)])
def test_an_effect_stands_for_words_only_where_a_screen_shows_the_rest(screen, is_told):
    table = Hosted(*FOUR, screen=screen)
    table.do(TABLE, "start")
    table.earn("Tom", "Jo")
    told = len(table.lines)
    table.earn("Priya")
    (chip,) = [line for line in table.lines[told:] if line.sound == "chip"]
    assert ("Priya" in chip.text) == is_told
