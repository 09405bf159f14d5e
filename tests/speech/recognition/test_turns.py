"""How utterances are joined, with the verdicts given: real recognizers cannot be made unsure on cue."""

import numpy as np

from speech.recognition.judge import Judgment
from speech.recognition.turns import Turns
from speech.recognition.utterances import Utterance


def utterance(start, samples, stage="end"):
    return Utterance(np.zeros(samples, np.float32), start, start + samples / 10, 30.0, stage, whole=True)


def test_a_doubtful_correction_takes_the_move_back_and_is_asked_about():
    by_length = {
        10: Judgment("act", ("2:Tom",)),
        5: Judgment("confirm", ("Noah",)),  # "no, Ann"
        15: Judgment("confirm", ("2:Ann",), corrects=True),
    }
    turns, judge = Turns(), lambda sound, _: by_length[len(sound)]
    assert turns.respond(utterance(0, 10), judge).meanings == ("2:Tom",)
    heard = turns.respond(utterance(2, 5), judge)
    assert (heard.verdict, heard.meanings, heard.retracts) == ("confirm", ("2:Ann",), 1)


def test_talk_that_began_as_no_move_is_weighed_again_only_once_it_stops():
    weighed = []

    def judge(sound, _):
        weighed.append(len(sound))
        return Judgment()

    turns = Turns()
    for samples, stage in ((5, "pause"), (10, "pause"), (15, "pause"), (15, "lull"), (15, "end")):
        turns.respond(utterance(0, samples, stage), judge)
    assert weighed == [5, 15]
