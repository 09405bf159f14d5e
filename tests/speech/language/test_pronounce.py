import sys

import pytest

from speech.language.pronounce import SoundAlikes, pronunciations

uncached = pronunciations.__wrapped__


@pytest.mark.parametrize(
    ("name", "phones"),
    [("siobhan", "SH IH V AO N"), ("DeShawn", "D AH SH AO N"), ("zoë", "Z OW IY"), ("dj's", "D IY JH EY Z")],
)
def test_a_name_is_said_as_its_owner_says_it(name, phones):
    assert tuple(phones.split()) in pronunciations(name, True)


@pytest.mark.parametrize(
    ("name", "phones"),
    [("r2d2", "AA R T UW D IY T UW"), ("xiomara", "Z IY OW M AA R AA"), ("jk", "JH EY K EY")],
)
def test_without_espeak_the_spelling_is_sounded_out(name, phones, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setitem(sys.modules, "piper", None)
    assert uncached(name, True) == (tuple(phones.split()),)


@pytest.mark.parametrize(
    ("name", "phones"), [("Kayleigh", "K EY L IY"), ("Saoirse", "S ER SH AH"), ("Maeve", "M EY V")]
)
def test_piper_stands_in_for_espeak(name, phones, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert tuple(phones.split()) in uncached(name, True)


def test_a_word_outside_the_vocabulary_is_spelled_with_words_inside_it():
    alikes = SoundAlikes({"john", "dee", "jay", "table"}.__contains__)
    assert alikes.spell(pronunciations("jon")[0]) == ("john",)
    assert alikes.spell(pronunciations("dj")[0]) == ("dee", "jay")
    assert alikes.spell(pronunciations("maximilian")[0]) is None
