import pytest

from host.app.question_export import write_questions
from host.app.question_file import QuestionsError, read_questions
from host.party.questions import LONGEST_QUESTION, MOST_EACH
from tests.hosting import FOUR, TABLE, Hosted

ASKED = "What would Nana say about this?"


def listed(table, who):
    return table.view(who)["questions"]["listed"]


def test_a_question_is_its_writers_to_change_and_the_organizers_to_remove():
    table = Hosted(*FOUR)
    table.do("Tom", "add_question", text="  What\nwould \u202eNana say? ")
    (question,) = listed(table, "Tom")
    assert (question["text"], listed(table, "Jo")) == ("What would Nana say?", [])
    assert table.refused("Jo", "remove_question", question=question["id"]) == "not_your_question"
    assert table.refused("Maria", "edit_question", question=question["id"], text=ASKED) == "not_your_question"
    table.do("Tom", "edit_question", question=question["id"], text=ASKED)
    assert listed(table, "Maria")[0]["text"] == ASKED
    table.do("Maria", "remove_question", question=question["id"])
    assert table.refused("Tom", "remove_question", question=question["id"]) == "question_gone"


def test_questions_are_limited_and_filtered():
    table = Hosted(*FOUR)
    table.do("Jo", "add_question", text=ASKED)
    for text, reason in {
        " ?! ": "blank_question",
        "a" * (LONGEST_QUESTION + 1): "long_question",
        ASKED.upper(): "known_question",
        "What is this sh1t?": "rude_question",
    }.items():
        assert table.refused("Tom", "add_question", text=text) == reason
    for number in range(MOST_EACH):
        table.do("Tom", "add_question", text=f"Why {number}?")
    assert table.refused("Tom", "add_question", text="One more?") == "too_many_of_your_questions"
    table.do(TABLE, "start")
    assert table.refused("Jo", "add_question", text="Now?") == "between_games_only"


@pytest.mark.parametrize("menu", ["classic", "ours"])
def test_a_later_evening_mixes_them_in_but_for_those_that_the_filter_holds(tmp_path, menu):
    table = Hosted(*FOUR, folder=tmp_path, filter="off")
    for text in (ASKED, "What is this shit?"):
        table.do("Tom", "add_question", text=text)
    table.next_evening("2031-01-01")
    table.store.close()
    table = Hosted(*FOUR, folder=tmp_path)
    table.do("Jo", "choose", setting="filter", choice="on")
    table.do("Jo", "choose", setting="menu", choice=menu)
    assert [(one["mine"], one["held"]) for one in listed(table, "Tom")] == [(True, False), (True, True)]
    table.do(TABLE, "start")
    assert len(set(table.state.menu)) == 20
    assert "What is this shit?" not in table.state.menu
    table.do(TABLE, "roll", number=table.state.menu.index(ASKED) + 1)
    assert ASKED in table.said


def test_an_export_is_read_back_word_for_word(tmp_path):
    questions = [
        *("Caption this", 'Who said "cheese", and why?', "Red,green,or blue?", "Tea | coffee; which?"),
        *("What is *really* going on?", "Grandpa forgot ____.", "# of cats here?", "<b>Who</b> is `he`?"),
        *("¿Qué dijo la abuela?", "Salt &amp; pepper_or_[what](x)?", "C:\\ drive?", "<!-- Why? -->"),
    ]
    assert write_questions(file := tmp_path / "ours.txt", questions) == []
    assert read_questions(file) == questions
    assert write_questions(file, ["1. Why?", ASKED]) == ["1. Why?"]


def test_an_export_never_replaces_the_familys_own_file(tmp_path):
    (file := tmp_path / "ours.txt").write_text("Why the hat?")
    with pytest.raises(QuestionsError, match="another name"):
        write_questions(file, [ASKED])
    assert file.read_text() == "Why the hat?"
