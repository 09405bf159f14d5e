"""`partyhost hear --ask`, with real speech."""

import json

import pytest
import soundfile

from tests.api.test_surface import table_rows
from tests.audio import RATE, synthesize


@pytest.mark.parametrize(
    ("ask", "meanings"),
    [
        ("favorite", {"My favorite is number three.": {"answer": 3}, "Repeat that.": {"command": "repeat"}}),
        (
            "author",
            {"Number two is Maria.": {"answer": 2, "player": "Maria"}, "It was Tom.": {"player": "Tom"}},
        ),
        ("yes-no", {"That's right.": {"yes": True}, "Can somebody pass the potatoes?": None}),
    ],
)
def test_hear_prints_one_line_for_each_recording(run, tmp_path, ask, meanings):
    files = [f"{number}.wav" for number in range(len(meanings))]
    for file, text in zip(files, meanings, strict=True):
        soundfile.write(tmp_path / file, synthesize(text), RATE)
    done = run("hear", "--ask", ask, "--players", "Maria,Tom,Nana Jo", "--answers", 3, *files)
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(line["file"], line["meaning"]) for line in lines] == list(
        zip(files, meanings.values(), strict=True)
    )
    (_, listed), *_ = (row for row in table_rows("Commands") if "hear --ask" in "".join(row[0]))
    assert {key for line in lines for key in (*line, *(line["meaning"] or ()))} <= set(listed)
