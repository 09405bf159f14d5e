"""The deal, ordinary turns and the end. Tests carry the numbers of the rules in docs/rules-feud.md."""

from collections import Counter

import pytest

from host.games.feud import FEUD, events
from host.games.feud.cards import best_match, full_deck, is_piece, kind
from host.games.feud.moves import Discard, Draw, Exchange, Keep, PlayBring, TakeLast
from host.games.game import Absence, Departure, FinalRound, NotAllowed, Win
from tests.games.feud.table import FeudTable
from tests.games.table import PLAYERS, start


def deals(seats, count):
    for seed in range(count):
        yield next(state for event, state in start(FEUD, seats, seed)[1] if isinstance(event, events.Deal))


@pytest.mark.parametrize(
    ("seats", "pictures", "take", "swap", "bonus", "cards"),
    [
        *[(2, 7, 3, 1, 2, 37), (3, 9, 3, 1, 2, 45), (4, 11, 4, 2, 2, 56), (5, 13, 4, 2, 3, 65)],
        *[(6, 15, 5, 2, 3, 75), (7, 17, 5, 2, 4, 84), (8, 19, 6, 2, 4, 94)],
    ],
)
def test_f2_fr1_fr2_the_deck_fits_the_table_and_every_card_is_unique(
    seats, pictures, take, swap, bonus, cards
):
    deck = full_deck(seats)
    actions = Counter(kind(card) for card in deck if not is_piece(card))
    assert actions == {"take": take, "bring": take, "swap": swap, "bonus": bonus}
    assert len(set(deck)) == len(deck) == cards
    assert len(set(next(deals(seats, 1)).pictures)) == pictures


def test_f1_one_cannot_play_alone():
    with pytest.raises(NotAllowed, match="seat_count"):
        start(FEUD, 1, seed=0)


def test_f3_fr5_fr6_everyone_is_dealt_four_and_never_a_swap_a_bonus_or_a_win():
    bonuses = actions = 0
    for state in deals(2, 3000):
        for first, *second in state.puzzles.values():
            assert len(first) == 4
            assert not {"swap", "bonus"} & {kind(card) for card in first}
            assert best_match([first]) < 4
            assert second in ([], [()])
            bonuses, actions = bonuses + len(second), actions + (not all(map(is_piece, first)))
        assert len(state.deck) + len(state.aside) == 37 - 8
    assert bonuses
    assert actions


def test_fr3_anyone_may_go_first_and_then_it_is_clockwise():
    assert {state.to_go for state in deals(3, 30)} == {PLAYERS[n:3] + PLAYERS[:n] for n in range(3)}
    assert FeudTable().refused("Tom", Draw()) == "not_your_turn"


def test_f5_fr4_all_see_the_same_and_nothing_tells_the_order_of_the_deck():
    table = FeudTable(deck="5-1")
    table.play(Draw())
    seen = table.view()
    assert (seen["held"], seen["puzzles"]["Tom"]) == ("5-1", (("0-1", "1-1", "2-1", "3-1"),))
    table.set(deck=table.state.deck[::-1], seed=0)
    assert table.view("Tom") == seen


def test_f4_f7_f9_f29_a_drawn_card_is_exchanged_or_discarded_onto_the_row():
    table = FeudTable(deck="0-2 0-3")
    assert table.refused("Maria", Discard()) == "draw_first"
    table.play(Draw())
    assert table.refused("Maria", Keep()) == "puzzle_full"
    assert table.refused("Maria", Draw()) == "finish_first"
    assert table.refused("Maria", Exchange("0-1")) == "not_yours"
    table.play(Exchange("3-0"), Draw(), Discard())
    assert table.cards("Maria") == "0-0 0-2 1-0 2-0"
    assert (table.state.row, table.state.player) == (("8-3", "3-0", "0-3"), "Priya")


def test_f8_fr10_a_drawn_card_fills_a_hole_without_asking():
    table = FeudTable("0-0 1-0 2-0", deck="5-1")
    table.play(Draw())
    assert (table.cards("Maria"), table.state.player) == ("0-0 1-0 2-0 5-1", "Tom")


def test_a_turn_with_nothing_to_do_but_draw_is_made_without_asking():
    table = FeudTable("0-0 1-0 2-0", deck="5-1")
    table.play(TakeLast())
    assert (table.state.player, table.state.held) == ("Tom", "5-1")


def test_f10_fr13_actions_are_discarded_apart_and_cover_nothing():
    table = FeudTable(deck="take-0")
    table.play(Draw(), Discard(), TakeLast())
    assert (table.state.pile, table.state.held) == (("take-0",), "8-3")


def test_f11_fr12_fr13_the_last_discard_can_be_taken_must_be_kept_and_uncovers_the_one_before():
    table = FeudTable("0-0 1-0 2-0 take-0", row="6-1 6-2")
    table.play(TakeLast())
    assert table.refused("Maria", Discard()) == "must_keep"
    table.play(Exchange("take-0"), TakeLast())
    assert (table.cards("Maria"), table.state.held) == ("0-0 1-0 2-0 6-2", "6-1")


def test_f12_fr13_older_discards_need_a_bring_and_an_empty_row_gives_nothing():
    assert FeudTable(row="6-1 6-2").refused("Maria", PlayBring("6-1")) == "no_such_action"
    table = FeudTable("0-0 1-0 2-0 bring-0", row="")
    assert table.refused("Maria", TakeLast()) == "empty_row"
    assert table.refused("Maria", PlayBring("6-1")) == "not_in_the_row"


def test_f26_fr19_an_empty_deck_is_refilled_from_the_actions_alone_any_number_of_times():
    table = FeudTable()
    table.set(deck=(), pile=("take-0",))
    for _ in range(3):
        table.play(Draw())
        assert table.told(events.Reshuffle)
        assert (table.state.held, table.state.row) == ("take-0", ("8-3",))
        table.play(Discard())


def test_fr20_with_nothing_to_draw_and_no_other_turn_the_game_is_scored():
    table = FeudTable("0-0 0-2 2-0")
    table.set(deck=())
    assert table.refused("Maria", Draw()) == "nothing_to_draw"
    table.play(TakeLast())
    assert table.state.winners == ("Maria",)


def test_f27_fr21_the_fourth_piece_wins_at_once_and_the_third_is_announced():
    table = FeudTable("8-0 8-1 2-0 3-0", "0-1 0-2 0-3 3-1", deck="0-0")
    table.play(TakeLast(), Exchange("2-0"))
    assert table.told(events.ThreeOfFour)
    table.play(Draw(), Exchange("3-1"))
    assert table.told(Win) == [Win("puzzle", ("Tom",), table.state.pictures[0])]
    assert table.refused("Priya", Draw()) == "game_over"


@pytest.mark.parametrize(("laps", "winners"), [("thirty", ("Maria", "Tom")), ("endless", None)])
def test_fr22_after_thirty_turns_each_the_best_match_wins_unless_switched_off(laps, winners):
    table = FeudTable("0-0 0-2 2-0 3-0", "1-0 1-1 2-1 3-1", laps=laps)
    warnings = {}
    for turn in range(1, 91):
        assert table.state.winners is None
        table.move(table.state.player, Absence())
        warnings.update((turn, warning.turns) for warning in table.told(events.LapWarning))
    assert table.state.winners == winners
    assert warnings == ({72: 6, 81: 3, 87: 1} if winners else {})


def test_t5_last_round_finishes_the_lap():
    table = FeudTable(priya="4-0 4-1 6-0 7-0", deck="5-1 5-2 5-3")
    table.play(Draw(), Discard(), FinalRound(True), Draw(), Discard(), Draw())
    assert table.state.winners is None
    table.play(Discard())
    assert table.state.winners == ("Priya",)


def test_fr23_a_leavers_cards_go_under_the_row_and_a_lone_survivor_wins():
    table = FeudTable("0-0 take-0 2-0 3-0 | 6-1 6-2 7-1 7-2", deck="5-1")
    table.play(Draw(), Departure())
    assert table.state.row == ("0-0", "2-0", "3-0", "6-1", "6-2", "7-1", "7-2", "8-3", "5-1")
    assert (table.state.pile, table.state.player) == (("take-0",), "Tom")
    table.move("Priya", Departure())
    assert table.state.winners == ("Tom",)


def test_fr23_a_skipped_players_drawn_card_goes_to_its_pile():
    table = FeudTable(deck="bring-0")
    table.play(Draw(), Absence())
    assert (table.state.pile, table.state.player) == (("bring-0",), "Tom")
