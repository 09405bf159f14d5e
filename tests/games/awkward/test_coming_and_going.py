"""Skips, exits and latecomers."""

from host.games.awkward import events
from host.games.awkward.moves import Place, Write
from host.games.game import Absence, Arrival, Departure, FinalRound
from tests.games.awkward.table import AwkwardTable


def test_ar12_a_skipped_writer_is_no_suspect_and_lowers_the_threshold():
    table = AwkwardTable(6)
    table.roll()
    table.move("Theo", Absence())
    assert "Theo" not in table.state.still_writing
    table.play_round("Tom", right=2)
    assert "Theo" not in table.state.suspects
    assert table.state.phase == "place"


def test_ar12_under_two_answers_the_round_is_void_and_the_card_goes_back():
    table = AwkwardTable(3)
    table.roll()
    table.move("Tom", Write("all alone"))
    table.move("Priya", Absence())
    assert table.told(events.VoidRound)
    assert (table.roller, table.state.phase, len(table.state.pile)) == ("Maria", "roll", 61)


def test_ar12_the_reading_freezes_suspects_and_threshold():
    table = AwkwardTable(6)
    table.write()
    assert table.refused("Theo", Absence()) == "not_waiting_for"
    table.move("Theo", Departure())
    table.play_round("Tom", right=2)
    assert table.told(events.Tally)[0].needed == 3


def test_ar21_leaving_before_the_reading_drops_the_answer_and_the_chips():
    table = AwkwardTable(6)
    table.park("Theo", "A1")
    table.roll()
    table.move("Theo", Write("goodbye"))
    table.move("Theo", Departure())
    table.write()
    assert (table.state.chips, len(table.state.round.answers), table.state.guesses_needed) == ({}, 4, 2)


def test_ar21_a_favorite_whose_author_left_bumps_but_gives_no_chip():
    table = AwkwardTable()
    table.park("Priya", table.photo)
    table.write()
    table.move("Tom", Departure())
    table.play_round("Tom", right=3)
    assert table.state.chips == {}
    assert table.refused("Maria", Place(table.photo)) == "photo_space"


def test_ar21_a_roller_who_goes_before_the_lock_voids_the_round_and_reveals_nothing():
    for going in (Departure(), Absence()):
        table = AwkwardTable()
        table.write()
        table.pick("Tom")
        table.move("Maria", going)
        assert (table.roller, table.state.phase, table.state.scored) == ("Tom", "roll", ())
        assert not table.told(events.Unmasking)


def test_ar21_after_the_lock_the_round_is_scored_and_a_skipped_rollers_chip_is_placed():
    for going, chips in ((Departure(), 0), (Absence(), 1)):
        table = AwkwardTable()
        table.play_round("Priya", right=3)
        table.move("Maria", going)
        assert (table.chips("Maria"), table.chips("Priya"), table.roller) == (chips, 1, "Tom")


def test_ar21_under_three_seats_the_game_waits_for_a_third_or_ends_on_most_chips():
    table = AwkwardTable(3)
    table.play_round("Tom")
    table.write()
    table.move("Priya", Departure())
    short = table.state
    assert short.phase == "short"
    table.move("Sam", Arrival())
    assert table.state.phase == "roll"
    table.state = short
    table.move("Maria", FinalRound(True))
    assert table.state.winners == ("Tom",)


def test_ar22_a_latecomer_sits_down_between_rounds_to_roll_last():
    table = AwkwardTable()
    table.play_round("Tom")
    table.move("Sam", Arrival())
    assert (table.roller, table.state.seats) == ("Tom", ("Maria", "Sam", "Tom", "Priya", "Jo"))
    assert table.chips("Sam") == 0
    table.roll()
    assert table.refused("Ida", Arrival()) == "between_rounds_only"
