"""T4: what talk between people may never do, and what her name always brings."""

import pytest

from host.dialogue.understanding.costs import verdict_on
from host.dialogue.understanding.decider import Decider
from host.dialogue.understanding.kinds import Classifier
from host.dialogue.understanding.proposals import typed
from host.party import moves
from speech.errors import SpeechError
from speech.recognition.engines import Transcript
from speech.recognition.heard import EarReport, Heard
from speech.segmenting.stretches import Stretch
from tests.dialogue.answering import guesses, with_answers
from tests.games.feud.hosted import feud_party
from tests.hosting import FOUR, TABLE, Hosted, awkward_at, classifier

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


def chances_amid_talk(*said):
    """Each of these is said at its second, with talk all around it and edges that are hard to hear."""
    table, weighed = awkward_at("favorite"), []
    decider, context = Decider(classifier(), weighed.append), table.host.context()
    for start, text in said:
        stretch = Stretch(start, start + 0.7, opens=0.3, closes=0.2, speech_s=0.7, talk_share=0.9)
        heard = Heard(stretch, transcript=Transcript(text, -0.4))
        decider.decide(EarReport([heard], start + 1.3), context, table.loop.now() + start + 1.3)
    return [one.candidates[0][0] for one in weighed]


def test_a_request_that_she_passed_over_counts_for_more_when_it_is_said_again():
    (once,) = chances_amid_talk((15, "I like the second one"))
    assert 0.02 < once < 0.7
    assert chances_amid_talk((5, "I like the second one"), (15, "I like the second one"))[1] > once * 1.1
    assert chances_amid_talk((5, "I like the third one"), (15, "I like the second one"))[1] == pytest.approx(
        once
    )
    (late,) = chances_amid_talk((45, "I like the second one"))
    assert chances_amid_talk((5, "I like the second one"), (45, "I like the second one"))[1] == pytest.approx(
        late
    )


@pytest.mark.parametrize("word", ["huh", "pardon"])
def test_a_puzzled_word_asks_for_a_repeat_only_with_her_name(word):
    table = awkward_at("favorite")
    assert table.says(f"{word}?") == ""
    assert table.says(f"Pixie, {word}?") == awkward_at("favorite").hears("repeat")


@pytest.mark.parametrize(("louder_db", "verdict"), [(0, "ignore"), (10, "confirm")])
def test_a_doubtful_answer_is_asked_about_if_it_was_called_over_the_talk(monkeypatch, louder_db, verdict):
    monkeypatch.setattr("host.dialogue.understanding.decider.probabilities", lambda logits: 0 * logits + 0.6)
    table = awkward_at("favorite")
    stretch = Stretch(5, 6, speech_s=1, talk_share=0.9, over_table_db=louder_db)
    report = EarReport([Heard(stretch, transcript=Transcript("Number two"))], 6.6)
    decisions = table.decider.decide(report, table.host.context(), table.loop.now())
    assert [one.verdict for one in decisions] == [verdict] * (verdict != "ignore")


def test_a_longer_stretch_with_the_same_end_is_weighed_at_the_moment_before_the_move():
    table, weighed = awkward_at("guess"), []
    decider, name = Decider(classifier(), weighed.append), table.writers[0]
    for start, look, text in ((4, 1, f"Pixie, it was {name}"), (1, 2, f"How odd. Pixie, it was {name}")):
        heard = Heard(Stretch(start, 5, look, speech_s=5 - start), transcript=Transcript(text))
        report = EarReport([heard], 5 + look / 5)
        table.decides(*decider.decide(report, table.host.context(), table.loop.now()), then=0.2)
    assert weighed[1].chosen.key == weighed[0].chosen.key
    assert table.state.round.guesses == {1: table.seat(name)}


@pytest.mark.parametrize(("shorter", "verdict"), [("Number three is {}", "confirm"), ("It's {}", "act")])
def test_words_that_are_read_as_two_different_moves_are_asked_about(shorter, verdict):
    table = awkward_at("guess")
    heard = [
        Heard(Stretch(start, 5, speech_s=1.2), transcript=Transcript(text.format(table.writers[0])))
        for start, text in ((3.5, "Number two is {}"), (3.8, shorter))
    ]
    (decision,) = table.decider.decide(EarReport(heard, 5.6), table.host.context(), table.loop.now())
    assert (decision.verdict, decision.moves[0][0].move.answer) == (verdict, 2)


def hears_in_turn(table, monkeypatch, *said):
    """Each stretch comes with its start, its end, its words and the probability of its likeliest meaning."""
    for start, end, text, chance in said:
        monkeypatch.setattr(
            "host.dialogue.understanding.decider.probabilities",
            lambda logits, chance=chance: chance * (logits == logits.max()),
        )
        stretch = Stretch(start, end, speech_s=end - start, talk_share=0.9, over_table_db=10)
        report = EarReport([Heard(stretch, transcript=Transcript(text))], end + 0.6)
        table.decides(*table.decider.decide(report, table.host.context(), table.loop.now()), then=0.3)


def test_a_move_that_is_heard_again_with_the_talk_after_it_is_left_alone(monkeypatch):
    table = awkward_at("guess")
    name = table.writers[0]
    hears_in_turn(
        table, monkeypatch, (3, 4, f"It was {name}", 0.99), (3, 4.4, f"It was {name}, I think", 0.7)
    )
    assert (table.state.round.guesses, table.host.conversation.pending) == ({1: table.seat(name)}, None)


def test_her_question_about_half_a_sentence_is_dropped_once_the_rest_has_settled_it(monkeypatch):
    table = awkward_at("favorite")
    hears_in_turn(table, monkeypatch, (3, 4, "Number two", 0.7))
    assert table.host.conversation.pending
    hears_in_turn(table, monkeypatch, (3, 4.6, "Number two is my favorite", 0.99))
    assert (table.state.round.favorite, table.host.conversation.pending) == (2, None)


def test_a_second_move_is_made_though_a_longer_stretch_holds_the_first_as_well():
    table = awkward_at("guess")
    first, second, third = table.writers
    said = {(3, 4): f"I think it was {first}.", (3, 7): f"I think it was {first}. And the"}
    said[5.8, 7] = f"Number two is {second}."
    for end in (4, 7):
        heard = [
            Heard(
                Stretch(*span, speech_s=1.1, silence_before=1, silence_after=0.5), transcript=Transcript(text)
            )
            for span, text in said.items()
            if span[1] == end
        ]
        report = EarReport(heard, end + 0.6)
        table.decides(*table.decider.decide(report, table.host.context(), table.loop.now()), then=0.3)
    assert guesses(table) == {1: first, 2: second, 3: third}
