import re
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host.dialogue import wording
from host.games.awkward.answers import even_out
from speech.audio.samples import RATE
from speech.language.spanish import is_spanish
from speech.synthesis.spanish import runs
from speech.synthesis.speakable import LONGEST_QUOTATION, as_read, for_engine
from speech.synthesis.voice import Voice


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("¿Dónde está el baño?", "dónde está el baño"),
        ("¡¡El pingüino de mi tío!!", "el pingüino de mi tío"),
        ("21 vacas y 1 perro", "veintiuna vacas y un perro"),
        ("me costó $1.500", "me costó mil quinientos dólares"),
        ("nooooo, xq el perrrro 🐐🐐", "no, porque el perro cabra"),
        ("la Sra. Pérez a las 7:30", "la señora pérez a las siete y treinta"),
    ],
)
def test_an_answer_in_spanish_is_said_in_spanish_words(typed, said):
    assert as_read(even_out(typed)) == said


def test_no_opening_mark_is_left_without_its_closing_one():
    assert even_out("¿Qué pasa?") == even_out("qué pasa") == "qué pasa"
    assert even_out("¿Yo? ¡Nunca!") == "¿yo? nunca"


@pytest.mark.parametrize("typed", ["my 5 y/o", "3 y/o diva", "y u no", "e i e i o"])
def test_single_letters_make_no_answer_spanish(typed):
    assert not is_spanish(typed)


def test_only_the_answer_changes_language():
    assert runs(for_engine("Who wrote number 2, “la cabra de mamá”? Tap a name.")) == [
        ("Who wrote number two,", False),
        ("la cabra de mamá?", True),
        ("Tap a name.", False),
    ]


def test_a_familys_own_question_in_spanish_is_said_in_spanish():
    assert runs(for_engine("They're all in! ¿Qué cenó la abuela?")) == [
        ("They're all in!", False),
        ("qué cenó la abuela?", True),
    ]


@pytest.mark.parametrize(
    "line",
    ["We have José, María, Ramón, Lucía and Abuela.", "Abuela, roll.", "“tacos.”", "“yo mama.”", "“«no».”"],
)
def test_spanish_names_and_borrowed_words_leave_a_line_english(line):
    assert "«" not in for_engine(line)


def test_no_built_in_answer_is_taken_for_spanish():
    menus = wording.content()["awkward"]["menus"].values()
    ideas = {idea for menu in menus for question in menu for idea in question["ideas"]}
    assert len(ideas) > 3000
    assert [idea for idea in ideas if is_spanish(idea)] == []


@given(st.text(st.characters(exclude_characters="“”"), max_size=30))
def test_nothing_that_a_voice_could_obey_gets_through_in_spanish(text):
    said = for_engine(f"“el niño dijo que quería comer {text}”")
    assert re.fullmatch(r"«?[a-zA-ZáéíóúüñçèöÑÇÉÈÁÖÜ0-9.,!?:;' -]*»?", said)


def test_a_long_answer_is_cut_short_in_its_own_language():
    said = as_read("tengo muchos años: " + "987654321 " * 8)
    assert said.endswith(", etcétera.")
    assert len(said) <= LONGEST_QUOTATION


def test_the_system_voice_is_given_each_language_by_itself():
    with closing(Voice("pyttsx3")) as voice:
        parts = voice.parts("And the favorite: “la cabra de mamá.” Was it Tom?")
        assert parts == ["And the favorite:", "“la cabra de mamá.”", "Was it Tom?"]
        assert len(voice.render(parts[1]).result()) > RATE / 2
