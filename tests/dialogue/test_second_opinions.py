"""Beside Whisper, an engine that nobody has measured can propose a move, but never overrule."""

from contextlib import closing

from msgspec.structs import replace

from speech import models
from speech.recognition import loader
from speech.recognition.ear import Ear
from speech.recognition.engines import WHISPER, Engine, Reading
from tests.audio import need_whisper, spoken
from tests.hosting import awkward_at
from tests.speech.recognition.test_ear import KOREAN_MODEL


class SureOfThree:
    def __init__(self, _engine):
        pass

    def spell(self, word, _is_name):
        return (word.lower(),)

    def prepare(self, _book):
        pass

    def read(self, _sound, _book):
        return [Reading(("number", "three"), 0, 0)]


def test_an_engine_that_is_sure_of_a_move_in_every_sound_makes_none(monkeypatch):
    need_whisper()
    lineup = Engine("sure", "Sure", f"{__name__}:SureOfThree"), replace(WHISPER, model=models.find("whisper"))
    monkeypatch.setattr(loader, "lineups", lambda *_: [lineup])
    table = awkward_at("favorite")
    with closing(Ear()) as ear:
        for talk in ("What a lovely garden", "Look at the dog", "Oh my gosh", "I only had two", "Thank you"):
            assert table.overhears(ear, spoken(talk)) == ""
            assert any(one.heard.second_opinions for one in table.weighed)
        table.overhears(ear, spoken("Number two"))
    assert table.state.round.favorite == 2


def test_whisper_decides_beside_the_real_vosk_runtime():
    need_whisper()
    table = awkward_at("favorite")
    with closing(Ear(None, vosk_model=KOREAN_MODEL)) as ear:
        assert ear.description == "Listening with Vosk and Whisper."
        table.overhears(ear, spoken("I like the second one"))
    assert table.state.round.favorite == 2
