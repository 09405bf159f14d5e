"""From the opening roll to the reveal. Tests carry the numbers of the rules in docs/rules-awkward.md."""

import pytest

from host.games.awkward import AWKWARD, events
from host.games.awkward.answers import even_out
from host.games.awkward.moves import Favorite, Guess, Lock, NewPhoto, NewQuestion, Roll, Write
from host.games.game import NotAllowed
from tests.games.awkward.table import AwkwardTable
from tests.games.table import CARDS, PLAYERS, start


@pytest.fixture
def table():
    return AwkwardTable()


def test_a2_a31_each_of_62_cards_is_in_the_hidden_pile_and_on_one_space():
    state, _ = start(AWKWARD, 4, seed=1)
    assert sorted([state.round.card, *state.pile]) == sorted(state.board) == sorted(CARDS)
    assert state.pile != start(AWKWARD, 4, seed=2)[0].pile
    assert "pile" not in AWKWARD.view(state, "Maria")


def test_a4_ar4_the_highest_roll_goes_first_and_only_those_who_tied_roll_again():
    ties = 0
    for seed in range(40):
        state, steps = start(AWKWARD, 6, seed)
        rolling = list(PLAYERS[:6])
        for rolls in steps[1].event.rounds:
            assert list(rolls) == rolling
            rolling = [seat for seat, roll in rolls.items() if roll == max(rolls.values())]
            ties += len(rolling) > 1
        assert rolling == [state.roller]
    assert ties


def test_a5_a30_the_roller_passes_clockwise_and_rounds_are_counted(table):
    rollers = []
    for favorite in ["Tom", "Priya", "Jo", "Maria"]:
        table.play_round(favorite)
        rollers.append((table.view()["round"], table.roller))
    assert rollers == [(2, "Tom"), (3, "Priya"), (4, "Jo"), (5, "Maria")]


def test_a6_a_round_opens_on_the_top_card(table):
    top = table.state.pile[0]
    table.play_round("Tom")
    assert table.view()["card"] == table.told(events.Photo)[0].card == top


def test_a7_ar3_the_die_picks_one_of_twenty_questions():
    numbers = set()
    for seed in range(120):
        table = AwkwardTable(seed=seed)
        table.roll()
        numbers.add(number := table.told(events.DieRoll)[0].number)
        assert table.told(events.QuestionAsked)[0].text == table.state.menu[number - 1]
    assert numbers == set(range(1, 21))
    assert len(set(table.state.menu)) == 20


def test_ar3_a_number_that_has_come_up_moves_on_until_all_are_fresh_again(table):
    table.set(asked=tuple(number for number in range(1, 21) if number != 3))
    table.roll(19)
    assert table.state.round.question == 3
    table.play_round("Tom")
    table.roll(19)
    assert table.state.round.question == 19


def test_a8_ar3_the_roller_may_change_the_question_until_the_first_answer(table):
    assert table.refused("Maria", Roll(21)) == "no_such_question"
    table.roll(20)
    table.move("Maria", NewQuestion())
    assert table.state.round.question == 1
    table.move("Maria", NewQuestion(20))
    assert table.state.round.question == 20
    assert table.refused("Tom", NewQuestion()) == "not_your_turn"
    table.move("Tom", Write("first"))
    assert table.refused("Maria", NewQuestion()) == "question_fixed"


def test_a9_a10_a32_everyone_but_the_roller_writes_whatever_they_like(table):
    table.roll()
    assert table.refused("Maria", Write("mine")) == "roller_writes_nothing"
    table.write(Tom="this is Tom", Priya="42", Jo="🐐")
    assert sorted(AWKWARD.writing.readings(table.state)) == ["42", "this is tom", "🐐"]


def test_a11_a12_a13_the_question_and_every_answer_are_read_before_any_choice(table):
    table.write()
    assert [type(event) for event, _ in table.steps] == [events.ReadingStart] + [events.Reading] * 3
    assert table.steps[0].event.question == table.view()["question"]
    for read, (_, state) in enumerate(table.steps):
        assert len(AWKWARD.view(state, "Maria")["answers"]) == read
        assert AWKWARD.moves(state, "Maria") == []


def test_a11_ar10_any_answer_can_be_read_first():
    firsts = set()
    for seed in range(20):
        table = AwkwardTable(seed=seed)
        table.write()
        firsts.add(table.state.round.answer(1).author)
    assert firsts == {"Tom", "Priya", "Jo"}


def test_a14_ar9_the_favorite_comes_first_and_can_change_until_the_first_guess(table):
    table.write()
    assert table.refused("Maria", Guess("Tom", 1)) == "favorite_first"
    assert table.refused("Maria", Favorite(4)) == "no_such_answer"
    table.move("Maria", Favorite(1))
    table.move("Maria", Favorite(2))
    table.move("Maria", Guess("Tom", 1))
    assert table.refused("Maria", Favorite(3)) == "favorite_fixed"
    assert table.view()["favorite"] == 2


def test_a15_a16_a18_no_author_is_shown_until_every_guess_is_locked(table):
    table.write()
    table.pick("Tom")
    table.move("Maria", Guess("Tom", 1))
    assert table.refused("Maria", Lock()) == "guess_them_all"
    table.guess(right=1)
    for seat in [None, *table.state.seats]:
        assert [answer["author"] for answer in table.view(seat)["answers"]] == [None] * 3
    table.lock()
    unmaskings = [step for step in table.steps if isinstance(step.event, events.Unmasking)]
    shown = [sum(bool(a["author"]) for a in AWKWARD.view(state, None)["answers"]) for _, state in unmaskings]
    assert shown == [1, 2, 3]
    assert unmaskings[-1].event.author == "Tom"  # the favorite is kept for last


def test_ar8_naming_an_author_again_moves_the_guess_and_the_last_fills_itself_in():
    table = AwkwardTable(5)
    table.write()
    table.pick("Tom")
    assert table.refused("Maria", Guess("Maria", 1)) == "not_a_suspect"
    table.move("Maria", Guess("Tom"))
    table.move("Maria", Guess("Tom", 3))
    assert table.state.round.guesses == {3: "Tom"}
    table.move("Maria", Guess("Jo"))
    table.move("Maria", Guess("Nana"))
    assert table.state.round.guesses == {1: "Jo", 2: "Nana", 3: "Tom", 4: "Priya"}
    table.move("Maria", Guess("Priya", 1))
    assert table.state.round.guesses == {1: "Priya", 2: "Nana", 3: "Tom", 4: "Jo"}


def test_ar9_ar10_an_answer_is_its_writers_to_see_and_change_until_the_last_arrives(table):
    table.roll()
    table.move("Tom", Write("first thought"))
    table.move("Tom", Write("second thought"))
    assert [table.view(seat)["my_answer"] for seat in ("Tom", "Jo", None)] == ["second thought", None, None]
    assert table.view()["still_writing"] == ("Priya", "Jo")
    table.write()
    assert table.refused("Tom", Write("third thought")) == "not_now"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("  The   GOAT!!! ", "the goat"),
        ("the goat .", "the goat"),
        ("\u201cDon\u2019t\u201d", "don't"),
        ("he said 'hi' to me", "he said hi to me"),
        ("wait ,what…really??", "wait, what, really"),
        ("\uff27\uff2f\uff21\uff34\u200b\x1b\n\u202etime", "goat time"),
        ("$1,000.50 at 5 p.m.", "$1,000.50 at 5 p.m"),
        ("hello :D ;p", "hello 😃 😛"),
        ("👩‍🚀", "👩‍🚀"),
    ],
)
def test_ar10_typing_habits_are_evened_out(typed, shown):
    assert even_out(typed) == shown


@pytest.mark.parametrize(
    ("text", "reason"),
    [("", "blank_answer"), (" \n\u200b", "blank_answer"), ("?!", "blank_answer"), ("x" * 101, "long_answer")],
)
def test_ar12_blank_and_oversized_answers_are_refused(table, text, reason):
    table.roll()
    assert table.refused("Tom", Write(text)) == reason


@pytest.mark.parametrize("seats", [2, 7])
def test_ar5_three_to_six_seats(seats):
    with pytest.raises(NotAllowed, match="seat_count"):
        AwkwardTable(seats)


def test_ar20_a_replaced_photo_drops_the_answers_and_bumps_nobody(table):
    unwanted = table.state.round.card
    table.park("Jo", "H8", "G8")
    table.roll(7)
    table.move("Tom", Write("about the old one"))
    table.move("Maria", NewPhoto())
    assert (table.photo, table.state.round.question, table.state.round.answers) == ("G8", 7, ())
    assert unwanted not in table.state.pile
    assert table.chips("Jo") == 2
    table.write()
    assert table.refused("Maria", NewPhoto()) == "not_now"
