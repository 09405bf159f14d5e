import pytest

from speech.recognition.grammar import Grammar
from speech.recognition.phrasebook import Phrasebook


def parse(said, loose=True, chained=frozenset({"2:Tom", "2:Ann", "1:Ann"})):
    grammar = Grammar(
        phrases={
            "tom": "Tom",
            "two is tom": "2:Tom",
            "two is ann": "2:Ann",
            "one is ann": "1:Ann",
            "ann": "Ann",
            "okay": "yes",
            "jon": "Jon",
            "john": "John",
            "?": "?",
        },
        loose_phrases={"number two ~ tom": "2:Tom", "number two ~ ann": "2:Ann", "number one ~ ann": "1:Ann"},
        links=("must be", "um"),
        lead_ins=("um", "i think", "okay"),
        tails=("please",),
        names=("Tom", "Ann"),
        corrections=("no", "i mean"),
        chained=chained,
        wake_word="Ziggy",
    )
    spellings = {"jon": ("john",), "?": None}
    book = Phrasebook(grammar, lambda word, _: spellings.get(word, (word.lower(),)), loose=loose)
    return book.parse(tuple(said.split()))


@pytest.mark.parametrize("said", ["tom", "um i think tom please", "ziggy um tom", "okay tom"])
def test_lead_ins_and_a_tail_may_surround_a_phrase(said):
    match = parse(said)
    assert (match.meanings, match.words, match.ambiguous) == (("Tom",), "tom", False)


@pytest.mark.parametrize("said", ["", "um", "two is", "is tom", "tom ann", "tom um", "tom no", "please tom"])
def test_fragments_and_mixtures_are_nothing(said):
    assert parse(said) is None


def test_a_lead_in_can_be_a_phrase_too():
    assert parse("um okay").meanings == ("yes",)


def test_the_wake_word_is_reported():
    assert [parse(said).addressed for said in ("um tom", "um ziggy i think tom")] == [False, True]


def test_names_that_sound_the_same_are_ambiguous():
    assert parse("john").ambiguous


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("tom tom", ("Tom",)),
        ("tom no ann", ("Ann",)),
        ("two is tom i mean um ann", ("2:Ann",)),
        ("two is tom no one is ann", ("1:Ann",)),
        ("one is ann um two is tom", ("1:Ann", "2:Tom")),
        ("one is ann two is tom no ann", ("1:Ann", "2:Ann")),
        ("number two um must be tom no ann", ("2:Ann",)),
        ("number one ann um number two must be tom", ("1:Ann", "2:Tom")),
    ],
)
def test_phrases_can_be_repeated_corrected_and_chained(said, meant):
    assert parse(said).meanings == meant


def test_a_correction_of_what_was_said_before_is_reported():
    assert [parse(said).amends for said in ("no ann", "tom no ann", "ann")] == [True, False, False]


def test_only_links_fill_a_gap_and_only_where_loose_phrases_are_taken():
    assert parse("number two must be tom").meanings == ("2:Tom",)
    assert parse("number two must be tom", loose=False) is None
    for said in ("number two must be", "must be tom", "number two okay tom", "number one must be tom"):
        assert parse(said) is None


def test_of_two_like_phrases_at_odds_the_last_is_asked_about():
    match = parse("two is tom two is ann", chained=frozenset())
    assert (match.meanings, match.ambiguous) == (("2:Ann",), True)
