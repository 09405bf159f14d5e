"""A move is corrected or taken back in people's own words."""

import pytest

from tests.dialogue.answering import guesses, with_answers
from tests.games.feud.hosted import feud_party
from tests.hosting import FOUR, Hosted, awkward_at, deck


@pytest.mark.parametrize("people", [FOUR, (*FOUR, "Nana", "Theo")])
def test_two_guesses_are_switched(people):
    table = awkward_at("guess", people=people)
    first, second, *_ = table.writers
    table.says(first)
    table.says(second)
    table.says(f"Could you swap {first} with {second}?")
    assert (guesses(table)[1], guesses(table)[2]) == (second, first)


@pytest.mark.parametrize(
    "said",
    ["No, I meant {}", "Sorry, I said {}!", "No no, that one was by {}, I believe", "Hang on, I meant {}"],
)
def test_a_correction_changes_the_guess_just_made(said):
    table = with_answers("guess")
    first, second, _ = table.writers
    table.says(first)
    assert "Undone" not in table.says(said.format(second))
    assert guesses(table) == {1: second}


def test_a_correction_that_names_another_answer_or_comes_much_later_leaves_the_last_guess():
    for wait, said in [(0, "No, number two is {}"), (40, "No, I think it was {}")]:
        table = with_answers("guess")
        first, second, _ = table.writers
        table.says(first)
        table.loop.run(wait)
        table.says(said.format(second))
        assert (guesses(table)[1], guesses(table)[2]) == (first, second)


def test_a_correction_changes_a_favorite_a_roll_and_a_discard_too():
    table = with_answers()
    table.says("Number one")
    table.says("No wait, I meant the third one")
    assert table.state.round.favorite == 3
    table = awkward_at("roll")
    table.says("I rolled a four")
    table.says("Sorry, I rolled a fourteen")
    assert table.state.round.question == 14
    table = Hosted(party=feud_party(maria="0-0 0-1 1-0 2-0"))
    table.do("Maria", "take_last")
    names = [deck().card(picture).name for picture in table.state.pictures]
    table.says(f"Swap it for the {names[1]}")
    table.says(f"No, I meant the {names[2]}")
    kept = table.state.puzzles[table.seat("Maria")][0]
    assert ("1-0" in kept, "2-0" in kept) == (True, False)


@pytest.mark.parametrize("said", ["That's not what I said", "You heard me wrong", "You misunderstood me"])
def test_being_told_that_she_misheard_takes_the_move_back(said):
    table = with_answers("guess")
    table.says(table.writers[0])
    table.says(said)
    assert guesses(table) == {}
