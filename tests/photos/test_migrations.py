"""Libraries that releases wrote. They are never regenerated: every later version must open them.

Each release was given the four files in `photo-originals`, and then told to remove "Old mistake".
Version 1 is by ef4cc2a. Version 2 is by aa355ee, which took "Walrus winking" for a copy of "Walrus day".
"""

import shutil
import sqlite3
from contextlib import ExitStack, closing
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from host.photos.library import Library, migrations
from host.photos.library.index import FILE_NAME
from tests.photos.files import encoded

SAVED = Path(__file__).parents[1] / "saved"
ORIGINALS = SAVED / "photo-originals"
TITLES = {1: ["Lake trip", "Walrus day", "Walrus winking"], 2: ["Lake trip", "Walrus day"]}


def copied(version, tmp_path):
    return shutil.copytree(SAVED / f"photos-v{version}", tmp_path / "photos")


def rows(folder, query):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
        return db.execute(query).fetchall()


@pytest.fixture
def opened():
    with ExitStack() as stack:
        yield lambda folder: stack.enter_context(closing(Library(folder)))


@pytest.mark.parametrize("version", TITLES)
def test_everything_is_still_there_and_a_smaller_copy_is_recognized(opened, tmp_path, version):
    folder = copied(version, tmp_path)
    assert rows(folder, "PRAGMA user_version") == [(version,)]
    queries = ("SELECT * FROM photos", "SELECT * FROM pictures", "SELECT digest, photo FROM fingerprints")
    before = [rows(folder, query) for query in queries]
    library = opened(folder)
    assert [rows(folder, query) for query in queries] == before
    assert [photo.title for photo in library.photos()] == TITLES[version]
    with Image.open(ORIGINALS / "Lake trip.png") as lake:
        again = library.add(BytesIO(encoded(lake.resize((200, 150)))), "small.jpg", None)
    assert (again.outcome, again.photo.title) == ("duplicate", "Lake trip")


@pytest.mark.parametrize(("version", "winking"), [(1, "duplicate"), (2, "added")])
def test_the_same_folder_again_brings_only_the_shot_that_was_taken_for_a_copy(
    opened, tmp_path, version, winking
):
    library = opened(copied(version, tmp_path))
    outcomes = [added.outcome for added in library.add_all([ORIGINALS], restore=False)]
    assert outcomes == ["duplicate", "skipped", "duplicate", winking]
    assert [photo.title for photo in library.photos()] == TITLES[1]


def test_a_photo_removed_after_the_upgrade_stays_out(opened, tmp_path):
    library = opened(copied(2, tmp_path))
    library.remove(library.photos()[0].id)
    assert library.add_all([ORIGINALS / "Lake trip.png"], restore=False)[0].outcome == "skipped"


def test_a_damaged_picture_does_not_stop_the_upgrade(opened, tmp_path):
    folder = copied(1, tmp_path)
    rows(folder, "UPDATE pictures SET jpeg = x'00' WHERE photo = (SELECT id FROM photos WHERE number = 1)")
    assert len(opened(folder).photos()) == 3
    assert rows(folder, "SELECT count(*) FROM looks") == [(2,)]


def test_an_interrupted_upgrade_leaves_the_old_version_whole(opened, tmp_path, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    folder = copied(1, tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(migrations.Workers, "call", interrupt)
        with pytest.raises(KeyboardInterrupt):
            Library(folder)
    assert rows(folder, "PRAGMA user_version") == [(1,)]
    assert [photo.title for photo in opened(folder).photos()] == TITLES[1]


def test_a_made_up_name_gives_way_to_a_true_one(opened, tmp_path):
    folder = copied(2, tmp_path)
    rows(folder, "UPDATE photos SET title = '', name = 'famous souvenir' WHERE title = 'Lake trip'")
    unnamed, walrus = opened(folder).photos()
    assert (unnamed.name.split()[-1], walrus.name) == ("photo", "walrus day")
