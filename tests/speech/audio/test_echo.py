"""The host's own voice through a simulated speaker and room, on no clock, so that every run is the same."""

from itertools import product

import numpy as np
import pytest
import soxr

from speech import models
from speech.audio.devices import BLOCK_S, OUTPUT_LATENCY_S
from speech.audio.echo import EchoCanceller
from speech.audio.samples import FRAME, resample
from speech.audio.samples import HEARING_RATE as SECOND
from speech.audio.turn_taking import TurnTaking
from speech.recognition.grammar import Grammar
from tests.audio import RATE, in_a_room, shared_ear, synthesize
from tests.dialogue.answering import guesses
from tests.hosting import awkward_at

GRAMMAR = Grammar(
    phrases={phrase: phrase for phrase in ("lock it in", "undo", "maria", "yes", "number two is tom")},
    names=("Maria", "Tom"),
)
HOST = "ljspeech" if models.find("ljspeech") else "en-us+f2"
GREETING = "Hello everyone, and welcome to the party. Scan the code with your phone to join"
CLEAR_SHORTFALL = 3.5
# Sound that she has been told to soften has still to pass the microphone's buffer and the speaker's.
BUFFERS_S = 2 * BLOCK_S + OUTPUT_LATENCY_S + 0.04
TRAPS = ["Lock it in", "Undo", "Maria", "Number two is Tom"]


def speech(text, voice=None):
    return resample(synthesize(text, voice), RATE, SECOND)


def host(*lines):
    return np.concatenate([np.pad(speech(line, HOST), (0, SECOND * 3 // 4)) for line in lines])


def late(sound, seconds):
    return np.pad(sound, (int(seconds * SECOND), 0))


def through_the_room(played):
    return in_a_room(played, SECOND) / 2


def cheap_speaker(played):
    """It flattens its peaks unevenly, and its clock runs 100 parts in a million from the microphone's."""
    bent = np.tanh(2 * played + 0.3 * played**2) / 2
    return soxr.resample(bent, SECOND, SECOND * 1.0001)


@pytest.fixture(scope="module", params=["pocketsphinx", "whisper"])
def engine(request):
    return request.param


def listen(engine, played, *sounds):
    """Returns the phrases that fit any stretch well, and the ear's news after each frame."""
    length = (max(map(len, sounds)) + SECOND) // FRAME * FRAME
    played, *sounds = (np.pad(sound, (0, length))[:length] for sound in (played, *sounds))
    room = (sum(sounds) + np.random.default_rng(0).normal(0, 0.001, length)).astype(np.float32)
    (ear := shared_ear(engine)).reset(new_room=True)
    frames = zip(room.reshape(-1, FRAME), played.reshape(-1, FRAME), strict=True)
    news = [ear.feed(frame, GRAMMAR, np.stack([out, out], axis=1)) for frame, out in frames]
    settled = [one for each in news for one in each.heard if one.stretch.is_settled]
    fits = [best.parse for one in settled for best in one.hypotheses[:1] if best.shortfall < CLEAR_SHORTFALL]
    return list(dict.fromkeys(meaning for parse in fits for meaning in parse.meanings)), news


SPEAKERS = {
    "wired": lambda played: late(played, 0.08),
    "400 ms late": lambda played: late(played, 0.48),
    "800 ms late": lambda played: late(played, 0.88),
    "two seconds late": lambda played: late(played, 2.08),
    "overdriven": lambda played: late(np.tanh(8 * played) / 2, 0.08),
    "on its own clock": lambda played: late(soxr.resample(played, SECOND, SECOND * 1.0003), 0.2),
    "distorting and drifting": lambda played: late(cheap_speaker(played), 0.1),
    "stuttering": lambda played: np.concatenate([late(part, 0.07) for part in np.array_split(played, 7)]),
    "turned up": lambda played: late(played * np.where(np.arange(len(played)) > 8 * SECOND, 1.5, 0.3), 0.08),
}


@pytest.mark.parametrize(("speaker", "shift"), [*product(SPEAKERS, [0]), *product(["stuttering"], [61, 244])])
def test_its_own_voice_is_never_a_move(speaker, shift):
    """Whether a stutter lets a word through depends on where the frames fall."""
    played = np.pad(host(*TRAPS[:2], GREETING, *TRAPS), (shift, 0))
    engine = "whisper" if models.find("whisper") else "pocketsphinx"
    assert listen(engine, played, through_the_room(SPEAKERS[speaker](played)))[0] == []


def talked_over(engine, played, room, at):
    """As in a live game, her volume follows the turn-taking policy, as late as the buffers make it.

    She is never stopped, since that comes only once the move has been heard.
    """
    person = late(in_a_room(speech("Number two is Tom"), SECOND, seed=1) / 2, at)
    until = int((at + 1) * SECOND)
    news = listen(engine, played[:until], room(played)[:until], person)[1]
    turns, gains = TurnTaking(), []
    for number, one in enumerate(news):
        turns.hear(one.room, number * FRAME / SECOND)
        gains.append(turns.gain(number * FRAME / SECOND))
    gain = np.pad(np.repeat(gains, FRAME), (FRAME + int(BUFFERS_S * SECOND), len(played)), constant_values=1)
    played = played * gain[: len(played)].astype(np.float32)
    return played, room(played)[: int((at + 3) * SECOND)], person, np.flatnonzero(gain < 1) / SECOND


def talk_over(engine, played, room, at):
    *sounds, soft = talked_over(engine, played, room, at)
    return listen(engine, *sounds)[0], soft


@pytest.mark.parametrize("delay", [0.08, 0.48])
def test_a_move_is_heard_over_the_host(engine, delay):
    meanings, soft = talk_over(
        engine, host(GREETING, GREETING), lambda out: through_the_room(late(out, delay)), 7
    )
    assert meanings == ["number two is tom"]
    assert 7 <= soft[0] < 7.3  # in the recording's time, not the machine's


def test_a_late_speaker_is_measured_so_that_the_pages_can_wait_for_it():
    played = host(GREETING, GREETING)
    news = listen("pocketsphinx", played, through_the_room(late(played, 2)))[1]
    assert news[-1].speaker_delay_s == pytest.approx(2, abs=0.25)
    assert news[-1].interruptible


@pytest.mark.parametrize("speaker", ["overdriven", "stuttering"])
def test_a_move_is_still_heard_when_the_echo_cannot_be_removed(engine, speaker):
    played = host(GREETING, *TRAPS)
    echo = through_the_room(SPEAKERS[speaker](played))
    person = late(speech("Number two is Tom") / 2, len(echo) / SECOND - 0.6)
    assert listen(engine, played, echo, person)[0] == ["number two is tom"]


def test_with_headphones_there_is_no_echo_to_wait_for(engine):
    assert listen(engine, host(GREETING, GREETING), late(speech("Lock it in"), 8))[0] == ["lock it in"]


def moved_laptop(played):
    """Halfway through, the echo comes by other paths."""
    before, after = np.split(late(played, 0.08), [5 * SECOND])
    moved = late(in_a_room(after, SECOND, seed=7) / 2, 5.003)
    return np.pad(through_the_room(before), (0, len(moved)))[: len(moved)] + moved


def laughter(played):
    laugh = late(in_a_room(speech("Ha ha ha ha ha, ha ha ha ha ha ha", "en-us+m3"), SECOND, seed=3), 4)
    echo = through_the_room(late(played, 0.08))
    return echo + np.pad(laugh, (0, len(echo) - len(laugh)))


@pytest.mark.parametrize(
    "room", [moved_laptop, laughter, lambda played: through_the_room(late(cheap_speaker(played), 0.1))]
)
def test_hearing_over_the_host_outlasts_an_upset(room):
    played, echo, person, _ = talked_over("whisper", host(GREETING, GREETING), room, 9)
    sound = echo + np.pad(person, (0, len(echo)))[: len(echo)]
    table = awkward_at("guess")
    assert "Tom" in table.writers
    ear = shared_ear("whisper")
    table.overhears(ear, sound + np.random.default_rng(0).normal(0, 0.001, len(sound)), played, then=0)
    if table.host.conversation.pending:
        table.hears("yes")
    assert guesses(table) == {2: "Tom"}


def test_a_move_is_heard_right_after_an_echo_that_slipped_through(engine):
    greeting, question = host(GREETING), speech("Well?", HOST)
    played = np.concatenate([greeting, question])
    echo = through_the_room(np.concatenate([late(greeting, 0.08), late(question, 0.25)]))
    person = late(speech("Number two is Tom") / 2, len(played) / SECOND + 0.5)
    assert listen(engine, played, echo, person)[0] == ["number two is tom"]


def test_an_answer_at_the_end_of_a_question_is_heard_whole_while_the_room_is_still_being_learned(engine):
    played = np.concatenate([host("Hello there"), speech("Is that right?", HOST)])
    person = late(speech("Yes") / 2, len(played) / SECOND + 0.12)
    meanings, news = listen(engine, played, late(played, 0.08) / 2, person)
    assert (meanings, news[-1].interruptible) == (["yes"], False)


def test_a_quick_answer_is_not_taken_for_the_echo_of_the_question():
    questions = ["Who wrote number two?", "Is that right?", "Did you say Maria?", "Lock it in?"]
    for n, (question, answer) in enumerate(product(questions, ["Two", "Yes", "No", "Tom", "Maria"])):
        sound = late(in_a_room(speech(answer), SECOND, seed=n, ringing_s=0.2), 0.3)
        played = np.pad(speech(question, HOST), (0, len(sound)))
        canceller = EchoCanceller()
        canceller.play(np.stack([played, played], axis=1))
        assert not canceller.is_own(sound), (question, answer)


def test_with_no_canceller_the_host_and_the_table_take_turns():
    played = np.pad(host(GREETING), (0, 3 * SECOND))
    played = played[: len(played) // FRAME * FRAME].reshape(-1, FRAME)
    canceller, let_through = EchoCanceller(cancels=False), []
    for frame in played:
        canceller.play(np.stack([frame, frame], axis=1))
        let_through.append(canceller.clean(frame / 2, talking=False))
    assert not canceller.works
    assert not any(one[0].any() for one in let_through if one)
    assert let_through[-1] is not None


def test_a_short_line_that_is_said_again_and_again_does_not_unsettle_the_delay():
    played = np.tile(np.pad(speech(GREETING, HOST), (0, 2 * SECOND))[: 64 * FRAME], 8)
    heard = late(played, 0.03)[: len(played)] + np.random.default_rng(0).normal(0, 0.001, len(played))
    canceller, works = EchoCanceller(), []
    for out, frame in zip(played.reshape(-1, FRAME), heard.astype("f4").reshape(-1, FRAME), strict=True):
        canceller.play(np.stack([out, out], axis=1))
        canceller.clean(frame, talking=False)
        works.append(canceller.works)
    assert all(works[len(works) // 2 :])
