"""Spaces on the board are described and asked about in people's own words."""

import pytest
from msgspec.structs import replace

from tests.hosting import Hosted, awkward_at, deck


def placing(**chips):
    """The roller is about to place a chip. `mine` and `rivals` list the spaces that hold one already."""
    table = awkward_at("place")
    owners = {"mine": table.state.roller, "rivals": table.seat(table.writers[0])}
    state = replace(
        table.state, chips={s: owners[who] for who, spaces in chips.items() for s in spaces.split()}
    )
    table = Hosted(party=replace(table.party, match=replace(table.party.match, state=state)))
    return table, table.state.roller, table.writers[0]


@pytest.mark.parametrize(
    ("said", "spaces"),
    [
        ("Put mine in the bottom right corner", "H8"),
        ("Right beside my other chip", "A1 B1 C1 A2 C2 A3 B3 C3"),
        ("I want to stop {rival} from winning", "H3"),
        ("Straight underneath my own chip", "B3"),
        ("It goes to the left of mine", "A2"),
        ("Put it in the donut column, seventh row", "D7"),
        ("Row 5, column F, please", "F5"),
    ],
)
def test_a_space_is_described(said, spaces):
    table, roller, rival = placing(mine="B2", rivals="H1 H2")
    table.says(said.format(rival=rival), then=10)
    (new,) = table.state.chips.keys() - {"B2", "H1", "H2"}
    assert (new in spaces.split(), table.state.chips[new]) == (True, roller)


def test_a_space_is_described_by_a_rivals_chip():
    table, _, rival = placing(mine="B2", rivals="H1 H2")
    assert "honey 3" in table.says(f"Stick it below {rival}'s chips", then=1).lower()


def test_her_advice_is_in_words_that_she_takes_and_confirms_with():
    table, roller, rival = placing(rivals="H1 H2")
    assert table.says("Where's a good spot?").startswith(f"Try honey 3, to block {rival}. Or there's ")
    assert table.says("Honey three", then=0.1).startswith("Honey 3, the ")
    table.loop.run(10)
    assert table.state.chips["H3"] == roller


def test_a_word_of_the_game_is_not_taken_for_the_start_of_a_photos_name():
    table, _, rival = placing(rivals="B2 C3")
    state = replace(table.state, board=tuple(card.id for card in deck().cards("blue")))
    table = Hosted(party=replace(table.party, match=replace(table.party.match, state=state)))
    assert "banana 2" in table.says(f"Which spaces does {rival} have?")
