"""The many ways in which people put one move: each must mean what its plainest phrase does."""

import pytest

from speech.language.words import words
from speech.recognition.phrasebook import Phrasebook
from tests.audio import shared_ear, spoken
from tests.hosting import Hosted, awkward_at

WAYS = {
    ("favorite", "two"): [
        "Answer number two",
        "Two is the best",
        "The second one's my favorite",
        "The funniest was the second one",
        "I'll give it to number two",
    ],
    ("favorite", "three"): ["I like the last one"],
    ("guess", "{name}"): ["I think {name} wrote this", "That sounds like something {name} would say"],
    ("guess", "number two is {name}"): [
        "Number two has got to be {name}",
        "For two I'll say {name}",
        "The second answer was written by {name}",
        "{name} wrote the second answer",
    ],
}
# As "won", "too" and "for" sound.
TALK = ["{name} one", "{name} two", "Four {name}", "{name}, I want two", "Number two is hilarious"]


def moment(phase):
    table = awkward_at(phase)
    return table.host.listening().grammar, table.writers[0]


def meant(grammar, said):
    book = Phrasebook(grammar, lambda word, _: (word.lower(),), loose=True)
    match = book.parse(tuple(words(said).split()))
    return match.meanings if match else ()


@pytest.mark.parametrize(("phase", "plain"), WAYS)
def test_each_way_is_heard_as_the_plain_one(phase, plain):
    table, heard = awkward_at(phase), {}
    party, name = table.party, table.writers[0]
    table.hears(plain.format(name=name))
    ear = shared_ear("whisper")
    for way in WAYS[phase, plain]:
        (other := Hosted(party=party)).overhears(ear, spoken(way.format(name=name)))
        heard[way] = other.state
    assert table.state != party.match.state
    assert heard == dict.fromkeys(heard, table.state)


@pytest.mark.parametrize("talk", TALK)
def test_a_name_near_a_number_is_no_guess_at_that_number(talk):
    grammar, name = moment("guess")
    assert meant(grammar, talk.format(name=name)) == ()
