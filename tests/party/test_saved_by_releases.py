"""Data folders that releases wrote. They are never regenerated: every later version must open them."""

import shutil
from pathlib import Path

import pytest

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


def test_version_1_in_a_lesson(opened):
    table = opened("v1-lesson")
    table.send("Maria", "turn_page", by=1)
    assert table.view()["match"]["game"]["chapter"] == 3
