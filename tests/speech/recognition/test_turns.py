"""How utterances are joined, with the verdicts given: real recognizers cannot be made unsure on cue."""

import numpy as np

from speech.recognition.judge import Judgment
from speech.recognition.turns import Turns
from speech.recognition.utterances import Utterance


def utterance(start, samples, stage="end"):
    return Utterance(np.zeros(samples, np.float32), start, start + samples / 10, 30.0, stage, whole=True)


class Scripted:
    def __init__(self, judge):
        self.judge = judge

    def __call__(self, sound, rise):
        return self.judge(sound, rise)

    def look_again(self, _sound, judgment):
        return judgment


def test_a_doubtful_correction_takes_the_move_back_and_is_asked_about():
    by_length = {
        10: Judgment("act", ("2:Tom",)),
        5: Judgment("confirm", ("Noah",)),  # "no, Ann"
        15: Judgment("confirm", ("2:Ann",), corrects=True),
    }
    turns, judge = Turns(), Scripted(lambda sound, _: by_length[len(sound)])
    assert turns.respond(utterance(0, 10), judge).meanings == ("2:Tom",)
    heard = turns.respond(utterance(2, 5), judge)
    assert (heard.verdict, heard.meanings, heard.retracts) == ("confirm", ("2:Ann",), 1)


def test_talk_that_began_as_no_move_is_weighed_again_only_once_it_stops():
    weighed = []

    @Scripted
    def judge(sound, _):
        weighed.append(len(sound))
        return Judgment()

    turns = Turns()
    for samples, stage in ((5, "pause"), (10, "pause"), (15, "pause"), (15, "lull"), (15, "end")):
        turns.respond(utterance(0, samples, stage), judge)
    assert weighed == [5, 15]


def test_a_move_is_announced_during_the_pause_before_it_is_made():
    turns, judge = Turns(), Scripted(lambda *_: Judgment("act", ("lock",)))
    assert turns.respond(utterance(0, 10, "pause"), judge) is None
    assert turns.coming.meanings == ("lock",)
    assert turns.respond(utterance(0, 10, "lull"), judge).meanings == ("lock",)
    assert turns.coming is None
