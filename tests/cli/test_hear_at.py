"""`partyhost hear --at`, with real speech through Whisper and MiniLM."""

import json
import subprocess

import pytest
import soundfile

from tests.audio import RATE, in_a_room, need_whisper, synthesize
from tests.end_to_end.running import COMMAND
from tests.hosting import TABLE, awkward_at, classifier


def hear(*arguments):
    return subprocess.run(
        [*COMMAND, "hear", "--offline", *map(str, arguments)], capture_output=True, text=True
    )


@pytest.mark.parametrize("as_text", [True, False])
def test_each_input_is_heard_afresh_and_the_folder_is_left_untouched(as_text, tmp_path):
    need_whisper()
    classifier()
    table = awkward_at("guess", people=("Maria", "Tom", "Grandma", "Henry"), folder=tmp_path / "data")
    first, second, third = table.writers
    table.do(TABLE, "guess", author=table.seat(first))
    said = [
        f"No, I meant {second}.",
        "Which names can I still use?",
        f"{second}, do you want some tea?",
        "I think we should stop the game now.",
        f"My money is on {third} for this one.",
    ]
    files = [tmp_path / f"{n}.wav" for n in range(len(said))]
    for text, file in zip(said, files, strict=True):
        soundfile.write(file, in_a_room(synthesize(text), RATE, ringing_s=0.3), RATE)
    before = {file: file.read_bytes() for file in (tmp_path / "data").iterdir()}
    done = hear("--at", tmp_path / "data", *(["--text", *said] if as_text else files))
    lines = list(map(json.loads, done.stdout.splitlines()))
    assert [(line["verdict"], line["move"]) for line in lines] == [
        ("act", {"type": "guess", "author": table.seat(second), "answer": 1}),
        ("act", None),
        ("ignore", None),
        ("confirm", {"type": "end_game"}),
        ("act", {"type": "guess", "author": table.seat(third), "answer": 2}),
    ]
    assert [line["says"] for line in lines[1:3]] == [f"That leaves {second} and {third}.", ""]
    assert before == {file: file.read_bytes() for file in (tmp_path / "data").iterdir()}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--at nowhere --text hello", "no saved party in nowhere"),
        ("--text hello", "--text needs --at"),
        ("--at . --ask author a.wav", "give it alone"),
        ("--ask author --answers 3 a.wav", "'--players'"),
    ],
)
def test_a_mistake_gets_one_sentence(arguments, cause):
    done = hear(*arguments.split())
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert cause in done.stderr
