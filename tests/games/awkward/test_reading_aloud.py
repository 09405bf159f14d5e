"""What is typed, evened out and read aloud keeps its meaning, stays short, and is judged as it sounds."""

import subprocess
from contextlib import closing

import pytest

from host.games.awkward.answers import even_out, gist
from speech.audio.samples import RATE
from speech.synthesis.speakable import as_read, short_name
from speech.synthesis.voice import Voice
from tests.end_to_end.running import COMMAND
from tests.hosting import TABLE, awkward_at

READINGS = {
    "a $2 billion hat": "a two billion dollar hat",
    "$30k": "thirty thousand dollars",
    "£1.05": "one pound and five pence",
    "5$ or 99¢": "five dollars or ninety-nine cents",
    "11:00 or 4:07pm": "eleven o'clock or four oh seven P.M",
    "2/3 of it": "two thirds of it",
    "2¾ cups": "two and three quarters cups",
    "ages 8-80": "ages eight to eighty",
    "12 lbs": "twelve pounds",
    "a 9 ft eel": "a nine foot eel",
    "the '70s and 1908": "the seventies and nineteen oh eight",
    "dial 911": "dial nine one one",
    "Louis XIV": "louis the fourteenth",
    "Part IV": "part four",
    "mix it": "mix it",
    "Mrs. Lee and Al Sr.": "Missus lee and al senior",
    "shhhh, brrr": "shush, burr",
    "toooo cooool": "too cool",
    "nooot gooood": "not good",
    "omggg": "oh my gosh",
    "the FBI in the ER": "the F B I in the E R",
    "a B-": "a B-minus",
    "well...no": "well, no",
    "goats.org": "goats dot org",
    "cats < dogs": "cats is less than dogs",
    ".25 seconds": "zero point two five seconds",
    "3...2...1": "three, two, one",
    "10²": "ten squared",
    ":(": "sad face",
    "hi :-)": "hi smiley face",
    "We\u02bcll see, u'll see": "we'll see, you'll see",
    "i'mmm sure we'lll win": "i'm sure we'll win",
    "after the war I'll go": "after the war i'll go",
    "feliz año nuevo": "feliz año nuevo",
    "the 1,000th time": "the one thousandth time",
    "our 2,000,001st": "our two million first",
    "the 10.000th or 5 000th": "the ten thousandth or five thousandth",
    "1 000 000 cats": "one million cats",
    "2/3rds": "two thirds",
    "1000s of bees": "thousands of bees",
    "500 BC": "five hundred B C",
    "in 300bc they wore this": "in three hundred B C they wore this",
    "10,000 BCE": "ten thousand B C E",
    "5th century BC hair": "fifth century B C hair",
    "1066 AD": "ten sixty-six A.D",
    "since AD 79": "since A.D seventy-nine",
    "i ate 100 bc i was sad": "i ate one hundred because i was sad",
    "the 1984 ad": "the nineteen eighty-four ad",
    "a 100m sprint": "a one hundred meter sprint",
    "5m followers": "five million followers",
    "50 mph": "fifty miles per hour",
    "55 m.p.h. or 90 km/h": "fifty-five miles per hour or ninety kilometers per hour",
    "a 2 hr nap": "a two hour nap",
    "$15/hr": "fifteen dollars per hour",
    "1,5l of soda": "one point five liters of soda",
    "500g in 20 m²": "five hundred grams in twenty square meters",
    "1h 30m": "one hour thirty minutes",
    "6in, 1 in 5": "six inches, one in five",
    "a 5 y/o": "a five year old",
    "2 w/ cheese, 3 m&ms": "two with cheese, three em and ems",
    "2020 ad campaign": "twenty twenty ad campaign",
    "take 2 Ms. Lee": "take two Miz lee",
    "5 v 5": "five v five",
}


@pytest.mark.parametrize("typed", READINGS)
def test_an_answer_is_read_as_a_person_would(typed):
    assert as_read(even_out(typed)) == READINGS[typed]


def test_different_numbers_are_different_answers():
    assert len({gist(even_out(text)) for text in ("1.5 cats", "15 cats", "1/5 cats", "1:5 cats")}) == 4


def test_no_answer_takes_over_fifteen_seconds_and_no_name_over_three():
    answers = [
        "😂🙈🥳🤯🧜🦖🍝🚽🎺🧦" * 10,
        "7" * 100,
        "777777 " * 14,
        "w " * 50,
        "$7.77 " * 16,
        "lmao " * 20,
        "a, " * 33,
    ]
    with closing(Voice()) as voice:
        for text, most in [
            *((f"“{even_out(one)}.”", 15) for one in answers),
            (short_name("777777 777777"), 3),
        ]:
            assert 0.5 < len(voice.render(text).result()) / RATE < most, text


@pytest.mark.parametrize(
    "text", ["shiiiit", "shït", "bitçh", "oh_shit_no", "s h i t", "assss", "fuuuck", "sh!t"]
)
def test_the_filter_refuses_what_would_be_said_as_a_rude_word(text):
    table = awkward_at("write", filter="on")
    assert table.refused(table.writers[0], "write", text=text) == "rude_answer"


@pytest.mark.parametrize(
    "text", ["cock-a-doodle-dooo", "Summa cum laude", "pussy willows", "tit for tat", "a pass"]
)
def test_the_filter_passes_innocent_phrases(text):
    table = awkward_at("write", filter="on")
    table.do(table.writers[0], "write", text=text)


def test_a_preview_goes_to_its_writer_alone():
    table = awkward_at("write")
    before, said = table.get(TABLE).data, list(table.said)
    assert table.send(table.writers[0], "preview", text="ONLY $5!!")["message"] == "only five dollars"
    assert (table.get(TABLE).data, table.said) == (before, said)


def test_the_say_command_prints_a_line_for_each_text():
    done = subprocess.run(
        [*COMMAND, "say", "--fast", "-5 stars", "Dr. Who"], capture_output=True, text=True, check=True
    )
    assert done.stdout.splitlines() == ["minus five stars", "Doctor who"]
