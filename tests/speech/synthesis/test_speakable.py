import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from speech.synthesis.letters import sound_is_a_guess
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
    assert re.fullmatch(r"[a-zA-ZñçéèáöüÑÇÉÈÁÖÜ0-9.,!?:;' -]*", speakable(text))


@pytest.mark.parametrize("word", ["I", "we", "They", "who", "it", "that", "mom", "Jeff", "Zoe", "grandpa"])
@pytest.mark.parametrize("ending", ["ll", "d", "ve", "re", "s", "d've", "ll've"])
def test_a_contraction_is_said_as_typed(word, ending):
    assert speakable(f"so {word}\u2019{ending} go") == f"so {word}'{ending} go"


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("un an\u0303o", "un año"),
        ("DOS AÑOS", "dos años"),
        ("niñoooo", "niño"),
        ("résumé, garçon, crème, schön", "resumé, garçon, crème, schön"),
        ("Pérez and Nguyễn", "Perez and Nguyen"),
        ("Šimon Kovač", "Shimon Kovach"),
    ],
)
def test_an_accent_stays_or_is_respelled_where_it_makes_the_sound(typed, said):
    assert speakable(typed) == said


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("فاطمة", "fatma"),
        ("مُحَمَّد", "muhamad"),
        ("שלום", "shalom"),
        ("שָׂרָה", "sharah"),
        ("कमल", "kamal"),
        ("प्रिया", "priya"),
        ("முருகன்", "murukan"),
        ("hi 李明!", "hi li ming!"),
        ("Ольга, ты?", "Olga, ty?"),
        ("uncle 习", "uncle xi"),
    ],
)
def test_another_script_is_given_its_vowels_and_never_taken_for_english_shorthand(typed, said):
    assert speakable(typed) == said


@given(st.sampled_from(["بتجحدرزسشفكلمنهوي", "בגדהוזחטכלמנסקרשת", "กขงจชดตนบมรลส", "कगचजतदनपबमरलस"]).flatmap(
    lambda alphabet: st.text(alphabet, min_size=1, max_size=8)
))  # fmt: skip
def test_any_word_of_a_script_that_leaves_out_vowels_can_be_said(word):
    said = speakable(word)
    assert re.fullmatch("[a-z]*[aeiou][a-z]*", said)
    assert not re.search("[^aeiouh]{4}", said)


def test_a_names_sound_is_a_guess_only_where_its_script_does_not_spell_it():
    assert all(map(sound_is_a_guess, ["خالد", "Aunt רחל", "山田", "สมชาย", "कमल"]))
    assert not any(map(sound_is_a_guess, ["Tom", "Zoe\u0308", "Nguyễn", "Наташа", "Ελένη", "Jo ❤️", "R2"]))
