"""Stretches overlap, repeat and disagree, and each thing said is done once."""

import pytest

from host.dialogue.understanding.decider import Decider
from host.dialogue.understanding.proposals import parse
from speech.recognition.engines import Transcript
from speech.recognition.heard import EarReport, Heard, Hypothesis
from speech.segmenting.stretches import Stretch
from tests.dialogue.answering import guesses
from tests.hosting import FOUR, Hosted, awkward_at, classifier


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


def with_a_phrase(table, transcript, phrase, shortfall):
    """The search found the phrase, in a quiet room, and the transcript differs."""
    found = parse(phrase, table.host.listening())
    stretch = Stretch(5, 6.2, speech_s=1.1, silence_before=4, silence_after=0.54, signal_to_noise_db=30)
    heard = Heard(stretch, (Hypothesis(found, -0.7 - shortfall, shortfall),), Transcript(transcript, -0.4))
    return table.decides(
        *table.decider.decide(EarReport([heard], 6.8), table.host.context(), table.loop.now())
    )


def test_a_phrase_that_sounds_nothing_like_the_sentence_is_no_move(monkeypatch):
    monkeypatch.setattr("host.dialogue.understanding.decider.probabilities", lambda logits: 0 * logits + 0.9)
    table, weighed = awkward_at("lock"), []
    table.decider = Decider(classifier(), weighed.append)
    with_a_phrase(table, "The bus was late on Monday.", "yes", 4.5)
    assert "yes" not in [one.words for _, one in weighed[0].candidates]


def test_a_misspelled_question_is_answered_but_no_name_is_put_into_a_sentence():
    table = awkward_at("guess")
    assert table.mover in with_a_phrase(table, "Boost turn is it.", "whose turn is it", 0)
    with_a_phrase(table, "I think it was today.", "i think it was tom", 0.5)
    assert ("Tom" in table.writers, guesses(table)) == (True, {})


@pytest.mark.parametrize(("softer_db", "is_answered"), [(0, False), (10, True)])
def test_free_words_are_only_half_a_request_while_a_voice_as_loud_goes_on(softer_db, is_answered):
    table = awkward_at("guess")
    stretch = Stretch(5, 6.5, closes=0.2, speech_s=1.5, talk_share=0.3, over_sequel_db=softer_db)
    report = EarReport([Heard(stretch, transcript=Transcript("Pixie, remind us who is up now"))], 7.1)
    decisions = table.decider.decide(report, table.host.context(), table.loop.now())
    assert any(one.moves for one in decisions) == is_answered


@pytest.mark.parametrize(
    ("words", "closes", "starts"),
    [("Let's play", 0.3, False), ("Let's play", 0.9, True), ("Start the game", 0.3, True)],
)
def test_a_final_move_is_not_made_on_words_that_may_go_on_to_another(words, closes, starts):
    """The first of these is how "let's play Foto Feud" begins."""
    table = Hosted(*FOUR)
    stretch = Stretch(5, 6, closes=closes, silence_before=0.9, speech_s=1, talk_share=0.2, over_sequel_db=0)
    report = EarReport([Heard(stretch, transcript=Transcript(f"Pixie, {words}."))], 6.6)
    decisions = table.decider.decide(report, table.host.context(), table.loop.now())
    assert any(one.moves for one in decisions) == starts
