"""The checked-in numbers must go with the wording, and owe nothing to the held-out set."""

from host.dialogue import wording
from host.dialogue.understanding.examples import examples
from host.games import GAMES
from tests.hosting import BOXED, classifier
from training.scored import Scored


def test_the_classifier_knows_every_kind_that_has_examples():
    """If this fails, fit it again as training/README.md says."""
    written = {kind for game in (None, *BOXED) for kind in wording.examples(game)} - {"choose"}
    assert written <= classifier().kinds <= examples().keys()


def test_no_example_stands_in_the_held_out_set():
    scored = Scored()
    texts = [text for game in (None, *GAMES) for own in wording.examples(game).values() for text in own]
    assert sum(text in scored for text in texts) == 0


def test_a_scored_sentence_is_found_under_another_name_or_with_hers(tmp_path):
    (file := tmp_path / "cases.jsonl").write_text('{"parts": [{"text": "Pixie, tickle Maria for 2 days!"}]}')
    assert "tickle {name} for two days" in Scored([file])
    assert "tickle {name} for three days" not in Scored([file])
