"""Data folders that releases wrote. They are never regenerated: every later version must open them."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from host.party.store import FILE_NAME, Store
from host.photos.library import Library
from tests.hosting import TABLE, Hosted

SAVED = Path(__file__).parents[1] / "saved"


@pytest.fixture
def opened(tmp_path):
    def opened(name):
        folder = shutil.copytree(SAVED / name, tmp_path / name)
        libraries.append(Library(folder / "photos"))
        return Hosted(folder=folder, library=libraries[-1])

    libraries = []
    yield opened
    for library in libraries:
        library.close()


def test_version_1_in_the_middle_of_guessing(opened):
    table = opened("v1-awkward")
    assert table.seating() == ["Maria", "Tom", "Priya & Nana", "Jo"]
    assert table.store.links().code == "ACFH"
    assert [photo["title"] for photo in table.get("Tom", "/api/photos").json["photos"]] == ["Walrus day"]
    assert len(table.view()["match"]["game"]["answers"]) == 3
    table.do(TABLE, "undo")
    table.do(TABLE, "end_game")
    assert "Walrus day" in table.get("Tom", "/api/album").text
    assert table.get("Tom", "/api/album").text.count("<q>first round") == 3


def test_version_1_with_a_feud_card_in_hand(opened):
    table = opened("v1-feud")
    assert table.view()["match"]["game"]["held"]
    table.do(table.mover, "discard")


def test_version_1_with_a_team_and_a_game_that_spans_two_evenings(opened):
    table = opened("v1-team")
    assert table.view()["settings"]["menu"] == "kids"
    assert [game.evening for game in table.store.keepsakes()] == ["2026-12-24", "2026-12-25"]
    table.do(TABLE, "skip", seat=table.state.roller)
    warning = table.warned("Jo", "unpair", person=table.person("Jo"))
    assert warning == "Jo will leave one chip behind with Tom."
    table.do(TABLE, "end_game")
    assert table.view()["match"]["winner_names"] == ["Tom", "Ray"]


def test_version_1_with_a_finished_game_and_another_party_on_its_date(opened):
    table = opened("v1-finished")
    assert table.view()["match"]["award_names"] == {"favorite": ["Tom"]}
    assert "round 1 by tom" in table.get("Tom", "/api/album").text
    table.next_evening("2026-12-25")
    table.do("Ada", "join", name="Ada")
    assert table.get("Ada", "/api/album").status_code == 404


@pytest.mark.parametrize("name", ["v1-awkward", "v1-feud", "v1-lesson", "v1-team", "v1-finished"])
def test_a_migration_runs_once_and_leaves_the_albums_and_the_time_of_saving_alone(name, tmp_path):
    folder = shutil.copytree(SAVED / name, tmp_path / name)

    def stored():
        with closing(sqlite3.connect(folder / FILE_NAME)) as db:
            queries = (
                "SELECT * FROM keepsakes",
                "SELECT name, saved_at FROM snapshots",
                "SELECT * FROM snapshots",
            )
            return [db.execute(query).fetchall() for query in queries]

    before = stored()
    Store(folder, check=True).close()
    after = stored()
    Store(folder, check=True).close()
    assert (after[:2], after) == (before[:2], stored())


def test_version_1_in_a_lesson(opened):
    table = opened("v1-lesson")
    table.send("Maria", "turn_page", by=1)
    assert table.view()["match"]["game"]["chapter"] == 3


@pytest.mark.parametrize("name", ["v1-awkward", "v1-team"])
def test_a_party_that_never_chose_gets_the_filter_even_in_its_unfinished_game(opened, name):
    table = opened(name)
    assert table.view()["settings"]["filter"] == "on"
    assert "shit" in table.state.rude
