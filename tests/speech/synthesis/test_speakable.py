import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from speech.synthesis.speakable import speakable


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("omg, idk!", "oh my gosh, I don't know!"),
        ("see u b4 lunch", "see you before lunch"),
        ("a u-turn w/o brakes", "a u-turn without brakes"),
        ("😂😂😂 nice 👍🏽", "face with tears of joy nice thumbs up"),
        ("$5 in 1985", "five dollars in nineteen eighty-five"),
        ("#1 dad & 100% bald", "number one dad and one hundred percent bald"),
        ("3.14 or 1,000 at 7:30", "three point one four or one thousand at seven thirty"),
        ("<script>alert(1)</script>", "script alert one script"),
        ("[[hello]]", "hello"),
        ("привет zoë", "privet zoe"),
        ("one\x00two\nthree", "one two three"),
        ("nooooo!!!! so gooooood", "no! so good"),
        ("WHO ATE IT ALL?", "who ate it all?"),
        ("Grandma keeps ____ in her purse.", "Grandma keeps blank in her purse."),
        ("???", "question mark"),
        ("\u200b ()", ""),
    ],
)
def test_what_is_typed_is_said_as_a_person_would(typed, said):
    assert speakable(typed) == said


@given(st.text(st.characters()))
def test_nothing_that_a_voice_could_obey_gets_through(text):
    assert re.fullmatch(r"[a-zA-Z0-9.,!?:;' -]*", speakable(text))
