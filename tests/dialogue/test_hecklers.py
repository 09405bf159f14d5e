"""Talk and laughter through the real ear into a real host, on the recording's clock."""

import itertools
import random

import numpy as np
import pytest

from host.dialogue.commands import Reply
from host.dialogue.conversation.states import AwaitingAnswer, Confirming, CountingDown
from speech import models
from speech.audio.samples import HEARING_RATE, resample
from tests.audio import RATE, in_a_room, shared_ear, spoken, synthesize
from tests.hosting import awkward_at

HECKLES = [
    *[
        "Ha ha ha ha ha",
        "Ho ho ho",
        "Hee hee hee hee",
        "Yes",
        "Yeah",
        "No way",
        "That's right",
        "Tom",
        "Maria!",
    ],
    *["Did you lock the car?", "Don't lock it in yet", "Lock him up", "Is that your final offer?", "Undo"],
    *["Number two is so funny", "Tom would never write that", "Pass the rolls", "You choose the movie"],
    *[
        "I want a banana for dessert",
        "We could put it on the table",
        "Come on, hurry up",
        "Look at it in the light",
    ],
]


def heckling(seconds):
    chance, room = random.Random(4), np.zeros((seconds + 10) * HEARING_RATE, np.float32)
    voices = [*filter(models.find, models.VOICES), "en-us+f3"]
    said = {pair: synthesize(*pair) for pair in zip(HECKLES, itertools.cycle(voices))}
    at = 0
    while at < seconds * HEARING_RATE:
        sound = resample(chance.choice(list(said.values())), RATE * chance.uniform(0.9, 1.2), HEARING_RATE)
        sound = in_a_room(sound, HEARING_RATE, seed=at) * chance.uniform(0.2, 0.6)
        room[at : at + len(sound)] += sound
        at += int(len(sound) * chance.uniform(0.5, 1.8))  # often over one another
    return room + np.random.default_rng(4).normal(0, 0.002, len(room)).astype(np.float32)


@pytest.mark.parametrize(
    ("engine", "seconds"),
    [
        ("whisper", 12),
        *(pytest.param(*long, marks=pytest.mark.full) for long in [("whisper", 200), ("pocketsphinx", 20)]),
    ],
)
def test_t4_hecklers_change_nothing_for_good_but_by_a_yes_straight_after_her_question(engine, seconds):
    """In full, ten minutes: over the three moments of a round at which a voice has the most power."""
    ear, stretches = shared_ear(engine), 0
    rooms = np.array_split(heckling(3 * seconds), 3)
    for phase, room in zip(("roll", "lock", "place"), rooms, strict=True):
        table = awkward_at(phase)
        before, states = table.party, watched(table)
        table.overhears(ear, room)
        stretches += sum(one.heard.stretch.is_settled for one in table.weighed)
        after = table.party
        if (after.settings, after.paused) != (before.settings, before.paused) or not (
            before.match.game.undoable(before.match.state, after.match.state)
        ):
            assert "yes to her question" in states, table.said[-20:]
            assert after.paused or after.settings != before.settings or "beat" in states
    assert stretches > seconds / 3


def watched(table):
    """The list notes each "yes" that came while her question was open, and each beat."""
    seen, on_decision = [], table.host.on_decision

    def watch(decision):
        is_asking = isinstance(table.host.conversation.state, AwaitingAnswer | Confirming)
        is_yes = decision.verdict != "wait" and any(one[0].move == Reply(yes=True) for one in decision.moves)
        seen.extend(["yes to her question"] * (is_asking and is_yes))
        on_decision(decision)
        seen.extend(["beat"] * isinstance(table.host.conversation.state, CountingDown))

    table.host.on_decision = watch
    return seen


@pytest.mark.parametrize(("wait_s", "phase"), [(0, "place"), (12, "guess")])
def test_t4_a_yes_locks_straight_after_her_question_and_at_no_other_moment(wait_s, phase):
    table = awkward_at("lock")
    table.loop.post(table.host.teller.ask_again)
    table.listen()
    table.loop.run(wait_s)
    ear = shared_ear("whisper")
    table.overhears(ear, spoken("Yes"), then=20)
    assert table.state.phase == phase
