"""Whole games of random legal moves."""

from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host.games.awkward import AWKWARD
from host.games.awkward.answers import even_out
from host.games.awkward.board import SPACES, has_won
from host.games.awkward.moves import NewPhoto, Write
from host.games.game import NotAllowed
from tests.games.table import start
from tests.sizes import for_all


def random_game(seats, seed):
    chance = Random(seed)
    state, steps = start(AWKWARD, seats, seed)
    while state.winners is None:
        yield state, steps
        offered = [(s, m) for s in state.seats for m in AWKWARD.moves(state, s) if m != NewPhoto()]
        kind = chance.choice(sorted({type(move).__name__ for _, move in offered}))
        seat, move = chance.choice([(s, m) for s, m in offered if type(m).__name__ == kind])
        move = Write(chance.choice(["goat", "Goat!", "soup", "a hat", "dad"])) if move.secret else move
        state, steps = AWKWARD.apply(state, seat, move)
    yield state, steps


@for_all(st.integers(3, 6), st.integers(0, 2**32), examples=20, full=80)
def test_chips_add_up_authors_stay_hidden_and_the_game_ends(seats, seed):
    for state, steps in random_game(seats, seed):
        assert set(state.chips) <= set(SPACES)
        assert all(0 <= chips <= 5 for chips in AWKWARD.scores(state).values())
        assert sum(AWKWARD.scores(state).values()) == len(state.chips)
        assert len(state.scored) <= 4 * seats + 1
        for shown in [state, *(step.state for step in steps)]:
            if shown.phase in ("write", "reading", "favorite", "guess"):
                assert not any(answer["author"] for answer in AWKWARD.view(shown, None)["answers"])
    assert state.winners
    assert state.winners == tuple(seat for seat in state.seats if has_won(state.chips, seat))


@pytest.mark.parametrize("seats", [3, 6])
def test_a_saying_is_accepted_exactly_when_it_is_a_legal_move_and_a_refusal_changes_nothing(seats):
    for state, _ in random_game(seats, seed=seats):
        saved, legal = msgspec.json.encode(state), AWKWARD.moves(state, state.roller)
        for intent in AWKWARD.intents(state):
            try:
                AWKWARD.apply(state, state.roller, intent.move)
                assert intent.move in legal or intent.key == "author"
            except NotAllowed:
                assert intent.move not in legal
        assert msgspec.json.encode(state) == saved


@settings(derandomize=True, max_examples=300)
@given(st.text(max_size=100))
def test_an_evened_out_answer_is_one_line_with_no_control_characters(text):
    shown = even_out(text)
    assert shown.splitlines() in ([], [shown])
    assert not any(ord(character) < 32 or 127 <= ord(character) < 160 for character in shown)
