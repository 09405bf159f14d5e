from speech.language.trigrams import END, UNKNOWN_WORD, Expected, Lean

SENTENCES = "turn the volume up\nturn the volume down\nwhat a value\nskip sam please\nthe dog is up"
LEAN = Lean(Expected("", SENTENCES, {"priya": "sam"}, frozenset(["marshmallows"])))


def score(text, whole=True):
    return LEAN.score(text.split(), whole=whole)


def test_a_word_scores_by_the_words_before_it():
    assert score(f"turn the volume up {END}") > 0 > score(f"up volume the turn {END}")
    assert score("turn the volume") > score("turn the value") > score("turn the vellum")


def test_a_word_that_is_only_begun_counts_as_what_it_could_become():
    assert score("turn the vol", whole=False) == score("turn the volume")
    assert score("turn the vol") == score("turn the") - UNKNOWN_WORD


def test_a_name_goes_by_its_stand_in():
    assert score("skip priya please") == score("skip sam please") > score("skip maria please")
    assert score("skip pri", whole=False) == score("skip sam")


def test_a_rare_word_of_the_moment_costs_nothing():
    assert score("the marshmallows") == score("the")


def test_with_no_examples_nothing_is_preferred():
    assert Lean(Expected("Tom, Maria")).score(["any", "words", END], whole=True) == 0
