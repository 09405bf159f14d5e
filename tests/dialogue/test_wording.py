from dataclasses import replace

import pytest

from host.dialogue import wording
from host.games import GAMES
from tests.games.coin import COIN


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        (
            "lines",
            'asks.call = { say = "Call!", puase = 1 }',
            "lines.toml, asks.call: .*field `puase`",
        ),
        ("lines", 'asks.call = { say = "Call!", pause = "long" }', "asks.call: Expected `float`"),
        ("lines", 'asks.call = "{seat:name, call!"', "asks.call: .*unmatched"),
        ("phrases", 'intents.call.phrases = "heads"', r"phrases.toml: Expected `array`"),
        ("topics", '[[topics]]\nid = "win"', "topics.toml: .*missing required field `question`"),
    ],
)
def test_a_slip_in_the_wording_is_named_when_it_loads(file, text, cause, tmp_path, monkeypatch):
    folder = tmp_path / tmp_path.name / "wording"
    folder.mkdir(parents=True)
    (folder.parent / "__init__.py").touch()
    (folder / f"{file}.toml").write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(GAMES, tmp_path.name, replace(COIN, package=tmp_path.name))
    with pytest.raises(wording.WordingError, match=cause):
        getattr(wording, file)(tmp_path.name)
