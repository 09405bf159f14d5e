"""A name that the ear cannot make out is asked about, and can be taught."""

import numpy as np
import pytest
import soundfile

from speech.recognition.ear import Ear
from speech.recognition.grammar import Heard
from tests.audio import RATE, need_whisper, synthesize
from tests.hosting import TABLE, Hosted, awkward_at, matcher

PEOPLE = ("Maria", "Marvin", "Tom", "Priya")


def mumbles(table, *names):
    phrases, told = table.host.listening().grammar.phrases, len(table.said)
    guesses = tuple(phrases[f"it's {name.lower()}"] for name in names)
    table.loop.post(lambda: table.host.on_heard(Heard(verdict="ignore", guesses=guesses, seconds=0.5)))
    table.listen()
    return " ".join(table.said[told:])


def test_something_short_and_unclear_is_asked_about_at_once_and_only_once():
    table = awkward_at("guess", PEOPLE)
    first, second = table.writers[:2]
    assert mumbles(table, first, second) == f"{first} or {second}?"
    assert not table.state.round.guesses
    table.loop.run(10)
    assert mumbles(table, first, second) == ""


def test_the_answer_to_which_makes_the_guess():
    table = awkward_at("guess", PEOPLE)
    first, second = table.writers[:2]
    mumbles(table, first, second)
    table.hears(second)
    assert table.state.round.guesses[1] == table.seat(second)


def lobby(*people):
    table = Hosted(*people)
    table.host.understand_with(matcher())
    return table


@pytest.mark.parametrize(
    ("said", "kept", "reply"),
    [
        ("Queeva.", "queeva", "Got it!"),
        ("Um, my name is Key Va.", "key va", "Got it!"),
        ("Caoimhe", "", "Got it!"),
        ("Tom.", "", "sounds like something else"),
        ("Three.", "", "sounds like something else"),
        ("Could somebody pass me the salt?", "", "didn't catch"),
    ],
)
def test_only_sounds_that_can_stand_for_the_name_are_kept(said, kept, reply):
    table = lobby("Caoimhe", "Tom")
    table.do("Caoimhe", "learn_name", person=table.person("Caoimhe"))
    assert reply in table.says(said)
    assert table.store.party().people[0].heard_as == kept


def test_a_name_is_taught_only_by_someone_who_may_change_it_and_only_by_ear():
    table = lobby("Maria", "Tom")
    assert table.refused("Tom", "learn_name", person=table.person("Maria")) == "organizer_only"
    table.host.on_microphone(False)
    assert table.refused("Tom", "learn_name", person=table.person("Tom")) == "cannot_learn"


def test_a_name_that_is_not_said_as_it_is_spelled_is_heard_once_it_has_been_taught(tmp_path):
    need_whisper()
    table, ear = lobby("Maria", "Tom", "Priya", "Wm"), Ear("whisper")

    def says(text):
        soundfile.write(tmp_path / "said.wav", np.pad(synthesize(text), RATE), RATE)
        for heard in ear.hear_file(tmp_path / "said.wav", table.host.listening().grammar):
            table.host.on_heard(heard)
        table.listen()

    table.do("Wm", "learn_name", person=table.person("Wm"))
    says("Billy")
    table.do(TABLE, "start")
    table.pass_over("Wm")
    table.do(TABLE, "roll")
    for name in table.writers:
        table.do(name, "write", text=f"by {name}")
    table.do(TABLE, "favorite", answer=1)
    says("Number two is Billy")
    ear.close()
    assert table.state.round.guesses[2] == table.seat("Wm")


def test_the_reply_is_started_on_before_the_speaker_has_quite_finished():
    table, prepared = awkward_at("guess", PEOPLE), []
    table.host.narrator.output.prepare_first = prepared.append
    for phrase in ("whose turn is it", f"it's {table.writers[0].lower()}"):
        before, told = table.party, len(table.said)
        table.host.on_coming(Heard(verdict="act", meanings=(table.host.listening().grammar.phrases[phrase],)))
        assert (table.party, len(table.said)) == (before, told)
        table.hears(phrase)
        assert prepared.pop() == table.said[told]
