"""Which tune plays at each moment of a party, and what a recording holds."""

import numpy as np
import pytest
import soundfile

from host.app.music import MusicChooser
from host.app.recording import recorder
from host.dialogue.narration.script import Line
from speech.audio import sounds
from speech.audio.samples import RATE
from tests.hosting import FOUR, TABLE, Hosted, awkward_at


def tune_at(table):
    return MusicChooser(table.host).tune()


def tunes_during(table, action):
    """Returns each change of tune, as the sound bridge would see it."""
    chooser, seen, after_each = MusicChooser(table.host), [], table.loop.after_each

    def note():
        after_each()
        seen.extend({chooser.tune()} - {*seen[-1:]})

    table.loop.after_each = note
    action()
    table.loop.after_each = after_each
    return seen


@pytest.mark.parametrize("phase", ["roll", "favorite", "guess", "lock", "place"])
def test_there_is_no_music_while_she_waits_for_the_mover(phase):
    assert tune_at(awkward_at(phase)) is None


def test_foto_feud_and_a_lesson_have_no_music_while_they_last():
    feud, lesson = Hosted(*FOUR, game="feud"), Hosted(*FOUR)
    for table, move in ((feud, "start"), (lesson, "teach")):
        table.do(TABLE, move)
        assert tunes_during(table, lambda table=table: table.loop.run(20)) in ([], [None])
        assert tune_at(table) is None


def test_the_writing_has_music_until_the_last_answer_is_in():
    table = awkward_at("write")
    for name in table.writers:
        assert tune_at(table) == "writing"
        table.do(name, "write", text=name)
    assert tune_at(table) is None


def test_a_pause_and_the_switch_each_stop_it():
    table = awkward_at("write")
    table.do(TABLE, "pause")
    assert tune_at(table) is None
    table.do(TABLE, "resume")
    assert tune_at(table) == "writing"
    table.do("Jo", "choose", setting="music", choice="off")
    assert tune_at(table) is None


@pytest.mark.parametrize(("words", "verdict"), [("add a robot", "confirm"), ("hey Pixie", "act")])
def test_it_stops_while_she_needs_an_answer_and_then_comes_back(words, verdict):
    table = Hosted(*FOUR)
    table.loop.run(15)
    assert tune_at(table) == "lobby"
    table.hears(words, verdict)
    assert tune_at(table) is None
    assert "lobby" in tunes_during(table, lambda: table.loop.run(20))


def test_the_finale_waits_for_the_narrator_and_gives_way_to_the_lobby():
    table = awkward_at("roll")
    table.do(TABLE, "last_round")
    table.play_round()
    assert table.party.match.over
    assert tune_at(table) is None
    tunes = tunes_during(table, lambda: (table.listen(), table.loop.run(20)))
    assert [tune for tune in tunes if tune] == ["finale", "lobby"]


def test_a_recording_holds_the_effects_and_the_music(tmp_path):
    with recorder(tmp_path / "show.wav", "pyttsx3", offline=True) as keep:
        keep(Line("", 1, sound="die"), None)
        keep(Line("", 3), "writing")
    sound, die = soundfile.read(tmp_path / "show.wav")[0], sounds.effect("die")
    assert sound[: len(die)] == pytest.approx(die, abs=1e-3)
    assert (
        np.corrcoef(sound[3 * RATE : 4 * RATE], sounds.music("writing", RATE)[2 * RATE : 3 * RATE])[0, 1]
        > 0.99
    )
    assert sound[-1] == 0
