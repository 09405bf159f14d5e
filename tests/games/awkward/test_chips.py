"""Earning, placing and bumping chips, and winning."""

import pytest

from host.games.awkward import events
from host.games.awkward.board import SPACES, has_won
from host.games.awkward.moves import Guess, Place
from host.games.game import Ending, FinalRound, Win
from tests.games.awkward.table import AwkwardTable


@pytest.fixture
def table():
    return AwkwardTable()


def test_ar1_the_board_is_eight_by_eight_less_two_holes():
    assert {f"{c}{r}" for c in "ABCDEFGH" for r in range(1, 9)} - set(SPACES) == {"D4", "E4"}


def test_a19_the_favorites_author_takes_the_photos_space(table):
    table.play_round("Priya")
    assert table.state.chips == {"H8": "Priya"}


@pytest.mark.parametrize(
    ("seats", "right", "earns"),
    [
        *[(3, 0, False), (3, 2, True), (4, 1, False), (4, 3, True), (5, 1, False), (5, 2, True)],
        *[(6, 2, False), (6, 3, True), (6, 5, True)],
    ],
)
def test_a20_a21_ar6_enough_right_guesses_earn_a_chip(seats, right, earns):
    table = AwkwardTable(seats)
    table.play_round("Tom", right)
    assert (table.state.phase == "place") == earns


def test_ar8_with_four_seats_the_host_says_that_it_takes_all_three(table):
    table.play_round("Tom", right=1)
    assert table.told(events.Tally) == [events.Tally("needed_all", "Maria", 1, 3)]


def test_a22_ar17_the_roller_places_one_chip_on_any_vacant_space_even_to_block(table):
    table.park("Jo", "A1", "A2")
    table.play_round("Tom", right=3)
    assert table.refused("Maria", Place("A1")) == "space_taken"
    assert table.refused("Maria", Place("D4")) == "no_such_space"
    table.move("Maria", Place("A3"))
    assert table.state.chips == {"A1": "Jo", "A2": "Jo", "A3": "Maria", "H8": "Tom"}
    assert table.roller == "Tom"


@pytest.mark.parametrize(("mine", "space"), [(("F1", "F3"), "F2"), (("F1",), "A3")])
def test_you_choose_wins_if_it_can_and_else_blocks(table, mine, space):
    table.park("Jo", "A1", "A2")
    table.park("Maria", *mine)
    table.play_round("Tom", right=3)
    table.move("Maria", Place())
    assert table.state.chips[space] == "Maria"


@pytest.mark.parametrize("parked", ["Maria", "Jo"])
def test_a23_ar15_the_favorite_bumps_the_roller_or_a_third_party(table, parked):
    table.park(parked, table.photo)
    table.play_round("Tom")
    assert table.state.chips == {"H8": "Tom"}
    assert table.told(events.Bump) == [events.Bump(parked, "H8")]


def test_a24_ar14_the_authors_own_chip_stays_and_earns_no_other(table):
    table.park("Tom", table.photo)
    table.play_round("Tom")
    assert table.state.chips == {"H8": "Tom"}
    assert not table.told(events.Bump)


def test_ar13_reveal_then_bump_then_chips_and_no_bump_on_the_flip(table):
    table.park("Jo", "H8", "G8")
    table.play_round("Tom", right=3)
    order = [type(event) for event, _ in table.steps][-4:]
    assert order == [events.Unmasking, events.Bump, events.FavoriteChip, events.Tally]
    table.move("Maria", Place("A1"))
    assert table.state.chips[table.photo] == "Jo"


def test_ar16_a_bumped_roller_on_four_chips_ends_on_four(table):
    table.park("Maria", "A1", "C1", "E1", "H8")
    table.play_round("Tom", right=3, place="A5")
    assert (table.chips("Maria"), table.state.winners) == (4, None)


def test_a3_a25_the_fifth_chip_wins(table):
    table.park("Tom", "A1", "C1", "E1", "G1")
    table.play_round("Tom")
    assert table.told(Win) == [Win("five", ("Tom",))]
    assert table.refused("Tom", Place()) == "game_over"


@pytest.mark.parametrize("spaces", [("F8", "G8"), ("H6", "H7"), ("F6", "G7")])
def test_a26_ar2_free_chips_and_a_photos_chip_make_a_line(table, spaces):
    table.park("Tom", *spaces)
    table.play_round("Tom")
    assert table.told(Win) == [Win("line", ("Tom",))]
    assert set(table.view()["lines"]) == {*spaces, "H8"}


@pytest.mark.parametrize(
    ("spaces", "wins"),
    [("C1 B2 A3", True), ("B4 C4 F4", False), ("D2 D3 D5", False), ("G1 H1 A2", False), ("A1 B1 D1", False)],
)
def test_ar2_holes_edges_and_gaps_break_a_line(spaces, wins):
    assert has_won(dict.fromkeys(spaces.split(), "Tom"), "Tom") == wins


def test_a27_ar18_the_roller_still_places_and_shares_the_win(table):
    table.park("Tom", "A1", "C1", "E1", "G1")
    table.park("Maria", "A5", "A6")
    table.play_round("Tom", right=3)
    assert table.state.winners is None
    table.move("Maria", Place("A7"))
    assert table.told(Win) == [Win("joint", ("Maria", "Tom"))]


def test_ar11_naming_either_author_of_identical_answers_is_right(table):
    table.write(Tom="The goat!", Priya="the, goat")
    table.pick("Jo")
    table.move("Maria", Guess("Priya", table.number_of("Tom")))
    table.move("Maria", Guess("Tom", table.number_of("Priya")))
    table.lock()
    assert table.state.round.right_guesses == 3


def test_ar11_identical_favorites_roll_off_unless_one_author_holds_the_space():
    def holder(seed, parked):
        table = AwkwardTable(seed=seed)
        table.park(parked, table.photo)
        table.play_round("Tom", right=3, Tom="goat", Priya="GOAT")
        return table.state.chips["H8"]

    assert {holder(seed, parked="Jo") for seed in range(12)} == {"Tom", "Priya"}
    assert {holder(seed, parked="Priya") for seed in range(12)} == {"Priya"}


def test_ar19_an_empty_pile_ends_on_most_chips_with_ties_shared(table):
    table.set(pile=())
    table.park("Jo", "A1")
    table.play_round("Tom")
    assert table.state.winners == ("Tom", "Jo")


def test_t5_last_round_finishes_the_round_in_play(table):
    table.roll()
    table.move("Maria", FinalRound(True))
    assert table.state.winners is None
    table.play_round("Priya")
    assert table.told(Win) == [Win("most", ("Priya",))]


def test_a_game_ended_before_any_chip_has_no_winner(table):
    table.move("Maria", Ending())
    assert table.state.winners == ()
