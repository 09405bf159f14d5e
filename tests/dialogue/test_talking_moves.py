"""Answers and cards are picked in people's own words."""

import pytest

from tests.dialogue.answering import guesses, with_answers
from tests.games.feud.hosted import feud_party
from tests.hosting import TABLE, Hosted, deck


@pytest.mark.parametrize(
    ("said", "word"),
    [("I like the one with the fire brigade", "firefighters"), ("The rodent one is my favorite", "hamster")],
)
def test_an_answer_goes_by_its_gist(said, word):
    table = with_answers()
    table.says(said)
    assert word in table.state.round.answer(table.state.round.favorite).text


def test_a_guess_names_an_answer_by_its_subject_alone():
    table = with_answers("guess")
    number = next(n for n, one in enumerate(table.state.round.answers, 1) if "hamster" in one.text)
    table.says(f"Hmm, the hamster has to be {table.writers[0]}")
    assert guesses(table) == {number: table.writers[0]}


def test_a_long_list_of_choices_is_not_read_out():
    table = Hosted(party=feud_party(maria="0-0 1-0 2-0 3-0 | 4-1 5-1 6-1 7-1", deck="8-0"))
    table.do(TABLE, "draw")
    assert table.says("I'll keep it", then=2) == "Which one?"
    table.says(f"The {deck().card(table.state.pictures[5]).name}")
    assert table.state.row[-1] == "5-1"


def test_a_sentence_that_names_a_card_never_plays_another():
    table = Hosted(party=feud_party(maria="0-0 0-1 1-0 bring-0", row="2-2 8-3"))
    table.says("Let me have the picnic from the discards")
    assert "8-3" in table.state.row
    table = Hosted(party=feud_party(maria="0-0 0-1 1-0 2-0", deck="0-2"))
    table.do("Maria", "draw")
    assert table.says("I'm going to keep the beach") == "The wedding or the picnic?"


def test_keeping_one_picture_and_dropping_another_needs_no_question():
    table = Hosted(party=feud_party(maria="0-0 0-1 1-0 2-0", deck="0-2"))
    table.do("Maria", "draw")
    table.says("Keep the beach, ditch the picnic")
    assert table.state.row[-1] == "2-0"
