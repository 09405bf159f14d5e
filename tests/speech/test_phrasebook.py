import pytest

from speech.grammar import Grammar
from speech.phrasebook import Phrasebook


def parse(said, **options):
    grammar = Grammar(
        phrases={"tom": "Tom", "two is tom": "2:Tom", "okay": "yes", "jon": "Jon", "john": "John", "?": "?"},
        lead_ins=("um", "i think", "okay"),
        tails=("please",),
        wake_word="Ziggy",
        **options,
    )
    spellings = {"jon": ("john",), "?": None}
    return Phrasebook(grammar, lambda word, _: spellings.get(word, (word.lower(),))).parse(
        tuple(said.split())
    )


@pytest.mark.parametrize("said", ["tom", "um i think tom please", "ziggy um tom", "okay tom"])
def test_lead_ins_and_a_tail_may_surround_a_phrase(said):
    match = parse(said)
    assert (match.meanings, match.words, match.ambiguous) == (("Tom",), "tom", False)


@pytest.mark.parametrize("said", ["", "um", "two is", "is tom", "tom tom", "tom um", "tom please please"])
def test_fragments_and_mixtures_are_nothing(said):
    assert parse(said) is None


def test_a_lead_in_can_be_a_phrase_too():
    assert parse("um okay").meanings == ("yes",)


def test_the_wake_word_can_be_required():
    assert parse("um tom", needs_wake_word=True) is None
    assert parse("um ziggy i think tom", needs_wake_word=True).meanings == ("Tom",)


def test_names_that_sound_the_same_are_ambiguous():
    assert parse("john").ambiguous
