"""What a slow voice may keep and render ahead, and when the usual voice may change."""

from contextlib import closing

import pytest

from host.app.voice_keeper import VoiceKeeper, voice_to_resume
from host.dialogue import wording
from host.photos.library import Library
from speech.synthesis.reusable import Reusable
from tests.hosting import BOXED, FOUR, TABLE, Hosted, awkward_at
from tests.pictures import jpeg


class TwoVoices:
    choices = ("kokoro", "ljspeech")
    name = best = "ljspeech"


def reusable(lines):
    return [line.spoken for line in lines if isinstance(line.spoken, Reusable)]


def test_no_line_that_holds_an_answer_may_be_kept():
    table, ahead = Hosted(*FOUR), []
    table.do(TABLE, "start")
    for _ in range(2):
        table.do(TABLE, "roll")
        for name in table.writers:
            table.do(name, "write", text=f"zebra {name}")
        table.do(TABLE, "favorite", answer=1)
        table.do(TABLE, "read_again", answer=2)
        table.do(TABLE, "repeat")
        ahead += table.host.likely_answers()
        authors = [answer.author for answer in table.state.round.answers]
        for number in range(1, len(authors)):
            table.do(TABLE, "guess", answer=number, author=authors[number])
        table.do(TABLE, "lock")
        ahead += table.host.likely_answers()
    for lines in (table.lines, ahead):
        assert any("zebra" in line.text for line in lines)
        assert not [text for text in reusable(lines) if "zebra" in text]
        assert not [line for line in lines if "\0" in line.spoken]
    assert "Number 1." in reusable(table.lines)
    assert any(FOUR[0] in text for text in reusable(table.lines))


def test_an_answer_that_is_her_own_name_is_still_an_answer():
    table = awkward_at("roll")
    assert reusable(table.host.teller.lines("talk.reading", answer=1, text=wording.host_name())) == []


def test_no_answer_is_rendered_before_the_reading():
    table, rendered = awkward_at("write"), []
    table.host.narrator.output.prepare = lambda text, _batch: rendered.append(text)
    *early, last = table.writers
    for name in early:
        table.do(name, "write", text=f"zebra {name}")
        assert table.send(name, "preview", text="zebra")["ok"]
        table.host.prepare_replies()
        rendered += [line.spoken for line in table.host.likely_answers()]
    assert not [text for text in rendered if "zebra" in text]
    table.do(last, "write", text="zebra")
    assert [text for text in rendered if "zebra" in text]


@pytest.mark.parametrize(
    "question", ["Whose turn is it?", "How many chips has Tom got?", "Does a diagonal line count?"]
)
def test_the_answer_to_a_common_question_is_known_before_it_is_asked(question):
    table = awkward_at("guess")
    likely, before = reusable(table.host.likely_answers()), len(table.lines)
    table.says(question)
    assert table.lines[before].spoken in likely


def test_a_slow_voice_is_given_every_likely_answer_and_a_quick_one_none():
    table, voice, stocked = awkward_at("guess"), TwoVoices(), []
    voice.parts, voice.stock, voice.forget = lambda text: [text], stocked.append, lambda _: stocked.clear()
    keeper = VoiceKeeper(table.loop, table.host, voice, None, None)
    for voice.is_slow in (False, True):
        keeper.keep_ahead()
        table.loop.run(2)
        assert stocked == [line.spoken for line in table.host.likely_answers() if voice.is_slow]


def test_a_better_voice_waits_for_the_end_of_the_game(tmp_path):
    table, voice = awkward_at("write"), TwoVoices()
    keeper = VoiceKeeper(table.loop, table.host, voice, tmp_path, None)
    voice.best = "kokoro"
    keeper.change_if_due()
    assert keeper.wanted == voice_to_resume(table.host, tmp_path, None) == "ljspeech"
    assert voice_to_resume(table.host, tmp_path, "john") == ""
    table.do(TABLE, "end_game")
    assert voice_to_resume(table.host, tmp_path, None) == ""
    keeper.change_if_due()
    table.listen()
    assert keeper.wanted == "kokoro"
    assert "my real voice" in table.said[-1]


def test_a_voice_that_has_failed_gives_way_in_mid_game():
    table, voice = awkward_at("write"), TwoVoices()
    voice.name = "kokoro"
    keeper = VoiceKeeper(table.loop, table.host, voice, None, None)
    voice.choices = ("ljspeech",)
    keeper.change_if_due()
    assert keeper.wanted == "ljspeech"


@pytest.mark.parametrize("game", BOXED)
def test_no_line_that_names_an_own_photo_may_be_kept(tmp_path, game):
    with closing(Library(tmp_path)) as library:
        table = Hosted(*FOUR, library=library, game=game, screen="none")
        assert table.get("Tom", "/api/photos?name=zebra.jpg", "POST", jpeg(1)).json["ok"]
        table.do(TABLE, "start")
        lines = [*table.lines, *table.host.likely_answers()]
    assert any("zebra" in line.text.lower() for line in lines)
    assert not [text for text in reusable(lines) if "zebra" in text.lower()]
    assert not [line for line in lines if "\0" in line.spoken + line.text]
