"""She tells words that are meant for her from the table's own talk."""

import pytest

from host.dialogue.understanding.costs import verdict_on
from host.party.state import Party
from tests.dialogue.answering import with_answers
from tests.hosting import Hosted, awkward_at


def test_an_exclamation_is_no_reply_to_her_question():
    table = awkward_at("roll")
    table.says("Pixie, end the game")
    assert table.says("Oh no, the gravy has gone everywhere", then=0.5) == ""
    assert table.host.conversation.pending


def test_an_answer_that_is_only_repeated_with_a_laugh_is_no_pick():
    table = with_answers()
    table.says("My hamster drives a tractor!", then=30)
    assert table.state.round.favorite is None


@pytest.mark.parametrize(
    "said",
    [
        "{}, was that you?",
        "{}, do you want some tea?",
        "Not the first one",
        "It isn't {}",
        "I'd like two sugars",
    ],
)
@pytest.mark.parametrize("phase", ["favorite", "guess"])
def test_table_talk_draws_no_move_and_no_reply(said, phase):
    table = with_answers(phase)
    before = table.party
    assert [table.says(said.format(table.writers[0])) for _ in range(3)] == [""] * 3
    assert table.party == before


def test_t4_yes_locks_straight_after_her_question_and_no_later():
    for wait, phase in [(1, "place"), (15, "guess")]:
        table = with_answers("guess")
        for answer in table.state.round.answers[:2]:
            table.says(table.name(answer.author))
        table.loop.run(wait)
        table.says("Yes", then=40)
        assert table.state.phase == phase


def test_she_never_asks_about_something_harmless():
    table = awkward_at("roll")
    (option,), context = table.decision("help").moves[0], table.host.context()
    verdicts = {
        verdict_on(p / 20, option, context, named=False, amid_talk=0, may_act=True, may_wait=False)
        for p in range(21)
    }
    assert verdicts == {"ignore", "act"}


def test_addressed_by_name_she_says_what_would_work():
    table = awkward_at("roll")
    assert table.says("How far away is the moon?") == ""
    assert table.says("Pixie, how far away is the moon?").endswith(
        f"{table.mover}, say “roll,” or tap the die."
    )
    assert table.says("Pixie?") == "Go ahead."


def test_with_her_name_required_a_question_without_it_is_table_talk():
    table = awkward_at("roll", hearing="name")
    assert table.says("Who's supposed to go now?") == ""
    assert table.says("Who's supposed to go now, Pixie?") == f"It's {table.mover}'s turn."


def test_without_a_transcript_she_says_that_she_keeps_to_fixed_phrases():
    table = Hosted(party=Party(seed=1))
    assert "only know set phrases" in table.hears("help")
    assert "only know set phrases" not in Hosted().says("help")


def test_t4_a_doubtful_yes_to_her_question_is_asked_about():
    table = with_answers("guess")
    for name in table.writers[:2]:
        table.says(name)
    assert table.hears("yes", verdict="confirm") == "Did you say lock it in?"


def test_the_tail_of_other_talk_is_no_yes():
    table = awkward_at("roll")
    table.says("Pixie, end the game", then=4)
    assert table.host.conversation.pending
    table.says("We have to phone the plumber, I think.", then=10)
    assert not table.party.match.over
