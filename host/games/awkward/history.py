"""Rounds that have been played can pass to another seat, or be forgotten."""

from collections.abc import Collection

from msgspec.structs import replace

from host.games.awkward import rounds
from host.games.awkward.state import Answer, Awkward, Round
from host.games.game import CardId, Hunches, SeatId
from host.games.play import Play


def under_another_seat(past: Round, seat: SeatId, former: SeatId) -> Round:
    def moved(one: SeatId) -> SeatId:
        return former if one == seat else one

    return replace(
        past,
        roller=moved(past.roller),
        answers=tuple(Answer(moved(answer.author), answer.text) for answer in past.answers),
        guesses={number: moved(guess) for number, guess in past.guesses.items()},
        bumped=past.bumped and moved(past.bumped),
        hunches=tuple(
            Hunches(
                moved(one.seat), {number: moved(seat) for number, seat in one.authors.items()}, one.funniest
            )
            for one in past.hunches
        ),
    )


def unrevealed(state: Awkward) -> int:
    return 0 if state.round.revealed or state.winners is not None else len(state.round.answers)


def forget(state: Awkward, cards: Collection[CardId | None]) -> Awkward:
    """Who earned what is kept, so that the game can go on."""

    def blanked(one: Round) -> Round:
        if ((one.withdrawn or one.card) if one.revealed else None) not in cards:
            return one
        return replace(one, answers=tuple(Answer(answer.author, "") for answer in one.answers))

    play = Play(replace(state, scored=tuple(map(blanked, state.scored)), round=blanked(state.round)))
    if None in cards and unrevealed(state):
        rounds.void_round(play, "answers")
    return play.state
