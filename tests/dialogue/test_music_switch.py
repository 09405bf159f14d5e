"""Turning the music off and on by voice."""

import pytest

from tests.hosting import FOUR, Hosted, awkward_at

OFF = [
    "turn the music off",
    "no music",
    "stop the music",
    "pause the music",
    "turn the music down",
    "the music is too loud",
    "we don't want any music",
]
ON = ["music please", "put the music back on", "start the music", "turn the music up"]


@pytest.mark.parametrize(("before", "after", "requests"), [("on", "off", OFF), ("off", "on", ON)])
def test_a_request_about_the_music_changes_the_music_and_nothing_else(before, after, requests):
    for words in requests:
        table = awkward_at("write", music=before)
        assert table.says(f"Pixie, {words}") == f"Music {after}.", words
        assert (table.party.settings, table.party.paused) == ({"music": after}, False), words


@pytest.mark.parametrize(
    ("words", "before", "after"),
    [
        ("could you get rid of that music?", "on", "off"),
        ("can we play without the music?", "on", "off"),
        ("can we have some music?", "off", "on"),
    ],
)
def test_peoples_own_words_need_at_most_a_yes(words, before, after):
    table = awkward_at("write", music=before)
    if table.says(f"Pixie, {words}", then=4).endswith("?"):
        table.says("Yes")
    assert table.party.settings == {"music": after}


def test_without_her_name_she_asks_first():
    table = Hosted(*FOUR)
    assert "Shall I turn the music off?" in table.says("Turn the music off", then=4)
    assert table.party.setting("music") == "on"
    table.says("Yes")
    assert table.party.setting("music") == "off"


@pytest.mark.parametrize(
    "words", ["I love this music", "The music was so loud at her wedding", "Pixie, don't stop the music"]
)
def test_talk_about_music_changes_nothing(words):
    table = awkward_at("write")
    assert "Shall I" not in table.says(words, then=4)
    assert (table.party.settings, table.party.paused) == ({}, False)
