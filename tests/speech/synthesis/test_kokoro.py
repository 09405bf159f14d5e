"""Kokoro is slow, so the real model says as little as will show each thing."""

import io
import os
from contextlib import closing

import numpy as np
import pytest
import soundfile

from speech import models
from speech.audio.samples import RATE
from speech.recognition.ear import Ear
from speech.recognition.grammar import Grammar
from speech.synthesis import engines, trial
from speech.synthesis import voice as voice_module
from speech.synthesis.reusable import Reusable
from speech.synthesis.voice import Voice
from tests.audio import proposed
from tests.end_to_end.running import until
from tests.kokoro_model import MODEL, lay_out

LONG = "Grandma has hidden the last piece of birthday cake behind the sofa again, " * 8


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("voice")


@pytest.fixture(scope="module")
def voice(tmp_path_factory, cache):
    folder = tmp_path_factory.mktemp("models")
    lay_out(folder, "kokoro")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(voice_module, "TIMEOUT_S", 100)
        with patch.context() as briefly:
            briefly.setenv("PARTYHOST_MODELS_DIR", str(folder))
            voice = Voice("kokoro", cache=cache)
        with closing(voice):
            assert voice.description == "Speaking with Kokoro's voice."
            yield voice


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PARTYHOST_MODELS_DIR", str(tmp_path))
    monkeypatch.delenv("PARTYHOST_KOKORO")
    monkeypatch.setattr(trial, "LINE", "Hi.")
    monkeypatch.setattr(trial, "TIMINGS", 1)
    monkeypatch.setattr(trial, "TIMEOUT_S", 600)
    lay_out(tmp_path, "ljspeech")
    return tmp_path


def test_it_is_understood_and_follows_the_speed(voice, tmp_path):
    usual = voice.render("omg 🍕").result()
    soundfile.write(tmp_path / "line.wav", usual, RATE)
    grammar = Grammar(phrases={"oh my gosh pizza": "pizza", "oh my gosh goats": "goats"})
    with closing(Ear("pocketsphinx")) as ear:
        assert proposed(ear, tmp_path / "line.wav", grammar) == ["pizza"]
    voice.tune(None, 1.3)
    quick = voice.render("omg 🍕")
    voice.tune(None, 1.0)
    assert len(usual) > 1.15 * len(quick.result())


def test_text_with_no_phonemes_gives_no_sound(voice):
    assert len(voice.render("\u200b").result()) == 0
    for text in ("", "...", "“”"):
        file = voice._workers["kokoro"].call("speak", text, 1.0, timeout=100)
        assert not soundfile.read(io.BytesIO(file))[0].any()


@pytest.mark.skipif(not hasattr(os, "getpriority"), reason="this system has no niceness")
def test_it_gives_way_to_the_ear(voice):
    own = os.getpriority(os.PRIO_PROCESS, 0)
    assert os.getpriority(os.PRIO_PROCESS, voice._workers["kokoro"].start().pid) >= min(own + 1, 19)


def test_a_line_in_the_making_is_given_up_for_an_urgent_one(voice, monkeypatch):
    worker, begun = voice._workers["kokoro"], []
    call = worker.call

    def watched(method, *args, timeout):
        begun.extend(args[:1] if method == "begin" else ())
        return call(method, *args, timeout=timeout)

    monkeypatch.setattr(worker, "call", watched)
    spare = voice.render(LONG, ahead=True, batch="answers")
    until(lambda: begun, "the long line to be begun")
    assert len(voice.render("Tom.").result())
    assert not spare.done()
    until(lambda: len(begun) == 3, "the long line to be taken up again")
    voice.forget("answers")
    assert begun[0] == begun[2] != begun[1]


def test_only_reusable_lines_reach_the_disk_and_a_later_evening_has_them_at_once(voice, cache):
    voice.render("“soup.”").result()
    sound = voice.render(Reusable("Yes!")).result()
    until(lambda: list(cache.iterdir()), "the line to be written")
    assert len(list(cache.iterdir())) == 1
    voice._lines.clear()
    assert np.allclose(voice.render(Reusable("Yes!")).result(0), sound, atol=1e-4)


def test_a_line_starts_with_a_short_part_and_an_answer_stays_whole(voice):
    parts = voice.parts(Reusable("If nobody has three in a row, the most chips will win the game. Ready?"))
    assert parts == ["If nobody has three in a row,", "the most chips will win the game.", "Ready?"]
    assert all(isinstance(part, Reusable) for part in parts)
    answer = "“when the cake fell over, we all pretended not to see it.”"
    assert voice.parts(f"{answer} Was it Tom?") == [answer, "Was it Tom?"]
    assert not any(isinstance(part, Reusable) for part in voice.parts(f"{answer} Was it Tom?"))


@pytest.mark.full
def test_a_text_longer_than_the_model_takes_comes_whole(voice):
    assert 130 < len(LONG.split()) / (len(voice.render(LONG).result()) / RATE / 60) < 230


def test_a_machine_that_keeps_up_fetches_it_and_starts_with_it_next_time(folder, monkeypatch):
    monkeypatch.setattr(trial, "MOST_PIPER_COST", np.inf)
    monkeypatch.setattr(trial, "MOST_COST", np.inf)
    with closing(Voice()) as voice:
        voice.try_kokoro(install=lambda: lay_out(folder, "kokoro"))
        assert (voice.name, voice.best) == ("ljspeech", "kokoro")
    assert not trial.is_due()
    for choice, resume, name in [
        (None, "", "kokoro"),
        ("piper", "", "ljspeech"),
        (None, "ljspeech", "ljspeech"),
    ]:
        with closing(Voice(choice, resume=resume)) as voice:
            assert voice.name == name
    monkeypatch.setattr(os, "cpu_count", lambda: 999)
    assert not trial.has_passed()


def test_a_slow_machine_fetches_nothing_and_is_tried_again_but_not_at_every_start(folder, monkeypatch):
    monkeypatch.setattr(trial, "MOST_PIPER_COST", 0)
    monkeypatch.setattr(trial, "STARTS_TRIED", 2)
    for _ in range(2):
        assert trial.is_due()
        assert not trial.run(install=lambda: pytest.fail("Kokoro was fetched"))
    assert not trial.is_due()
    monkeypatch.setattr(trial, "RETRY_S", 0)
    assert trial.is_due()


def test_a_broken_kokoro_fails_its_trial_and_gives_way_to_piper(folder):
    (folder / MODEL.folder).mkdir()
    for name in MODEL.contents:
        (folder / MODEL.folder / name).write_text("broken")
    (folder / "kokoro-trial.json").write_text("broken")
    assert engines.is_installed(models.KOKORO)
    assert not trial.run(install=lambda: None)
    with closing(Voice("kokoro")) as voice:
        assert "Piper's ljspeech voice; Kokoro failed" in voice.description
        assert len(voice.render("Hello").result())
