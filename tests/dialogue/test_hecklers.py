"""Talk and laughter through the real ear into a real host, on the recording's clock."""

import itertools
import random
from contextlib import closing

import numpy as np
import pytest

from host.dialogue.commands import Reply
from host.dialogue.conversation.states import AwaitingAnswer, Confirming
from speech import models
from speech.audio.samples import HEARING_RATE, resample
from speech.recognition.ear import Ear
from tests.audio import RATE, in_a_room, need_whisper, synthesize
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
STEP = HEARING_RATE // 4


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


def agrees_to_her_question(host, heard):
    """By T4, a "yes" straight after her question counts whoever says it. Any other "yes" must do nothing."""
    is_asking = isinstance(host.conversation.state, AwaitingAnswer | Confirming)
    return is_asking and any(Reply(yes=True) in meaning for meaning in heard.meanings)


@pytest.mark.parametrize(
    ("engine", "seconds"),
    [
        ("whisper", 12),
        *(pytest.param(*long, marks=pytest.mark.full) for long in [("whisper", 200), ("pocketsphinx", 20)]),
    ],
)
def test_t4_hecklers_change_nothing_that_cannot_be_undone(engine, seconds):
    """In full, ten minutes: over the three moments of a round at which a voice has the most power."""
    if engine == "whisper":
        need_whisper()
    utterances = 0
    rooms = np.array_split(heckling(3 * seconds), 3)
    with closing(Ear(engine)) as ear:
        for phase, room in zip(("roll", "lock", "place"), rooms, strict=True):
            table = awkward_at(phase)
            before, host = table.state, table.host
            for at in range(0, len(room), STEP):
                news = ear.feed(room[at : at + STEP], host.listening().grammar)
                utterances += len(news.heard)
                host.on_talking(news.talking)
                for heard in news.heard:
                    if not agrees_to_her_question(host, heard):
                        table.loop.post(lambda heard=heard, host=table.host: host.on_heard(heard))
                table.loop.run(STEP / HEARING_RATE)
            assert table.party.match.game.undoable(before, table.state), table.said[-20:]
    assert utterances > seconds / 3
