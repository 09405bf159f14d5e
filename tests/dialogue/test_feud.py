"""Foto Feud as it is spoken."""

import pytest

from tests.games.feud.hosted import feud_party
from tests.hosting import FOUR, TABLE, Hosted, awkward_at


def hosted(**layout):
    return Hosted(party=feud_party(**layout))


def cards(table, seat):
    return " | ".join(" ".join(sorted(puzzle)) for puzzle in table.state.puzzles[seat])


def test_the_same_party_switches_games_by_voice_without_joining_again():
    table = awkward_at("roll")
    table.do("Maria", "end_game")
    table.hears("let's play photo feud")
    table.hears("start the game", then=60)
    assert table.party.match.name == "feud"
    assert sorted(table.name(seat) for seat in table.state.seats) == sorted(FOUR)


def test_fr1_fr24_one_person_gets_a_bot_nine_make_a_pair_and_a_latecomer_watches():
    alone, crowd = Hosted("Maria", game="feud"), Hosted(*"ABCDEFGHI", game="feud")
    assert (alone.view()["proposal"], crowd.view()["proposal"]) == (["Robo"], ["H & I"])
    alone.do(TABLE, "start")
    alone.do("Late", "join", name="Late")
    assert alone.seat("Late") not in alone.state.seats
    assert alone.view("Late")["match"]["game"]["puzzles"]
    assert alone.refused("Late", "draw") == "sitting_out"


@pytest.mark.parametrize(
    ("layout", "phrases", "marias"),
    [
        ({"deck": "5-1"}, ["draw", "discard"], "0-0 1-0 2-0 3-0"),
        ({"deck": "5-1"}, ["draw", "swap it for the beach"], "1-0 2-0 3-0 5-1"),
        ({"deck": "5-1"}, ["draw", "keep it", "picnic"], "0-0 1-0 3-0 5-1"),
        ({}, ["take the last one", "the wedding"], "0-0 2-0 3-0 8-3"),
        ({"maria": "0-0 take-0"}, ["I'll take Tom's wedding"], "0-0 1-1"),
        ({"maria": "0-0 take-0", "tom": "1-1 bring-0"}, ["steal Tom's bring it back"], "0-0 bring-0"),
        ({"maria": "0-0 bring-0", "row": "2-2 2-3 8-3"}, ["bring back the picnic"], "0-0 2-3"),
        ({"deck": "swap-0"}, ["draw", "swap with Tom"], "0-1 1-1 2-1 3-1"),
        ({"deck": "swap-0"}, ["draw", "no swap"], "0-0 1-0 2-0 3-0"),
        (
            {"maria": "0-0 | 1-0", "deck": "swap-0"},
            ["draw", "swap with Tom", "my second"],
            "0-0 | 0-1 1-1 2-1 3-1",
        ),
        ({"maria": "0-0 | 1-0", "deck": "1-2"}, ["draw", "keep it"], "0-0 | 1-0 1-2"),
        ({"maria": "0-0 | 1-0", "deck": "5-2"}, ["draw", "keep it", "first"], "0-0 5-2 | 1-0"),
        ({"maria": "0-0 | 1-0"}, ["move the beach"], " | 0-0 1-0"),
        ({"maria": "0-0 2-0 | 1-0"}, ["trade the wedding for the picnic"], "0-0 1-0 | 2-0"),
    ],
)
def test_every_turn_can_be_spoken(layout, phrases, marias):
    table = hosted(**layout)
    for phrase in phrases:
        table.hears(phrase)
        table.loop.run(2.1)
        table.listen()
    assert (cards(table, "Maria"), table.mover) == (marias, "Tom")


def test_the_host_asks_which_only_when_the_choice_matters():
    twins = hosted(maria="0-0 take-0", tom="1-1 1-2")
    assert "Which" not in twins.hears("I'll take the wedding")
    assert twins.mover == "Tom"
    table = hosted(maria="0-0 take-0", priya="1-2 4-0")
    assert table.hears("I'll take the wedding") == "Take Tom's wedding or take Priya's wedding?"
    table.hears("Priya's")
    assert cards(table, "Maria") == "0-0 1-2"


def test_an_illegal_turn_is_refused_with_its_reason():
    table = hosted(maria="0-0 | 1-0", deck="5-1")
    assert table.hears("I'll take Tom's wedding") == "For that, you need the I'll Take That card."
    table.do("Maria", "draw")
    before = table.party
    assert table.hears("discard") == "Fill your empty space first."
    assert table.party == before


def test_t4_ar9_a_misheard_discard_can_be_undone_but_not_the_draw():
    table = hosted(deck="5-1")
    table.hears("draw", then=10)
    table.hears("discard")
    table.hears("undo")
    assert (table.mover, table.state.held) == ("Maria", "5-1")
    assert table.hears("undo") == "There's nothing I can undo."


def test_nothing_that_leaves_the_host_tells_the_order_of_the_deck():
    def given_out(deck):
        table = hosted(deck=deck)
        table.do("Maria", "draw")
        table.do("Maria", "discard")
        table.hears("what's the score")
        return [table.get(who).data for who in ("Maria", "Tom", TABLE)], table.said

    assert given_out("5-1 swap-0 0-2") == given_out("5-1 0-2 bonus-0") != given_out("5-2")


def test_nobody_gives_up_a_hand_by_teaming_up_but_a_watcher_can_join_a_team():
    table = hosted()
    assert table.refused("Tom", "pair", person="Tom", partner="Maria") == "between_games_only"
    table.do("Late", "join", name="Late")
    table.do("Late", "pair", person=table.person("Late"), partner="Maria")
    table.do("Late", "draw")
