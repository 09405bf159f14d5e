"""Turning up a photo, the reading, the reveal and scoring need no decision from a player."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from host.games.awkward import events, remarks
from host.games.awkward.answers import gist
from host.games.awkward.board import Space, chips_of, has_won, line_of
from host.games.awkward.state import DIE, SEATS, Answer, Awkward, Round
from host.games.game import SeatId, Win
from host.games.play import Play, finish, leaders, seat_after, win_on

Turn = Play[Awkward]


def change_round(play: Turn, **changes: object) -> None:
    play.set(round=replace(play.state.round, **changes))


def roll_off(play: Turn, seats: Sequence[SeatId]) -> tuple[SeatId, tuple[dict[SeatId, int], ...]]:
    chance, rounds = play.chance(), []
    while len(seats) > 1:
        rolls = {seat: chance.choice(DIE) for seat in seats}
        rounds.append(rolls)
        seats = leaders(rolls)
    return seats[0], tuple(rounds)


def open_round(play: Turn) -> None:
    state = play.state
    if not state.pile or (state.last_round and len(state.seats) < SEATS.start):
        end_on_most_chips(play)
    elif len(state.seats) < SEATS.start:
        play.set(phase="short")
    else:
        turn_up_photo(play, phase="roll")


def turn_up_photo(play: Turn, *, phase: str, question: int | None = None) -> None:
    card, *pile = play.state.pile
    play.set(round=Round(card, question), pile=tuple(pile), flips=play.state.flips + 1, suspects=())
    play.set(private=tuple(other for other in play.state.private if other != card))
    play.tell(events.Photo(card), phase=phase)


def void_round(play: Turn, why: Literal["answers", "roller", "seats"]) -> None:
    pile = list(play.state.pile)  # The family's own photos stay on top.
    top = min(len(pile), max(1, len(play.state.private)))
    pile.insert(play.chance().randint(top, len(pile)), play.state.round.card)
    play.set(pile=tuple(pile), round=Round(play.state.round.card), suspects=())
    play.tell(events.VoidRound(why), phase="chips")
    open_round(play)


def read_when_all_are_in(play: Turn) -> None:
    state = play.state
    if len(state.writers) < 2:
        void_round(play, "answers")
    elif not state.still_writing:
        # Answers are sorted first, so that their order owes nothing to who wrote what, or when.
        answers = sorted(state.round.answers, key=lambda answer: answer.text)
        play.chance().shuffle(answers)
        change_round(play, answers=tuple(answers))
        assert state.round.question is not None
        question = state.menu[state.round.question - 1]
        play.tell(events.ReadingStart(question), phase="reading", suspects=state.writers)
        for number, answer in enumerate(answers, 1):
            change_round(play, read=number)
            play.tell(events.Reading(number, answer.text))
        play.set(phase="favorite")


def _twins(now: Round, number: int) -> list[int]:
    return [n for n in now.numbers if gist(now.answer(n).text) == gist(now.answer(number).text)]


def _credit_twins(now: Round) -> tuple[Answer, ...]:
    """Any author of the same words is a right guess, so identical answers trade authors to match."""
    authors = {number: now.answer(number).author for number in now.numbers}
    for number, guess in now.guesses.items():
        for twin in _twins(now, number):
            if authors[twin] == guess:
                authors[twin], authors[number] = authors[number], guess
    return tuple(Answer(authors[number], now.answer(number).text) for number in now.numbers)


def reveal(play: Turn) -> None:
    change_round(play, answers=_credit_twins(play.state.round), roller=play.state.roller)
    play.tell(events.RevealStart(), phase="reveal")
    now = play.state.round
    for number in sorted(now.numbers, key=lambda number: number == now.favorite):
        answer, guess = now.answer(number), now.guesses[number]
        change_round(play, spotlight=number)
        play.tell(
            events.Suspicion("favorite" if number == now.favorite else "answer", number, answer.text, guess)
        )
        change_round(play, revealed=(*play.state.round.revealed, number))
        play.tell(events.Unmasking("right" if guess == answer.author else "wrong", number, answer.author))
    play.set(scored=(*play.state.scored, play.state.round))
    _reward_favorite(play)
    _reward_roller(play)


def _reward_favorite(play: Turn) -> None:
    state, now, space = play.state, play.state.round, play.state.photo_space
    assert now.favorite is not None
    twins = {now.answer(number).author for number in _twins(now, now.favorite)}
    authors = tuple(seat for seat in state.seats if seat in twins)
    owner = state.chips.get(space)
    if owner is not None and owner in authors:
        play.tell(events.FavoriteChip("stays", owner, space), phase="chips")
        return
    if owner is not None:
        chips = {other: seat for other, seat in state.chips.items() if other != space}
        play.set(scored=(*state.scored[:-1], replace(now, bumped=owner)))
        play.tell(events.Bump(owner, space), phase="chips", chips=chips)
    if not authors:
        play.tell(events.FavoriteChip("gone", now.answer(now.favorite).author, space), phase="chips")
        return
    author, _ = roll_off(play, authors)
    if len(authors) > 1:
        play.tell(events.RollOff(authors, author))
    chips = play.state.chips | {space: author}
    play.tell(events.FavoriteChip("placed", author, space), phase="chips", chips=chips)


def _reward_roller(play: Turn) -> None:
    state = play.state
    right, needed, answers = state.round.right_guesses, state.guesses_needed, len(state.round.answers)
    if right >= needed:
        play.tell(events.Tally("all" if right == answers else "enough", state.roller, right, needed))
        play.set(phase="place")
        return
    # Guesses are one to one, so two right out of three cannot happen: it takes all three.
    needed = answers if needed == answers - 1 else needed
    if right == 0:
        play.tell(events.Tally("none", state.roller, right, needed))
    else:
        play.tell(events.Tally("needed_all" if needed == answers else "too_few", state.roller, right, needed))
    close_round(play, seat_after(state.seats, state.roller))


def place_chip(play: Turn, space: Space) -> None:
    state = play.state
    chip = events.RollerChip(state.roller, space, state.card_on(space))
    play.tell(chip, phase="chips", chips=state.chips | {space: state.roller})
    close_round(play, seat_after(state.seats, state.roller))


def close_round(play: Turn, next_roller: SeatId) -> None:
    state = play.state
    winners = tuple(seat for seat in state.seats if has_won(state.chips, seat))
    if len(winners) > 1:
        finish(play, Win("joint", winners))
    elif winners:
        finish(play, Win("line" if line_of(state.chips, winners[0]) else "five", winners))
    elif state.last_round:
        end_on_most_chips(play)
    else:
        if remark := remarks.remark(state):
            play.tell(remark, remarks=(*state.remarks, remark.variant))
        play.set(roller=next_roller)
        open_round(play)


def scores(state: Awkward) -> dict[SeatId, int]:
    return {seat: chips_of(state.chips, seat) for seat in state.seats}


def end_on_most_chips(play: Turn) -> None:
    finish(play, win_on(scores(play.state)))
