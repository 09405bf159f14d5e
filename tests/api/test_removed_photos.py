"""A photo that its owner removes leaves the game, and another is dealt in its place."""

from contextlib import closing

import pytest

from host.photos.library import Library
from tests.api.test_family_photos import upload
from tests.hosting import FOUR, TABLE, Hosted


@pytest.fixture
def library(tmp_path):
    with closing(Library(tmp_path / "photos")) as library:
        yield library


def remove(table, photo):
    assert table.get("Tom", f"/api/photos/{photo}", "DELETE").json["ok"]
    table.listen()
    assert photo.encode() not in table.get("Tom").data
    pictures = table.party.match.game.photos.in_use(table.state)
    assert photo not in pictures
    assert len(pictures) == len(set(pictures))


@pytest.mark.parametrize("written", [None, 0, 1, 3])
def test_the_photo_in_play_is_replaced_and_never_comes_back(library, written):
    table = Hosted(*FOUR, library=library)
    photo = upload(table, "Tom", 1)
    table.do(TABLE, "start")
    if written is not None:
        table.do(TABLE, "roll")
    for name in table.writers[: written or 0]:
        table.do(name, "write", text=f"by {name}")
    (listed,) = table.get("Tom", "/api/photos").json["photos"]
    assert listed["warning"] == ("This round's answers will be thrown away." if written == 1 else "")
    remove(table, photo)
    assert len(table.state.round.answers) == (3 if written == 3 else 0)
    assert table.view()["cards"][table.state.round.card]["caption"] in " ".join(table.said[-3:])
    table.do(TABLE, "skip", seat=table.state.roller)
    assert sorted([*table.state.pile, table.state.round.card]) == sorted(table.state.board)


def test_a_photo_that_is_still_face_down_or_under_a_chip_is_replaced(library):
    table = Hosted(*FOUR, library=library)
    photos = {upload(table, "Tom", seed) for seed in (1, 2, 3)}
    table.do(TABLE, "start")
    table.play_round()
    table.listen()
    chips = table.state.chips
    for photo in photos - {table.state.round.card}:
        remove(table, photo)
    assert table.state.chips == chips
    assert "face_down" not in table.view()["match"]["game"]["board"].values()


def test_in_foto_feud_its_pieces_show_another_picture(library):
    table = Hosted(*FOUR, library=library, game="feud")
    photo = upload(table, "Tom", 1)
    table.do(TABLE, "start")
    before = table.state
    assert photo in before.pictures
    remove(table, photo)
    assert (table.state.puzzles, table.state.deck) == (before.puzzles, before.deck)


def test_a_photo_that_was_removed_from_a_terminal_is_replaced_too(library):
    table = Hosted(*FOUR, library=library)
    photo = upload(table, "Tom", 1)
    table.do(TABLE, "start")
    library.remove(photo)
    table.loop.call(table.app.replace_removed_photos).result()
    assert photo not in table.state.board
