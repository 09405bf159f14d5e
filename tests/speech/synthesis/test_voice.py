from contextlib import closing

import numpy as np
import pytest
import soundfile

from speech import models
from speech.audio.samples import RATE
from speech.errors import SpeechError
from speech.recognition.ear import Ear
from speech.recognition.grammar import Grammar
from speech.synthesis import voice as voice_module
from speech.synthesis.voice import Voice
from tests.audio import proposed


@pytest.fixture(scope="module", params=["ljspeech", "pyttsx3"])
def voice(request):
    if request.param in models.VOICES and not models.find(request.param):
        pytest.skip(f"Piper's {request.param} model is not installed")
    voice = Voice(request.param)
    assert request.param in voice.description
    yield voice
    voice.close()


@pytest.fixture
def system_voice():
    voice = Voice("pyttsx3")
    yield voice
    voice.close()


def test_what_players_type_can_be_understood(voice, tmp_path):
    lines = {"omg 🍕": "oh my gosh pizza", "<b>12</b> [[goats]]": "b twelve b goats", "Take A1": "take a one"}
    grammar = Grammar(phrases={words: typed for typed, words in lines.items()})
    ear = Ear("pocketsphinx")
    for typed in lines:
        soundfile.write(tmp_path / "line.wav", voice.render(typed).result(), RATE)
        assert proposed(ear, tmp_path / "line.wav", grammar) == [typed]
    ear.close()


def test_a_long_line_comes_whole_trimmed_and_at_a_talking_pace(voice):
    text = "Grandma has hidden the last piece of birthday cake behind the sofa again. " * 6
    sound = voice.render(text).result()
    assert (sound.dtype, sound.ndim) == (np.float32, 1)
    assert 130 < len(text.split()) / (len(sound) / RATE / 60) < 210
    assert np.abs(sound[: RATE // 10]).max() > 0.005 < np.abs(sound[-RATE // 10 :]).max()


def test_text_with_no_sound_is_empty(voice):
    assert len(voice.render("\u200b").result()) == 0


def test_lines_are_kept_until_room_runs_out(system_voice, monkeypatch):
    monkeypatch.setattr(voice_module, "CACHE_SECONDS", 2)
    hello = system_voice.render("Hello").result()
    assert system_voice.render("Hello").result() is hello
    system_voice.render("This line is much too long to share the cache with another.").result()
    assert system_voice.render("Hello").result() is not hello


def test_a_line_needed_now_overtakes_those_rendered_ahead(system_voice):
    order = []
    for text, ahead in [("one", True), ("two", True), ("three", True), ("three", False)]:
        system_voice.render(text, ahead=ahead).add_done_callback(lambda _, text=text: order.append(text))
    system_voice.render("four", ahead=True).result()
    assert order.index("three") < order.index("two")


def test_closing_fails_the_lines_still_waiting(system_voice):
    waiting = [system_voice.render(f"Line {n}") for n in range(20)]
    system_voice.close()
    assert isinstance(waiting[-1].exception(30), SpeechError)
    assert isinstance(system_voice.render("More").exception(30), SpeechError)


@pytest.mark.parametrize(("choice", "message"), [("siri", "no voice called"), ("john", "install john")])
def test_a_voice_that_cannot_be_had_is_refused(choice, message, tmp_path, monkeypatch):
    monkeypatch.setenv("PARTYHOST_MODELS_DIR", str(tmp_path))
    with pytest.raises(SpeechError, match=message):
        Voice(choice)


def test_a_broken_piper_gives_way_to_the_system_voice(tmp_path, monkeypatch):
    monkeypatch.setenv("PARTYHOST_MODELS_DIR", str(tmp_path))
    model = next(model for model in models.CATALOG if model.name == "ljspeech")
    (tmp_path / model.folder).mkdir()
    for name in model.contents:
        (tmp_path / model.folder / name).write_text("broken")
    voice = Voice("piper")
    assert "(pyttsx3); Piper failed" in voice.description
    assert len(voice.render("Hello").result()) > 0
    voice.close()


def test_a_voice_can_be_tuned_and_a_missing_one_changes_nothing():
    voice = Voice()
    lengths = []
    for speed in (0.7, 1.3):
        voice.tune("nobody", speed)
        lengths.append(len(voice.render("Which of these is your favorite answer?").result()))
    assert lengths[0] > 1.2 * lengths[1]
    assert voice.choices[0] in voice.description
    voice.tune("pyttsx3", 1.0)
    assert len(voice.render("Hello").result())
    assert "system voice" in voice.description
    voice.close()


def test_lines_whose_moment_has_passed_are_not_rendered(system_voice):
    system_voice.render("This one keeps the voice busy meanwhile.")
    stale = system_voice.render("Too late now.", ahead=True, batch="replies")
    kept = system_voice.render("Still wanted.", ahead=True, batch="story")
    system_voice.forget("replies")
    system_voice.render("The next reply.", ahead=True, batch="replies").result()
    assert (stale.done(), kept.done()) == (False, True)
    assert len(system_voice.render("Too late now.").result())


def test_a_line_is_split_at_its_sentences_but_not_inside_a_name():
    if not models.find("ljspeech"):
        pytest.skip("the ljspeech model is not installed")
    with closing(Voice("ljspeech")) as voice:
        parts = voice.parts("Yes! It was Dr. Ann J. Lee. Who wrote “wait. what”?")
    assert parts == ["Yes!", "It was Dr. Ann J. Lee.", "Who wrote “wait. what”?"]
