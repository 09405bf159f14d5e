"""A name that the ear cannot make out is asked about, and can be taught."""

import pytest

from host.dialogue.understanding.decision import Decision
from speech.recognition.ear import Ear
from tests.audio import need_whisper, shared_ear, spoken
from tests.hosting import TABLE, Hosted, awkward_at

PEOPLE = ("Maria", "Marvin", "Tom", "Priya")


def mumbles(table, *names):
    options = [options[0] for name in names for options in table.decision(name).moves]
    return table.decides(Decision("confirm", (tuple(options),)))


def test_a_name_that_could_be_either_of_two_is_asked_about():
    table = awkward_at("guess", ("Jon", "John", "Priya", "Tom"))
    assert {"Jon", "John"} <= set(table.writers)
    ear = shared_ear("whisper")
    assert table.overhears(ear, spoken("I think it was John")) in (
        "Jon or John?",
        "John or Jon?",
    )
    assert not table.state.round.guesses


@pytest.mark.parametrize("said", ["It was Joe", "Grandpa", "Number one is Grandpa Joe"])
def test_any_one_word_of_a_name_finds_it(said):
    table = awkward_at("guess", ("Lily", "José", "Grandpa Joe", "Tom"))
    ear = shared_ear("whisper")
    table.overhears(ear, spoken(said))
    assert table.state.round.guesses == {1: table.seat("Grandpa Joe")}


def test_the_answer_to_which_makes_the_guess():
    table = awkward_at("guess", PEOPLE)
    first, second = table.writers[:2]
    mumbles(table, first, second)
    table.hears(second)
    assert table.state.round.guesses[1] == table.seat(second)


def lobby(*people):
    table = Hosted(*people)
    table.host.on_microphone(True, transcribes=True)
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


def test_a_name_that_is_not_said_as_it_is_spelled_is_heard_once_it_has_been_taught():
    need_whisper()
    table, ear = lobby("Maria", "Tom", "Priya", "Wm"), Ear("whisper")

    def says(text):
        table.overhears(ear, spoken(text))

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
        table.host.on_decision(table.decision(phrase, verdict="wait"))
        assert (table.party, len(table.said)) == (before, told)
        table.hears(phrase)
        assert prepared.pop() == table.said[told]
