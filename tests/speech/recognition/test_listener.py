"""A reading that fails on one alignment of a sound is tried on another."""

import numpy as np

from speech.audio.samples import HEARING_RATE
from speech.recognition.engines import Transcript
from speech.recognition.grammar import Grammar
from speech.recognition.lineups import lineups
from speech.recognition.listener import Listener
from speech.recognition.reader import Reader
from tests.audio import need_whisper, spoken


def test_a_transcript_that_sticks_at_its_first_word_is_made_again(monkeypatch):
    need_whisper()
    transcribe, stuck_on = Reader.transcribe, []

    def sticks_once(reader, sound):
        if stuck_on in ([], [len(sound)]):
            stuck_on[:] = [len(sound)]
            return Transcript("Put")
        return transcribe(reader, sound)

    monkeypatch.setattr(Reader, "transcribe", sticks_once)
    listener = Listener(lineups("whisper", None)[0])
    listener.listen(Grammar(phrases={"put it in the middle of the board": 0}))
    heard = listener.feed(np.pad(spoken("Put it in the middle of the board"), (0, HEARING_RATE)), None).heard
    assert stuck_on
    assert {one.transcript.text.rstrip(".") for one in heard if one.transcript} == {
        "Put it in the middle of the board"
    }
