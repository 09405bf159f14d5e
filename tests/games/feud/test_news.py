"""Pages are told what the last turn did, and each player what it did to them."""

from host.games.feud.moves import Discard, Draw, Exchange, NoSwap, PlayTake, Swap, TakeLast
from host.games.game import Absence, Departure
from tests.games.feud.table import FeudTable


def news(table, seat):
    return [(item["what"], item["by"], item["card"]) for item in table.view()["news"][seat]]


def test_a_theft_is_news_to_its_victim_until_they_have_played():
    table = FeudTable(maria="0-0 1-0 2-0 take-0", deck="5-1 6-1")
    table.play(PlayTake("4-0"))
    assert (news(table, "Priya"), news(table, "Tom")) == ([("robbed", "Maria", "4-0")], [])
    table.play(Draw(), Discard())
    assert news(table, "Priya") == [("robbed", "Maria", "4-0")]
    table.play(Draw())
    assert news(table, "Priya") == []


def test_a_needed_piece_is_news_when_it_is_discarded_and_when_someone_picks_it_up():
    table = FeudTable(priya="4-0 4-1 6-0 7-0", deck="4-2 5-1")
    table.play(Draw(), Discard())
    assert news(table, "Priya") == [("discarded", "Maria", "4-2")]
    table.play(TakeLast(), Exchange("0-1"))
    assert news(table, "Priya") == [("picked_up", "Tom", "4-2")]
    assert news(table, "Maria") == []  # One piece of a picture is not yet a need.
    table.play(Draw())
    assert news(table, "Priya") == [("picked_up", "Tom", "4-2")]


def test_a_swap_is_news_until_the_swapper_leaves():
    table = FeudTable(deck="swap-0")
    table.play(Draw(), Swap("Priya"))
    assert news(table, "Priya") == [("swapped", "Maria", "swap")]
    table.move("Maria", Departure())
    assert (news(table, "Priya"), table.view()["last_turn"]) == ([], None)


def test_the_last_turn_says_what_came_in_and_what_went_out():
    table = FeudTable(deck="5-1 swap-0 6-1")

    def last_turn():
        return tuple(table.view()["last_turn"][key] for key in ("seat", "card", "out", "kept"))

    table.play(Draw(), Exchange("0-0"))
    assert last_turn() == ("Maria", "5-1", "0-0", True)
    table.play(Draw(), NoSwap())
    assert last_turn() == ("Tom", "swap", "swap", False)
    table.play(Draw(), Absence())
    assert last_turn() == ("Priya", "6-1", "6-1", False)


def test_a_game_saved_in_mid_turn_without_recaps_plays_on():
    table = FeudTable(deck="5-1")
    table.play(Draw())
    table.set(recaps=())
    table.play(Discard())
    assert (table.state.row[-1], table.view()["last_turn"]) == ("5-1", None)
