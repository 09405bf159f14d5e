"""Whole games of random legal moves."""

from random import Random

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from host.games.feud import FEUD
from host.games.feud.cards import full_deck, kind
from host.games.feud.moves import Draw
from host.games.game import Absence, Departure, NotAllowed
from tests.games.table import start
from tests.sizes import for_all


def random_game(seats, seed, unrest=0.0):
    chance = Random(seed)
    state, _ = start(FEUD, seats, seed)
    while state.winners is None:
        yield state
        legal = FEUD.moves(state, state.player)
        sort = chance.choice(sorted({type(move).__name__ for move in legal}))
        seat, move = state.player, chance.choice([move for move in legal if type(move).__name__ == sort])
        if chance.random() < unrest:
            seat, move = chance.choice([(seat, Absence()), (chance.choice(state.seats), Departure())])
        state, _ = FEUD.apply(state, seat, move)
    yield state


@for_all(st.integers(2, 8), st.integers(0, 2**32), st.sampled_from([0, 0.03]), examples=25, full=100)
def test_every_card_is_in_one_place_puzzles_stay_legal_and_the_game_ends(seats, seed, unrest):
    turns = set()
    for state in random_game(seats, seed, unrest):
        puzzles = [puzzle for owned in state.puzzles.values() for puzzle in owned]
        laid = [card for puzzle in puzzles for card in puzzle]
        held = [state.held] if state.held else []
        assert sorted([*state.deck, *state.row, *state.pile, *state.aside, *laid, *held]) == sorted(
            full_deck(seats)
        )
        assert all(len(puzzle) <= 4 for puzzle in puzzles)
        assert not {"swap", "bonus"} & {kind(card) for card in laid}
        assert all(len(owned) in (1, 2) for owned in state.puzzles.values())
        assert state.phase != "turn" or Draw() in FEUD.moves(state, state.player)
        turns.add((state.lap, state.player))
    assert len(turns) <= 30 * seats
    assert state.winners


@settings(derandomize=True, deadline=None, max_examples=6)
@given(st.integers(2, 8), st.integers(0, 2**32))
def test_every_legal_turn_can_be_spoken_and_a_refusal_changes_nothing(seats, seed):
    for state in random_game(seats, seed):
        saved, spoken = msgspec.json.encode(state), set()
        for intent in FEUD.intents(state):
            try:
                FEUD.apply(state, state.player, intent.move)
                spoken.add(type(intent.move))
            except NotAllowed:
                assert intent.move not in FEUD.moves(state, state.player)
        assert spoken == {type(move) for move in FEUD.moves(state, state.player)}
        assert msgspec.json.encode(state) == saved


def test_a_bot_does_not_look_at_the_deck():
    for state in random_game(4, seed=1):
        if state.winners is None:
            stacked = replace(state, deck=state.deck[::-1], seed=0)
            assert FEUD.bot(state, state.player, {}) == FEUD.bot(stacked, state.player, {})
