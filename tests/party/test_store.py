"""Moves are saved before they are acknowledged, and are applied once."""

import sqlite3

import pytest

from host.party.moves import NewEvening, Request
from host.party.state import HOST
from host.party.store import FILE_NAME, Store, StoreError
from tests.hosting import TABLE, Hosted, awkward_at


@pytest.mark.parametrize("phase", ["roll", "write", "favorite", "guess", "lock", "place"])
def test_a_restart_resumes_the_game_and_says_where_it_stood(tmp_path, phase):
    before = awkward_at(phase, folder=tmp_path)
    after = Hosted(folder=tmp_path)
    assert after.party == before.party
    after.loop.post(after.host.teller.greet)
    after.listen()
    assert after.said[0] == "I'm back, and so is your game."
    assert len(after.said) > 1


def test_a_move_sent_twice_is_made_once_even_across_a_restart(tmp_path):
    table = Hosted("Maria", folder=tmp_path)
    envelope = table.envelope("Maria", "add_bot")
    for restart in (False, False, True):
        host = Hosted(folder=tmp_path) if restart else table
        assert host.post("Maria", envelope).json == {"ok": True}
        assert host.seating() == ["Maria", "Robo"]


def test_a_stale_move_and_one_out_of_turn_change_nothing():
    table = awkward_at("write")
    late = table.envelope(table.writers[0], "write", text="for the old question")
    table.do(table.mover, "new_question")
    before = table.party
    assert table.post(table.writers[0], late).json["reason"] == "stale"
    assert table.party == before
    assert table.refused(table.writers[0], "new_question") == "not_your_turn"


def test_a_move_that_cannot_be_saved_is_not_acknowledged_and_can_be_sent_again(tmp_path):
    table = awkward_at("roll", folder=tmp_path)
    envelope = table.envelope(TABLE, "roll")
    table.store._db.execute("PRAGMA query_only = ON")
    reply = table.post(TABLE, envelope)
    assert (reply.status_code, table.state.phase) == (507, "roll")
    assert "readonly" in reply.json["message"]
    table.store._db.execute("PRAGMA query_only = OFF")
    assert table.post(TABLE, envelope).json["ok"]


def test_data_from_a_newer_version_is_refused_untouched(tmp_path):
    db = sqlite3.connect(tmp_path / FILE_NAME)
    db.execute("PRAGMA user_version = 99")
    db.close()
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(StoreError, match="newer"):
        Store(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_a_game_left_from_an_earlier_evening_is_offered_not_forced():
    def next_day():
        table = awkward_at("roll")
        table.host.submit(Request(HOST, NewEvening("2031-01-02")))
        table.loop.post(table.host.teller.greet)
        table.listen()
        assert "unfinished game" in table.said[-1]
        table.do("Newcomer", "join", name="Newcomer")
        return table

    resumed, fresh = next_day(), next_day()
    resumed.hears("resume")
    assert len(resumed.view()["match"]["seats"]) == 5
    fresh.do("Tom", "start_fresh")
    assert (fresh.party.match, fresh.seating()) == (None, ["Tom", "Newcomer"])


def test_a_new_evening_with_no_game_left_starts_with_an_empty_table():
    table = Hosted("Maria", "Tom")
    table.host.submit(Request(HOST, NewEvening("2031-01-02")))
    assert (table.seating(), table.party.paused, table.party.organizer) == ([], False, None)
