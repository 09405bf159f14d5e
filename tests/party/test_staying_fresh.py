"""A table that comes back meets new questions, new photos and new lines, and is remembered."""

from collections import Counter

import pytest

from benchmarks.ten_evenings import evenings, repeats
from tests.games.feud.hosted import feud_party
from tests.hosting import TABLE, Hosted


@pytest.fixture(scope="module")
def five(tmp_path_factory):
    return list(evenings(tmp_path_factory.mktemp("evenings"), 5))


@pytest.mark.parametrize("kind", ["questions", "photos", "puzzles"])
def test_nothing_comes_twice_in_five_games_running(five, kind):
    games = [getattr(evening, kind) for evening in five]
    assert min(map(len, games)) > 3
    assert repeats(games, 5) == 0


def test_short_lines_vary_and_the_host_looks_back(five):
    said = [line for evening in five for line in evening.said]
    assert max(Counter(line for line in said if line.lower().endswith("favorite?")).values()) < 10
    assert all(any("last time" in line.lower() or "title" in line for line in one.said) for one in five[1:])
    assert any(
        "still thinking about" in line or "never forget" in line or "suspected" in line for line in said
    )


@pytest.mark.parametrize(("hand", "words"), [("0-0 0-1 1-0 2-0", "three"), ("0-0 0-1 0-3 2-0", "fourth")])
def test_a_third_or_fourth_piece_is_an_event_and_throwing_it_away_gets_a_gasp(hand, words):
    table = Hosted(party=feud_party(maria=hand, tom="3-0 3-1 4-0 5-0", deck="0-2"))
    table.do(TABLE, "draw")
    assert any(words in line for line in table.said)
    table.do(TABLE, "discard")
    assert any(line.startswith("Gasp!") for line in table.said)
