import re

import pytest

from host.app.question_file import LONGEST_QUESTION, QuestionsError, read_questions
from host.dialogue import wording
from host.games import GAMES
from host.games.awkward.answers import LONGEST_ANSWER, even_out, gist

CONTENT = wording.content()["awkward"]
QUESTIONS = [question for menu in CONTENT["menus"].values() for question in menu]
OURS = [
    "Who ordered the café special?",
    "Well, what\u2019s the plan?",
    'Who said "oops", and why?',
    "Name it.",
]
QUOTED = ['"{}"'.format(question.replace('"', '""')) for question in OURS]


def test_every_menu_on_offer_has_eighty_questions_of_its_own():
    sizes = {name: len(menu) for name, menu in CONTENT["menus"].items()}
    assert sizes == dict.fromkeys({*GAMES["awkward"].settings.choices["menu"]} - {"ours"}, 80)
    assert len({gist(question["text"].lower()) for question in QUESTIONS}) == 240
    assert all(f"events.choice.menu.{menu}" in wording.lines("awkward") for menu in sizes)


def test_ideas_are_plenty_sayable_clean_and_look_like_any_answer():
    for ideas, least in [(CONTENT["ideas"], 80), *((question["ideas"], 14) for question in QUESTIONS)]:
        assert len({gist(idea) for idea in ideas}) == len(ideas) >= least
        for idea in ideas:
            assert even_out(idea) == idea
            assert re.fullmatch(rf"[a-z0-9 ,.:'-]{{1,{LONGEST_ANSWER}}}", idea)
            assert not set(re.findall("[a-z]+", idea)) & set(CONTENT["rude"])


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (file := tmp_path / "ours.txt").write_bytes(text.encode(encoding) if isinstance(text, str) else text)
        return read_questions(file)

    return read


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_any_encoding_and_line_ending(read, encoding, ending):
    assert read(ending.join(OURS), encoding) == OURS


@pytest.mark.parametrize(
    ("top", "row"),
    [
        ("", "{n}. {plain}"),
        ("", "({n}) {plain}"),
        ("", "Q{n}: {plain}"),
        ("", "\u2022\t{plain}"),
        ("", "\t- {plain}  \n"),
        ("Our family's questions:\n\n", "{plain}"),
        ("# for the reunion\n", "{plain}"),
        ("Question\n", "{quoted}"),
        ("Smith Reunion 2031\n\n", "{plain}"),
        ("Timestamp,Name,What shall we ask?\n", "1/2/2031 9:0{n},Jo,{quoted}"),
        ("", "{quoted},,\n,,"),
        ("", "{n},{quoted}"),
        ("", "{n}\t{plain}\tAunt Jo"),
        ("No,Question,By\n", "{n},{quoted},A very long name with many words"),
        ("No, Question\n", "{n}, {quoted}"),
        ("Reunion;;\n;;\nBy;Question;No\n", "Jo;{quoted};{n}"),
        ("#,Question\n", "{n},{quoted}"),
        ("sep=;\n", "{quoted};Jo"),
        ("Question,By\n", "{quoted},Aunt\tJo{n}"),
        *(
            ("", f"{box} {{plain}}")
            for box in ["☐", "☑\ufe0f", "✅", "[ ]", "* [X]", "( )", "◦", "+", "\uf0b7"]
        ),
        ("", "☐{n}. {plain}"),
        ("", "{n}. [ ] __{plain}__"),
        ("", "{plain} [ ]"),
        ("**Smith Reunion**\n\n", "- ~~{plain}~~"),
        ("| No | **Question** |\n|---|:--|\n", "| {n} | {plain} |"),
        ("| Question |\n| --- |\n", "| {plain} |"),
    ],
)
def test_lists_and_tables_give_only_their_questions(read, top, row):
    rows = [row.format(n=n + 1, plain=OURS[n], quoted=QUOTED[n]) for n in range(len(OURS))]
    assert read(top + "\n".join(rows)) == OURS


@pytest.mark.parametrize(
    "question",
    [
        'Who said "oops", and why?',
        '"Oops" is whose last word?',
        '"Who forgot the closing quote?',
        "Who spent $1,000 on this?",
        "3 words for this photo?",
        "1.5 seconds later, what happened?",
        "What is the question?",
        "¿Quién es? 🐐",
        "🐐 or 🐑?",
        'Was it "___" or "___"?',
        "Who said f**k and s**t?",
        "What is 2*3*4 to <name> [age 6]?",
        "Who is user_name_here at AT&T?",
    ],
)
def test_a_question_is_not_mistaken_for_markup(read, question):
    assert read(question) == [question]


def test_repeats_are_kept_once_and_each_question_is_one_line(read):
    text = 'Who\tis it?\nwho is it\n"Why,\r\noh why?"\n\u202eHow\u200b?\n----\n'
    assert read(text) == ["Who is it?", "Why, oh why?", "How?"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "has no questions"),
        ("Question\n\n", "has no questions"),
        (f"Why?\n\n{'o' * (LONGEST_QUESTION + 1)}", "line 3: a question can have"),
        ("Why?\nWho\x1b[31m?", "line 2: there is a character that is not text"),
        ("Why?,Who?\nHow?,When?", "line 1: there are questions in several columns"),
        ("Question,By\nWhy?,Jo\nWell, who?,Al", "line 3: there are more columns"),
        ("<!DOCTYPE html>\n<title>Ours</title>\nWho fell?", "is a web page"),
        ("Ours\n<ul>\n  <li>Who fell?</li>\n</ul>", "is a web page"),
        ("Who fell?<br>\nWho laughed?<br>", "is a web page"),
        (b"PK\x03\x04 a workbook", "save it as a .txt or .csv"),
        pytest.param("Why?\n" * 300_000, "too large", id="huge"),
    ],
)
def test_a_bad_file_gets_one_sentence(read, text, cause):
    with pytest.raises(QuestionsError, match=rf"^[^\n]*ours\.txt[^\n]*{cause}[^\n]*\.$"):
        read(text)


@pytest.mark.parametrize("name", ["missing.txt", "."])
def test_so_does_what_is_no_file(tmp_path, name):
    with pytest.raises(QuestionsError, match="Cannot read questions from"):
        read_questions(tmp_path / name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    "question", ["¿Quién es?", "What\u2019s for £5?", "Why did Zoë go?", "Who brought crème brûlée?"]
)
def test_a_short_file_is_not_taken_for_another_language(read, question, encoding):
    assert read(question, encoding) == [question]


@pytest.mark.parametrize(
    "questions",
    [
        ["Who fell,and how?", "Where is the cake,Mom?"],
        ["Grandma keeps ____ in her purse.", "Nobody expected ___."],
        ["Name this photo", "Who fell?", "Who laughed?"],
        ["A. Lincoln said what?", "Who fell?", "Who laughed?"],
    ],
)
def test_whole_lines_stay_whole(read, questions):
    assert read("\n".join(questions)) == questions


def test_the_first_row_under_a_heading_is_no_title(read):
    assert read("Question\nBest hat ever\nWho fell?\nWho laughed?")[0] == "Best hat ever"


@pytest.mark.parametrize("marks", [("a)", "b)"), ("A.", "B."), ("(a)", "(b)"), ("ii.", "iii.")])
def test_letters_are_dropped_as_numbers_are(read, marks):
    assert read("{} Who fell?\n{} Who laughed?".format(*marks)) == ["Who fell?", "Who laughed?"]


@pytest.mark.parametrize(
    ("encoding", "question"),
    [
        ("cp1252", "Who dropped the crème brûlée?"),
        ("cp1252", "What\u2019s the plan?"),
        ("mac-roman", "Who ordered the café special?"),
        ("cp1250", "Kto zjadł całe ciasto?"),
        ("cp1251", "Кто съел весь пирог?"),
        ("cp1254", "Who is Y\u0131ld\u0131z?"),
        ("cp850", "Who is Müller?"),
        ("shift-jis", "これは誰ですか?"),
    ],
)
def test_an_older_code_page_is_never_guessed_at(read, encoding, question):
    with pytest.raises(QuestionsError, match=r"line 2: .* save the file as UTF-8"):
        read(f"Who fell?\r\n{question}", encoding)
    assert read("Who fell?\r\nWho laughed?", encoding) == ["Who fell?", "Who laughed?"]
    assert read(question, "utf-16") == [question]


def test_a_markdown_document_gives_its_bare_questions(read):
    text = r"""---
title: Our reunion questions
---
Lake house 2031
===

## **Round one**

1\. **Who fell?**\
2) Who said \*that\*, and *why*\!?
<!-- Ask Jo for more.
Is she coming? -->
- [x] Nana keeps \_\_\_ in her `purse`.
> Is that [Tom](https://example.org/tom) &amp; <b>Jo</b>?

### Who laughed?
![][image1]

[image1]: <data:image/png;base64,AAAA>
"""
    assert read(text) == [
        "Who fell?",
        "Who said *that*, and why!?",
        "Nana keeps ___ in her purse.",
        "Is that Tom & Jo?",
        "Who laughed?",
    ]


@pytest.mark.parametrize(
    "total",
    [
        "Total,,6",
        "TOTAL:,4,",
        "Grand Total,,1.5",
        ",Subtotal,6",
        "4 questions,,",
        "Total questions: 4,,",
        "Summe,,6",
    ],
)
def test_a_row_of_totals_is_no_question(read, total):
    rows = [f"{question},Jo,1" for question in QUOTED]
    assert read("\n".join(["Question,By,Count", *rows[:2], total, *rows[2:], "", total])) == OURS


def test_a_question_about_totals_is_one(read):
    assert read("Count,Question\n1,Total disaster\nTotal,Who fell?") == ["Total disaster", "Who fell?"]
