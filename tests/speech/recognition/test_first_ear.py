"""Beside Whisper, an engine that nobody has measured can hurry a move or guess at one, but never make it."""

from contextlib import closing

import numpy as np
import pytest
import soundfile
from msgspec.structs import replace

from speech import models
from speech.audio.samples import FRAME, HEARING_RATE, resample
from speech.recognition.ear import Ear
from speech.recognition.engines import WHISPER, Engine, Recognition
from speech.recognition.listener import Listener
from speech.recognition.turns import standing
from tests.audio import RATE, in_a_room, need_whisper, synthesize
from tests.speech.recognition.test_ear import ENGLISH, KOREAN, KOREAN_MODEL

TALK = [*ENGLISH.chatter, "Look at the dog", "Oh my gosh", "I only had two", "Thank you"]


class SureOfUndo:
    def __init__(self, _engine):
        pass

    def spell(self, word, _is_name):
        return (word.lower(),)

    def prepare(self, _book):
        pass

    def follow(self, _sound, _book, **_):
        return ("undo",)

    def read(self, _sound, _book):
        return Recognition(("undo",), confidence=1.0)


def moves_made(engines, texts):
    listener, made = Listener(engines), {}
    numbers = {meaning: number for number, meaning in enumerate(ENGLISH.grammar.phrases.values())}
    listener.listen(ENGLISH.grammar.with_meanings(numbers.__getitem__))
    for text in texts:
        listener.reset()
        sound = in_a_room(resample(synthesize(text), RATE, HEARING_RATE), HEARING_RATE)
        heard = standing(listener.feed(np.pad(sound, HEARING_RATE), None).heard)
        made[text] = [one.words for one in heard if one.verdict == "act"]
    return made


def test_a_first_ear_that_is_sure_of_a_move_in_every_sound_makes_none():
    need_whisper()
    sure = Engine("sure", "Sure", f"{__name__}:SureOfUndo", follows=True)
    made = moves_made([sure, replace(WHISPER, model=models.find("whisper"))], [*ENGLISH.moves, *TALK])
    assert made == {move: [move] for move in ENGLISH.moves} | {talk: [] for talk in TALK}


def test_what_only_vosk_is_sure_of_is_never_made_at_once(tmp_path):
    need_whisper()
    grammar = replace(KOREAN.grammar, phrases={"라디오": "radio", "read them all again": "repeat"})
    sounds = [synthesize("라디오", KOREAN.voice), synthesize("Read them all again")]
    soundfile.write(tmp_path / "both.wav", np.concatenate([np.pad(one, 2 * RATE) for one in sounds]), RATE)
    with closing(Ear(None, vosk_model=KOREAN_MODEL)) as ear:
        first, second = ear.hear_file(tmp_path / "both.wav", grammar)
        assert ear.description == "Listening with Vosk and Whisper."
    assert first.verdict != "act"
    assert (second.verdict, second.meanings) == ("act", ("repeat",))


@pytest.mark.parametrize("move", KOREAN.moves[:2])
def test_vosk_knows_the_move_before_the_silence_after_it(move):
    sound = np.pad(resample(synthesize(move, KOREAN.voice), RATE, HEARING_RATE), HEARING_RATE)
    frames = sound[: len(sound) // FRAME * FRAME].reshape(-1, FRAME)
    with closing(Ear("vosk", vosk_model=KOREAN_MODEL)) as ear:
        reports = [ear.feed(frame, KOREAN.grammar) for frame in frames]
    meant = (KOREAN.grammar.phrases[move],)
    expected = next(n for n, one in enumerate(reports) if one.coming and one.coming.meanings == meant)
    made = next(n for n, one in enumerate(reports) if one.heard)
    assert expected <= made
    assert reports[made].heard[0].meanings == meant
