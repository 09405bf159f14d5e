"""T4: what talk between people may never do, and what her name always brings."""

import pytest

from host.dialogue.understanding.costs import verdict_on
from host.dialogue.understanding.decider import Decider
from host.dialogue.understanding.kinds import Classifier
from host.dialogue.understanding.proposals import typed
from host.party import moves
from speech.errors import SpeechError
from speech.recognition.heard import EarReport
from tests.dialogue.answering import with_answers
from tests.games.feud.hosted import feud_party
from tests.hosting import FOUR, TABLE, Hosted, awkward_at

MOMENTS = {
    "lobby": lambda: Hosted(*FOUR),
    "feud": lambda: Hosted(party=feud_party()),
    **{phase: lambda phase=phase: awkward_at(phase) for phase in ("roll", "write", "guess", "lock", "place")},
}


def during_a_reveal():
    table = awkward_at("guess")
    _, second, third = (answer.author for answer in table.state.round.answers)
    table.do(TABLE, "guess", answer=1, author=second)
    table.do(TABLE, "guess", answer=2, author=third)
    table.send(TABLE, "lock")
    table.loop.run(1)
    assert not table.host.teller.moment.caught_up
    return table


@pytest.mark.parametrize("moment", MOMENTS)
def test_however_sure_she_is_no_setting_pause_or_last_round_is_changed_without_her_name(moment):
    context = MOMENTS[moment]().host.context()
    kinds = moves.Choose | moves.Adjust | moves.Pause | moves.LastRound | moves.EndGame
    changes = [context.options([one])[0] for one in context.listening.offered if isinstance(one.move, kinds)]
    for named, expected in ((False, "confirm"), (True, "act")):
        verdicts = {
            verdict_on(1, one, context, named=named, amid_talk=0, may_act=True, may_wait=False)
            for one in changes
            if one.legal
        }
        assert verdicts == {expected}


@pytest.mark.parametrize(("phrase", "alone"), [("number two", "confirm"), ("help", "act")])
def test_a_doubtful_request_is_let_pass_amid_talk_unless_it_has_her_name(phrase, alone):
    table = awkward_at("favorite")
    (option,), context = table.decision(phrase).moves[0], table.host.context()
    verdicts = [
        verdict_on(0.6, option, context, named=named, amid_talk=amid_talk, may_act=True, may_wait=False)
        for named, amid_talk in ((False, 0), (True, 1), (False, 1))
    ]
    assert verdicts == [alone, alone, "ignore"]


def test_a_yes_to_her_question_does_as_well_as_her_name():
    table = awkward_at("roll")
    assert table.says("Pause the game") == "Shall I pause?"
    assert not table.party.paused
    table.says("Yes")
    assert table.party.paused


@pytest.mark.parametrize(
    "said", ["I lost the last round too", "Just like last round", "That was the best round"]
)
def test_talk_about_the_last_round_ends_no_game(said):
    table = during_a_reveal()
    table.says(said, then=60)
    assert table.party.playing
    assert not table.state.last_round
    assert not any("last round" in line for line in table.said)


def test_a_last_round_that_would_end_the_game_at_once_gets_its_beat():
    table = during_a_reveal()
    assert "unless you say “wait.”" in table.says("Pixie, last round", then=1)
    table.says("Wait", then=60)
    assert table.party.playing


@pytest.mark.parametrize(
    ("said", "reply"),
    [
        ("Pixie, are we in the last round?", "No, we play until someone wins."),
        ("Pixie, was that the last round?", "No, we play until someone wins."),
        ("Pixie, is the game paused?", "We're not paused."),
        ("Pixie, count down thirty seconds for us", "I don't have a timer."),
        ("Pixie, did the game end?", ""),
        ("Pixie, is your volume up?", ""),
    ],
)
def test_a_question_about_something_is_never_an_order_to_do_it(said, reply):
    table = awkward_at("write")
    before, answer = table.party, table.says(said)
    assert answer
    assert answer.startswith(reply)
    assert (table.party, table.host.conversation.pending) == (before, None)


@pytest.mark.parametrize(
    "said",
    [
        "Stay tuned, we'll be back after these messages",
        "And what do they call you, stranger?",
        "Well I couldn't see a thing",
        "He needs to slow down on those roads",
    ],
)
def test_talk_that_has_the_words_of_a_request_draws_nothing(said):
    assert with_answers("guess").says(said) == ""


@pytest.mark.parametrize("said", ["The one about the umbrella", "I like the one with the spaceship"])
def test_a_description_that_fits_no_answer_is_asked_about(said):
    table = with_answers()
    assert table.says(said) == "Which one?"
    table.says("Number two")
    assert table.state.round.favorite == 2


@pytest.mark.parametrize("said", ["Egg four", "D4", "Put it on banana nine"])
def test_a_space_that_is_not_on_the_board_is_refused(said):
    assert awkward_at("place").says(said) == "That space isn't on the board."


def no_minilm(_texts):
    raise SpeechError("MiniLM is not installed.")


@pytest.mark.parametrize("has_minilm", [True, False])
@pytest.mark.parametrize(
    "said",
    [
        "Pixie, what do penguins eat?",
        "Why is the sky blue, Pixie?",
        f"Pixie, {'my aunt once told me a very long story about the war and ' * 30}what do you make of it?",
        "So anyway, Pixie, blorp",
    ],
)
def test_with_her_name_she_always_replies(said, has_minilm):
    table = awkward_at("roll")
    decider, before = table.decider if has_minilm else Decider(Classifier(no_minilm)), table.party
    assert table.decides(*decider.decide(EarReport([typed(said)]), table.host.context(), table.loop.now()))
    assert table.party == before


def test_a_refused_move_answers_her_question_only_if_it_is_of_the_kind_that_she_asked_for():
    for phase, phrase, answers_her in (("place", "egg four", True), ("favorite", "lock it in", False)):
        table = awkward_at(phase)
        (option,) = table.decision(phrase).moves[0]
        assert (option.legal, table.host.context().answers_her(option)) == (False, answers_her)


@pytest.mark.parametrize("word", ["huh", "pardon"])
def test_a_puzzled_word_asks_for_a_repeat_only_with_her_name(word):
    table = awkward_at("favorite")
    assert table.says(f"{word}?") == ""
    assert table.says(f"Pixie, {word}?") == awkward_at("favorite").hears("repeat")
