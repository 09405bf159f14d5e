import os
import zipfile

import pytest

from host.photos.library import sources
from tests.photos.files import encoded, photo, scene, stored, write


def zipped(file, members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file


def outcomes(results):
    return {added.message.rpartition("/")[2].split()[0]: added.outcome for added in results}


def test_a_messy_folder_gives_its_photos_and_stays_as_it_was(library, tmp_path):
    top = tmp_path / "pictures"
    photo(top / "a.jpg", 1)
    photo(top / "deep" / "er" / "b", 2)
    photo(top / "deep" / "twin.jpg", 1)
    photo(top / ".thumbnails" / "small.jpg", 3)
    write(top / "._a.jpg", b"\0\5\x16\7")
    write(top / "a.aae", b"<plist>")
    write(top / "bad.jpg", b"\xff\xd8\xff oops")
    zipped(top / "letter.docx", {"logo.jpg": encoded(scene(4))})
    zipped(top / "takeout.zip", {"x/c.jpg": encoded(scene(5)), "x/c.jpg.json": "{}", "__MACOSX/x/d.jpg": "?"})
    (top / "deep" / "loop").symlink_to(top)
    (top / "gone.jpg").symlink_to(top / "nowhere")
    os.mkfifo(top / "pipe")
    before, progress = stored(top), []
    results = library.add_all([top], lambda done, total, added: progress.append((done, total, added)))
    assert outcomes(results) == {
        **dict.fromkeys(["a.jpg", "b", "c.jpg"], "added"),
        **dict.fromkeys(["a.aae", "letter.docx", "c.jpg.json", "pipe"], "skipped"),
        **dict.fromkeys(["bad.jpg", "gone.jpg"], "refused"),
        "twin.jpg": "duplicate",
    }
    assert progress == [(done, 10, added) for done, added in enumerate(results, 1)]
    assert stored(top) == before


def test_the_library_is_not_read_as_a_folder_of_photos(library, tmp_path):
    assert library.add_all([tmp_path]) == []


def test_a_known_folder_is_not_read_again_but_a_changed_file_is(library, tmp_path, monkeypatch):
    top = photo(tmp_path / "top" / "a.jpg", 1).parent
    photo(top / "b.jpg", 2)
    zipped(top / "c.zip", {"c.jpg": encoded(scene(3))})
    library.add_all([top])
    photo(top / "b.jpg", 4)
    labels, read = [], sources.Source.read
    monkeypatch.setattr(sources.Source, "read", lambda source: labels.append(source.label) or read(source))
    assert outcomes(library.add_all([top])) == {"a.jpg": "duplicate", "b.jpg": "added", "c.jpg": "duplicate"}
    assert labels == [str(top / "b.jpg")]


def test_a_removed_photo_comes_back_only_when_asked_for(library, tmp_path):
    paths = [photo(tmp_path / "a.jpg")]
    library.remove(library.add_all(paths)[0].photo.id)
    assert outcomes(library.add_all(paths, restore=False)) == {"a.jpg": "skipped"}
    assert outcomes(library.add_all(paths)) == {"a.jpg": "added"}


def test_bombs_in_a_zip_are_refused_and_the_rest_imports(library, tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "LARGEST_FILE", 1_000_000)
    padded = encoded(scene()) + bytes(900_000)
    members = {"big.jpg": padded * 2, "a.jpg": padded, "b.jpg": padded + b"\0", "z.jpg": encoded(scene(1))}
    members["inner.zip"] = zipped(tmp_path / "inner.zip", {}).read_bytes()
    results = library.add_all([zipped(tmp_path / "bomb.zip", members)])
    assert sorted(outcomes(results[:2]).values()) == ["added", "refused"]
    assert [added.outcome for added in results[2:]] == ["refused", "refused", "added"]


def test_a_zip_writes_nothing_where_its_names_point(library, tmp_path):
    (tmp_path / "in").mkdir()
    (added,) = library.add_all([zipped(tmp_path / "in" / "a.zip", {"../out.jpg": encoded(scene())})])
    assert added.outcome == "added"
    assert list(tmp_path.rglob("*.jpg")) == []


@pytest.mark.parametrize(
    ("method", "spoil", "reason"),
    [
        (zipfile.ZIP_STORED, lambda data: data[:-30], "is a zip that is damaged"),
        (zipfile.ZIP_STORED, lambda data: data.replace(b"JFIF", b"JFIX"), "a.jpg is damaged"),
        (zipfile.ZIP_STORED, lambda data: data.replace(b"\x14\0\0\0", b"\x14\0\1\0"), "password"),
        (zipfile.ZIP_BZIP2, lambda data: data, "compressed in an unusual way"),
    ],
)
def test_an_unusable_zip_is_named_with_the_reason(library, tmp_path, method, spoil, reason):
    file = zipped(tmp_path / "a.zip", {"a.jpg": encoded(scene())}, method)
    (added,) = library.add_all([write(file, spoil(file.read_bytes()))])
    assert added.outcome == "refused"
    assert reason in added.message
