"""What the ear makes of the host's own music and effects, and of people over them."""

import numpy as np
import pytest

from speech.audio import sounds
from speech.audio.echo import EchoCanceller
from speech.audio.mixdown import Passage
from speech.audio.samples import FRAME, HEARING_RATE, RATE
from tests import chatter
from tests.audio import shared_ear
from tests.hosting import FOUR, Hosted, awkward_at
from tests.loudspeaker import echo_of, her_voice, played, with_people

LOUD_DB = 6
EFFECTS = sorted(file.stem for file in sounds.EFFECTS.iterdir())


def greeting_s():
    return len(her_voice()) / RATE


@pytest.fixture(scope="module")
def ear():
    return shared_ear("whisper")


def test_start_is_heard_over_the_lobbys_music_which_is_not_taken_for_her_voice(ear):
    table, both = Hosted(*FOUR), played(Passage(her_voice(), 5, tune="lobby"))
    request = chatter.said("Pixie, start the game")
    table.overhears(ear, with_people(echo_of(both, LOUD_DB), request, greeting_s() + 3), both, then=5)
    assert table.party.playing
    assert {one.heard.stretch.over_host for one in table.weighed if one.verdict == "act"} == {0}


@pytest.mark.parametrize("tune", [None, "lobby"])
def test_a_quiet_room_after_her_greeting_draws_no_reply_to_it(ear, tune):
    both = played(Passage(her_voice(), 6, tune=tune))
    assert Hosted(*FOUR).overhears(ear, with_people(echo_of(both, LOUD_DB)), both) == ""


def test_no_effect_is_a_move_even_from_a_speaker_too_late_for_the_canceller(ear):
    both = played(
        *(Passage(None, len(sounds.effect(name)) / RATE + 0.7, name) for name in EFFECTS), Passage(None, 1.5)
    )
    table = awkward_at("favorite")
    assert table.overhears(ear, with_people(echo_of(both, LOUD_DB, late_s=1.5)), both) == ""
    assert table.state.phase == "favorite"


def is_effect(both, sound):
    canceller = EchoCanceller()
    canceller.play(both)
    return canceller.is_effect(sound)


@pytest.mark.parametrize("name", EFFECTS)
def test_an_effects_echo_is_known_for_her_own_and_a_word_after_it_is_not(name):
    both = played(Passage(None, 2, tune="finale"), Passage(None, 3.2, name, "finale"))
    room = with_people(echo_of(both, LOUD_DB), chatter.said("Two"), 4.4)
    assert is_effect(both, room[2 * HEARING_RATE :][:HEARING_RATE])
    assert not is_effect(both, room[int(4.2 * HEARING_RATE) :][:HEARING_RATE])


@pytest.mark.parametrize("someone_laughs", [False, True])
def test_a_fanfare_is_no_laugh_and_a_laugh_over_music_is_one(ear, someone_laughs):
    both = played(Passage(her_voice(), 1), Passage(None, 5, "win", "finale"))
    room = with_people(
        echo_of(both, LOUD_DB), chatter.laugh(2) if someone_laughs else None, greeting_s() + 3.5
    )
    ear.reset(new_room=True)
    steps = range(0, len(room), 4 * FRAME)
    reports = [ear.feed(room[at : at + 4 * FRAME], None, both[at : at + 4 * FRAME]) for at in steps]
    assert any(report.room.laughing for report in reports) == someone_laughs


def test_talk_over_music_does_not_hide_that_she_is_on_headphones():
    both = played(
        Passage(None, 2, tune="lobby"),
        Passage(her_voice(), 1, tune="lobby"),
        Passage(her_voice(), 1, tune="lobby"),
    )
    talk = np.resize(chatter.said("We drove all the way to the coast", decibels=6), 2 * HEARING_RATE)
    room, canceller = with_people(np.zeros(len(both), np.float32), talk), EchoCanceller()
    for at in range(0, len(room) - FRAME, FRAME):
        canceller.play(both[at : at + FRAME])
        heard = canceller.clean(room[at : at + FRAME], talking=False)
    assert np.array_equal(*heard)
