import json
import os
import subprocess
import sys
from contextlib import closing

import pytest

from host.cli import program
from host.cli.photos import import_photos
from host.photos.library import Library
from tests.end_to_end.running import COMMAND
from tests.photos.files import difference, encoded, opened, photo, scene, write


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PARTYHOST_DATA_DIR", str(tmp_path / "data"))

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["partyhost", "photos", *arguments])
        with pytest.raises(SystemExit) as ending:
            program.run()
        return ending.value.code or 0, *capsys.readouterr()

    return run


def test_add_list_export_and_remove(run, tmp_path):
    tall = scene(1, (200, 500))
    write(tmp_path / "in" / "Big splash.png", encoded(tall, "PNG"))
    write(tmp_path / "in" / "[red]bad.jpg", b"")
    photo(tmp_path / "in" / "IMG_2.jpg", 2)
    code, out, err = run("add", "in")
    assert (code, out) == (0, "2 photos added, 1 refused.\n")
    assert "[red]bad.jpg is empty.\n" in err
    assert "3/3" in err

    splash, other = json.loads(run("list", "--json")[1])
    assert (splash["name"], splash["width"], splash["height"]) == ("big splash", 200, 500)
    assert f"{other['id']}  {other['name']}" in run("list")[1]

    assert run("export", "out/own", "--deck", "own")[0] == 0
    exported = {file.stem: opened(file.read_bytes()) for file in (tmp_path / "out" / "own").iterdir()}
    assert set(exported) == {splash["id"], other["id"]}
    assert difference(exported[splash["id"]], tall) < 10

    assert run("remove", other["id"], "typo")[0] == 2
    assert len(json.loads(run("list", "--json")[1])) == 2
    assert run("remove", other["id"], "The Big Splash")[0] == 0
    assert json.loads(run("list", "--json")[1]) == []


@pytest.mark.parametrize(("deck", "sides"), [(["--deck", "red"], {"red"}), ([], {"red", "blue"})])
def test_export_writes_a_file_for_each_built_in_card(run, tmp_path, monkeypatch, deck, sides):
    monkeypatch.setattr("host.photos.portraits.Portraits.picture", lambda _, card, size: size.encode())
    assert run("export", "out", *deck)[0] == 0
    files = list((tmp_path / "out").iterdir())
    assert len(files) == 62 * len(sides)
    assert {(file.name.split("-")[0], file.read_text()) for file in files} == {(s, "full") for s in sides}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["add"], "PATH"),
        (["add", "nowhere"], "nowhere"),
        (["add", "empty"], "No photos"),
        (["add", "notes.txt"], "notes.txt is not a photo"),
        (["add", "bad.jpg"], "bad.jpg is empty"),
        (["remove", "goat"], "goat"),
        (["export", "notes.txt"], "Cannot write"),
        (["export", "out", "--deck", "green"], "green"),
        (["list", "--data-dir", "notes.txt"], "Cannot use the photos"),
    ],
)
def test_a_mistake_gets_one_sentence(run, tmp_path, arguments, cause):
    write(tmp_path / "notes.txt", b"milk")
    write(tmp_path / "bad.jpg", b"")
    (tmp_path / "empty").mkdir()
    code, _, err = run(*arguments)
    assert (code, len(err.splitlines())) == (2, 1)
    assert cause in err


def test_an_open_library_sees_what_the_command_adds_and_a_restart_restores_nothing(tmp_path):
    file = photo(tmp_path / os.fsdecode(b"caf\xe9 lunch.jpg"))
    with closing(Library(tmp_path / "data" / "photos")) as library:
        assert library.photos() == []
        subprocess.run([*COMMAND, "photos", "add", file, "--data-dir", tmp_path / "data"], check=True)
        (added,) = library.photos()
        library.remove(added.id)
        import_photos(library, [file])
        assert library.photos() == []
