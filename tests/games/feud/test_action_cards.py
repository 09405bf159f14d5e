import pytest

from host.games.feud import FEUD, events
from host.games.feud.moves import Discard, Draw, Exchange, Keep, NoSwap, PlayBring, PlayTake, Shift, Swap
from host.games.game import Absence
from tests.games.feud.table import FeudTable


@pytest.mark.parametrize(("card", "move"), [("take-0", PlayTake("0-1")), ("bring-0", PlayBring("8-3"))])
def test_f6_f14_f17_fr7_a_drawn_take_or_bring_needs_a_slot_and_waits_a_turn(card, move):
    table = FeudTable(deck=card)
    table.play(Draw())
    assert table.refused("Maria", move) == "finish_first"
    table.play(Exchange("3-0"))
    assert table.cards("Maria") == f"0-0 1-0 2-0 {card}"
    assert table.refused("Maria", move) == "not_your_turn"
    table.play(Absence(), Absence(), move)
    assert (table.state.pile, table.state.player) == ((card,), "Tom")


@pytest.mark.parametrize("card", ["1-1", "bring-0"])
def test_f13_f28_fr8_fr10_take_steals_any_card_into_the_freed_slot_and_leaves_a_hole(card):
    table = FeudTable("0-0 2-0 3-0 take-0", "1-1 1-2 1-3 bring-0")
    table.play(PlayTake(card))
    assert card in table.state.puzzles["Maria"][0]
    assert len(table.state.puzzles["Tom"][0]) == 3
    assert table.told(events.Theft)[0].variant == ("heartbreak" if card == "1-1" else "card")


def test_fr9_take_reaches_a_last_card_and_can_steal_back_but_not_ones_own_or_the_row():
    table = FeudTable("0-0 take-0", "take-1 1-1", "take-2")
    assert (
        table.refused("Maria", PlayTake("0-0"))
        == table.refused("Maria", PlayTake("8-3"))
        == "not_an_opponents"
    )
    table.play(PlayTake("1-1"), PlayTake("take-2"), Absence(), Absence(), PlayTake("1-1"))
    assert [table.cards(seat) for seat in table.state.seats] == ["0-0", "1-1", ""]


def test_f16_fr11_bring_fetches_any_piece_and_the_row_closes_up():
    table = FeudTable("0-0 1-0 2-0 bring-0", row="6-1 0-3 6-2")
    table.set(pile=("take-0",))
    assert table.refused("Maria", PlayBring("take-0")) == "not_in_the_row"
    table.play(PlayBring("0-3"))
    assert (table.cards("Maria"), table.state.row) == ("0-0 0-3 1-0 2-0", ("6-1", "6-2"))


def test_f18_f19_fr14_a_bonus_opens_an_empty_puzzle_ends_the_turn_and_cannot_be_stolen():
    table = FeudTable(tom="0-1 take-0", deck="bonus-0")
    table.play(Draw())
    assert (table.cards("Maria"), table.state.player) == ("0-0 1-0 2-0 3-0 |", "Tom")
    assert table.refused("Tom", PlayTake("bonus-0")) == "not_an_opponents"


def test_f15_f20_fr16_with_holes_in_both_puzzles_the_owner_chooses_and_discards_nothing():
    table = FeudTable("0-0 1-0 2-0 | 3-0", deck="take-0")
    table.play(Draw())
    assert table.refused("Maria", Discard()) == table.refused("Maria", Exchange("0-0")) == "fill_first"
    assert FEUD.moves(table.state, "Maria") == [Keep(0), Keep(1)]
    table.play(Keep(1))
    assert table.cards("Maria") == "0-0 1-0 2-0 | 3-0 take-0"


def test_fr8_a_stolen_card_can_fill_a_hole_in_the_other_puzzle():
    table = FeudTable("0-0 1-0 2-0 take-0 | 3-0")
    table.play(PlayTake("3-1"), Keep(1))
    assert table.cards("Maria") == "0-0 1-0 2-0 | 3-0 3-1"


def test_f21_fr15_a_second_bonus_leaves_the_game_and_another_card_is_drawn():
    table = FeudTable("0-0 1-0 2-0 3-0 |", deck="bonus-1 5-1")
    table.play(Draw())
    assert (table.cards("Maria"), table.state.aside) == ("0-0 1-0 2-0 3-0 | 5-1", ("bonus-1",))


def test_f22_fr17_moving_between_puzzles_costs_the_turn_and_split_pieces_do_not_win():
    assert FeudTable().refused("Maria", Shift("0-0")) == "one_puzzle"
    table = FeudTable("8-0 8-1 8-2 1-0 | 8-3 2-0", row="6-1")
    assert table.refused("Maria", Shift("8-3")) == "cannot_shift"
    table.play(Shift("2-0", "1-0"))
    assert (table.state.winners, table.state.player) == (None, "Tom")
    table.play(Absence(), Absence(), Shift("2-0"), Absence(), Absence(), Shift("8-3"))
    assert table.state.winners == ("Maria",)


def test_f23_f24_fr18_a_swap_trades_whole_puzzles_at_once_and_the_bonus_stays_put():
    table = FeudTable("0-0 | 1-0 take-0", deck="swap-0")
    table.play(Draw())
    assert table.refused("Maria", Keep()) == "finish_first"
    assert table.refused("Maria", Swap("Maria", 0, 1)) == "cannot_swap"
    table.play(Swap("Tom", mine=1))
    assert (table.cards("Maria"), table.cards("Tom")) == ("0-0 | 0-1 1-1 2-1 3-1", "1-0 take-0")
    assert (table.state.pile, table.state.player) == (("swap-0",), "Tom")


def test_f24_f25_fr18_a_swap_may_be_declined_needs_a_card_each_side_and_still_ends_the_turn():
    table = FeudTable(priya="4-0 |", deck="swap-0")
    table.play(Draw())
    assert table.refused("Maria", Swap("Priya", theirs=1)) == "cannot_swap"
    table.play(NoSwap())
    assert (table.cards("Maria"), table.state.player) == ("0-0 1-0 2-0 3-0", "Tom")
    empty_handed = FeudTable("", deck="swap-0")
    empty_handed.play(Draw())
    assert empty_handed.told(events.Swapping) == [events.Swapping("impossible", "Maria")]


def test_an_action_card_is_explained_the_first_time_it_turns_up():
    table = FeudTable(deck="take-0 take-1")
    table.play(Draw())
    assert table.told(events.NewAction) == [events.NewAction("take")]
    table.play(Discard(), Draw())
    assert not table.told(events.NewAction)


@pytest.mark.parametrize(
    ("layout", "expected"),
    [
        ({"maria": "8-0 8-1 8-2 take-0", "tom": "8-3 1-1 2-1", "row": "6-1"}, [PlayTake("8-3", "take-0")]),
        (
            {"maria": "0-0 2-0 3-0 take-0", "tom": "1-1 1-2 1-3 5-1"},
            [PlayTake(f"1-{n}", "take-0") for n in (1, 2, 3)],
        ),
        (
            {"maria": "0-0 2-0 3-0 take-0", "tom": "1-1 1-2 1-3 bring-0", "row": "1-0 6-1"},
            [PlayTake("bring-0", "take-0")],
        ),
    ],
    ids=["wins", "breaks up three", "steals the bring that would win"],
)
def test_a_bot_steals_as_the_rulebook_advises(layout, expected):
    assert FEUD.bot(FeudTable(**layout).state, "Maria", {}) in expected


def test_a_bot_keeps_what_the_next_player_needs_and_buries_what_a_later_one_could_steal():
    blocking = FeudTable("0-0 0-2 2-0 3-0", "1-1 1-2 1-3 5-1", deck="1-0")
    blocking.play(Draw())
    assert FEUD.bot(blocking.state, "Maria", {}) in [Exchange("2-0"), Exchange("3-0")]
    burying = FeudTable("0-0 2-0 3-0 4-3", priya="4-0 4-1 4-2 take-0", deck="6-1")
    burying.play(Draw())
    assert FEUD.bot(burying.state, "Maria", {}) == Exchange("4-3")
