"""With no microphone, she tells nobody to speak."""

import re

import pytest

from host.dialogue import wording
from host.dialogue.wording.schema import as_list
from host.games import GAMES
from tests.hosting import FOUR, TABLE, Hosted


@pytest.mark.parametrize("game", [None, *GAMES])
def test_with_no_microphone_no_line_says_say(game):
    """The two that are left out can only follow speech, or are about her own speaking."""
    for key, entry in wording.lines(game).items():
        for text in (*as_list(entry.say), *as_list(entry.brief), *entry.flavor, entry.first, entry.note):
            text = re.sub(r"<[^|]*\|([^>]*)>", r"\1", text or "")
            assert key in ("talk.rowdy", "talk.confirm") or not re.search(
                r"(?i)(?<!can )(?<!no )\bsay\b", text
            ), key


def test_with_no_microphone_she_points_to_the_buttons():
    table = Hosted(*FOUR)
    table.host.on_microphone(False)
    table.do(TABLE, "start")
    assert table.said[-1] == f"{table.mover}, you're the roller. Tap the die."
