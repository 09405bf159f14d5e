"""The ear has little processor time for a table that never stops talking, and must spend it on the moves."""

from contextlib import closing
from functools import partial

import pytest

from speech.recognition.ear import Ear
from tests.audio import need_whisper
from tests.chatter import TALK, chatter, in_turn, over, said, with_hiss
from tests.dialogue.test_engines import understood
from tests.hosting import awkward_at

PEOPLE = ("Siobhan", "Maria", "Tom", "Grandma")


@pytest.fixture(scope="module")
def ear():
    need_whisper()
    with closing(Ear("whisper")) as ear:
        yield ear


@pytest.fixture
def behind(ear, monkeypatch):
    monkeypatch.setattr(ear, "feed", partial(ear.feed, behind=True))
    return ear


def seconds_transcribed(ear, sound):
    table = awkward_at("guess", PEOPLE)
    table.overhears(ear, with_hiss(sound))
    heard = (one.heard for one in table.weighed)
    return sum(one.stretch.seconds for one in heard if one.transcript and one.stretch.is_settled)


def test_talk_is_not_transcribed_over_and_over(ear):
    turns = sum(len(said(text, 1)) for text in TALK) / 16_000
    assert turns / 2 < seconds_transcribed(ear, chatter(laughs=False)) < 1.5 * turns


def test_an_ear_that_is_behind_passes_over_the_talk(behind):
    assert seconds_transcribed(behind, chatter(laughs=False)) < len(chatter(laughs=False)) / 16_000 / 2


@pytest.mark.parametrize("at_s", [3.3, 5, None], ids=["over a turn", "over another", "after a turn"])
def test_an_ear_that_is_behind_still_hears_the_move(behind, at_s):
    table, move = awkward_at("guess", PEOPLE), said("I think it was Siobhan")
    talk = in_turn(*(said(text, seat, -10) for seat, text in enumerate(TALK[:4], 1)))
    sound = with_hiss(over(talk, move, at_s) if at_s else in_turn(talk, move))
    assert understood(table, behind, sound) == {1: "Siobhan"}
