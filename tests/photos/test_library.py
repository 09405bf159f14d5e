import os
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from pathlib import Path

import pytest

from host.photos import library as library_module
from host.photos.decks import OWN_PHOTOS_REST, Decks
from host.photos.library import Library, PhotoError
from host.photos.library.index import FILE_NAME
from host.photos.portraits import Portraits
from tests.photos.files import encoded, opened, photo, scene, stored

ROOT = Path(__file__).parents[2]


def python(program, *arguments):
    command = [sys.executable, "-c", program, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)


def test_a_photo_is_kept_once_and_stays_its_first_owners(library, upload):
    first = upload(encoded(scene()), owner="ann").photo
    copies = (encoded(scene()), encoded(scene(), comment="tagged"), library.index.picture(first.id, "full"))
    for copy in copies:
        again = upload(copy, owner="tom")
        assert (again.outcome, again.photo) == ("duplicate", first)
    assert [photo.owner for photo in library.photos()] == ["ann"]


def test_threads_and_a_second_library_add_side_by_side(library, tmp_path):
    files = [photo(tmp_path / f"{number}.jpg", number // 2) for number in range(16)]
    with closing(Library(tmp_path / "library")) as other, ThreadPoolExecutor(8) as pool:
        results = list(
            pool.map(
                lambda n: (library, other)[n % 2].add(BytesIO(files[n].read_bytes()), "Zoo.jpg", None),
                range(16),
            )
        )
        assert other.photos() == library.photos()
    assert sorted(added.outcome for added in results) == ["added"] * 8 + ["duplicate"] * 8
    assert len({photo.name for photo in library.photos()}) == 8


def test_a_kill_in_mid_save_keeps_what_was_added_and_nothing_of_the_rest(library, tmp_path):
    program = """if True:
        import os, sys; from pathlib import Path; from host.photos.library import Library
        folder, first, second = map(Path, sys.argv[1:])
        library = Library(folder)
        library.add(first.open("rb"), "First light.jpg", None)
        library.index._writer.set_trace_callback(lambda sql: "'puzzle'" in sql and os._exit(9))
        library.add(second.open("rb"), "Second wind.jpg", None)"""
    files = photo(tmp_path / "1.jpg", 1), photo(tmp_path / "2.jpg", 2)
    assert python(program, tmp_path / "library", *files).returncode == 9
    assert [photo.title for photo in library.photos()] == ["First light"]
    assert [added.outcome for added in library.add_all(files)] == ["duplicate", "added"]


def test_a_newer_or_broken_library_is_refused_untouched(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.execute("PRAGMA user_version = 99")
    for cause in ("newer Party Host", "not a database"):
        before = stored(tmp_path)
        with pytest.raises(PhotoError, match=cause):
            Library(tmp_path)
        assert stored(tmp_path) == before
        (tmp_path / FILE_NAME).write_text("scribbles" * 100)


def test_a_decoder_has_low_priority_and_is_replaced_when_it_takes_too_long(tmp_path, monkeypatch):
    file = photo(tmp_path / "a.jpg")
    with closing(Library(tmp_path / "library")) as library:
        with monkeypatch.context() as patch:
            patch.setattr(library_module, "DECODE_TIMEOUT_S", 1e-6)
            file.write_bytes(encoded(scene(size=(4000, 3000))))
            assert "took too long" in library.add(BytesIO(file.read_bytes()), "a.jpg", None).message
        assert library.add(BytesIO(file.read_bytes()), "a.jpg", None).outcome == "added"
        assert os.getpriority(os.PRIO_PROCESS, library._workers.all[-1].start().pid) == 19


def test_the_host_loads_no_decoder(tmp_path):
    program = (
        "import sys; from pathlib import Path; from host.photos.decks import Library;"
        "top = Path(sys.argv[1]); (added,) = Library(top / 'library').add_all([top]);"
        "print(added.outcome, {'PIL', 'pillow_heif', 'numpy', 'pocketsphinx'} & set(sys.modules))"
    )
    assert python(program, photo(tmp_path / "IMG_1.jpg").parent).stdout == "added set()\n"


def test_own_photos_come_first_and_those_seen_lately_last(library, upload):
    decks = Decks(Portraits(), library)
    own = [upload(encoded(scene(seed))).photo.id for seed in range(2)]
    blue = [card.id for card in decks.cards("blue")]

    def order():
        return [card.id for card, _ in sorted(decks.ranked(["blue"]), key=lambda ranked: ranked[1])]

    assert order() == own + blue
    decks.mark_seen([own[0], blue[1]], "first")
    for game in range(OWN_PHOTOS_REST):
        assert order()[0] == own[1]
        decks.mark_seen(blue[5:7], f"game {game}")
    assert order() == [*own, blue[0], *blue[2:5], *blue[7:], blue[1], *blue[5:7]]


def test_a_removed_photo_leaves_a_stand_in_and_no_trace(library, upload, tmp_path):
    decks = Decks(Portraits(), library)
    own = upload(encoded(scene()), "Zanzibar holiday.jpg").photo
    pixels = decks.picture(own.id, "full")[-300:-200]
    assert decks.card(own.id).caption == "Zanzibar holiday"
    assert pixels in stored(tmp_path / "library")
    library.remove(own.id)
    assert (library.photos(), decks.card(own.id).name) == ([], "missing photo")
    assert len(opened(decks.picture(own.id, "puzzle")).getcolors()) == 1
    assert [trace for trace in (pixels, b"anzibar") if trace in stored(tmp_path / "library")] == []


def test_built_in_cards_pass_through(library):
    decks = Decks(Portraits(), library)
    assert decks.card("blue-goat").name == "goat"
    assert opened(decks.picture("blue-goat", "puzzle")).size == (800, 600)
    with pytest.raises(KeyError):
        decks.picture("own-../x", "full")
