"""An album belongs to one party, holds what was true at the time, and can be deleted by itself."""

import subprocess

import pytest

from tests.end_to_end.running import COMMAND
from tests.hosting import FOUR, TABLE, Hosted, awkward_at

FIVE = (*FOUR, "Ray")


def kept(table):
    return [(game.evening, page.entries) for game in table.store.keepsakes() for page in game.pages]


def test_the_album_keeps_the_names_of_the_moment():
    table = awkward_at("roll", FIVE)
    table.play_round()
    table.listen()
    table.do(TABLE, "end_game")
    before = table.store.keepsakes()
    winner = before[0].winners[0]
    other = next(name for name in FIVE if name != winner)
    table.do(winner, "pair", person=table.person(winner), partner=table.person(other))
    table.do(other, "rename", person=table.person(other), name="Zed")
    assert table.store.keepsakes() == before


def test_an_unfinished_games_rounds_stay_with_their_own_evening(tmp_path):
    table = Hosted(*FOUR, folder=tmp_path)
    table.next_evening("2031-01-01")
    for name in FOUR:
        table.do(name, "join", name=name)
    table.do(TABLE, "start")
    table.play_round()
    table.next_evening("2031-01-08")
    table.do(TABLE, "resume")
    table.play_round()
    table.listen()
    table.do(TABLE, "end_game")
    assert [evening for evening, _ in kept(table)] == ["2031-01-01", "2031-01-08"]
    album = table.get("Tom", "/api/album").text
    assert ("round 1 by" in album, "round 2 by" in album) == (False, True)
    table.store.close()
    subprocess.run([*COMMAND, "evenings", "delete", "2031-01-01", "--data-dir", tmp_path], check=True)
    assert not any(b"round 1 by" in file.read_bytes() for file in tmp_path.glob("party.*"))
    assert [evening for evening, _ in kept(Hosted(folder=tmp_path))] == ["2031-01-08"]


def a_party(table, date, people=FOUR):
    table.next_evening(date)
    for name in people:
        table.do(name, "join", name=name)
    table.do(TABLE, "start")
    table.earn(people[0])


def delete(table, folder, evening):
    table.store.close()
    subprocess.run([*COMMAND, "evenings", "delete", evening, "--data-dir", folder], check=True)
    return Hosted(folder=folder)


@pytest.mark.parametrize("rounds_since", [0, 1])
def test_a_game_outlives_the_deletion_of_the_evening_that_it_began_on(tmp_path, rounds_since):
    table = Hosted(folder=tmp_path)
    a_party(table, "2031-01-01")
    table.do(TABLE, "roll")
    table.do(table.writers[0], "write", text="never read")
    table.next_evening("2031-01-02")
    if rounds_since:
        table.do(TABLE, "resume")
        table.do(TABLE, "skip", seat=table.state.roller)
        table.earn("Tom")
    scores = table.view()["match"]["scores"]
    table = delete(table, tmp_path, "2031-01-01")
    for words in (b"round 1 by", b"never read"):
        assert not any(words in file.read_bytes() for file in tmp_path.glob("party.*"))
    assert table.view()["match"]["scores"] == scores
    assert len(table.view()["match"]["game"]["last_answers"]) == 3 * rounds_since
    if not rounds_since:
        table.do(TABLE, "resume")
    table.earn("Jo", "Priya", "Jo")
    assert [evening for evening, _ in kept(table)] == ["2031-01-02"] * (3 + rounds_since)
    assert "“”" not in " ".join(table.said)


def test_two_parties_on_one_date_have_an_album_each():
    table = Hosted()
    a_party(table, "2031-01-01")
    table.do(TABLE, "end_game")
    a_party(table, "2031-01-01", ("Ada", "Ben", "Cy"))
    table.do(TABLE, "end_game")
    album = table.get("Ada", "/api/album").text
    assert ("by ada" in album or "by ben" in album, "by maria" in album) == (True, False)
    assert [evening for evening, _ in kept(table)] == ["2031-01-01", "2031-01-01-2"]


def test_a_family_that_takes_over_the_table_at_once_is_not_given_the_last_ones_answers():
    table = Hosted()
    a_party(table, "2031-01-01")
    table.do(TABLE, "end_game")
    table.do("Ada", "join", name="Ada")
    for name in FOUR:
        table.do(TABLE, "remove", person=table.person(name))
    assert table.get("Ada", "/api/album").status_code == 404
    assert b"by maria" not in table.get("Ada").data
    assert len(kept(table)) == 1
