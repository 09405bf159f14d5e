"""Buttons and spoken intents both come from these moves, so that touch and voice cannot drift apart."""

from typing import ClassVar

from host.games.awkward.board import Space
from host.games.awkward.state import DIE, Awkward
from host.games.game import Move, Prompt, SeatId


class Roll(Move, frozen=True):
    number: int | None = None  # A table with a real die gives the number itself.


class NewQuestion(Move, frozen=True):
    number: int | None = None  # None takes the next unused question.


class NewPhoto(Move, frozen=True):
    organizer_may: ClassVar[bool] = True


class Write(Move, frozen=True):
    secret: ClassVar[bool] = True
    text: str = ""


class Favorite(Move, frozen=True):
    answer: int


class Guess(Move, frozen=True):
    author: SeatId
    answer: int | None = None  # None means the answer that the host asked about.


class Lock(Move, frozen=True): ...


class Place(Move, frozen=True):
    space: Space | None = None  # None leaves the choice of space to the host.


MOVE_TYPES = (Roll, NewQuestion, NewPhoto, Write, Favorite, Guess, Lock, Place)


def _questions(state: Awkward) -> list[Move]:
    return [NewQuestion(), *(NewQuestion(number) for number in DIE if number != state.round.question)]


def favorites(state: Awkward) -> list[Move]:
    return [Favorite(number) for number in state.round.numbers]


def guesses(state: Awkward) -> list[Move]:
    return [Guess(author, number) for number in state.round.numbers for author in state.suspects]


def legal_moves(state: Awkward, seat: SeatId) -> list[Move]:
    if seat != state.roller:
        return [Write()] if state.phase == "write" and seat in state.seats else []
    new_photo: list[Move] = [NewPhoto()] if state.pile else []
    match state.phase:
        case "roll":
            return [Roll(), *(Roll(number) for number in DIE), *new_photo]
        case "write":
            return new_photo if state.round.answers else _questions(state) + new_photo
        case "favorite":
            return favorites(state)
        case "guess":
            lock: list[Move] = [] if state.round.unguessed else [Lock()]
            return guesses(state) + lock + ([] if state.round.guesses else favorites(state))
        case "place":
            return [Place(), *(Place(space) for space in state.vacant)]
    return []


def prompt(state: Awkward) -> Prompt:
    now, roller = state.round, state.roller
    ask: str = state.phase
    waiting: tuple[SeatId, ...] = (roller,) if state.phase in ("roll", "favorite", "guess", "place") else ()
    answered: tuple[SeatId, ...] = ()
    values: dict[str, object] = {"roller": roller, "card": now.card if state.phase != "opening" else None}
    if now.question:
        values["question"] = state.menu[now.question - 1]
    if state.phase in ("favorite", "guess"):
        values["answers"] = [(number, now.answer(number).text) for number in now.numbers]
    if state.phase == "write":
        waiting = state.still_writing
        answered = tuple(seat for seat in state.writers if seat not in waiting)
    elif state.phase == "guess" and now.unguessed:
        number = now.unguessed[0]
        values |= {"answer": number, "text": now.answer(number).text, "guessed": len(now.guesses)}
    elif state.phase == "guess":
        ask, values["guesses"] = "lock", sorted(now.guesses.items())
    mover = None if state.phase in ("opening", "short", "over") else roller
    # Favorite and guesses share an id: each names its answer, so taps can run ahead of the narrator.
    stage = "guess" if state.phase == "favorite" else state.phase
    return Prompt(f"{state.flips}.{now.question}.{stage}", ask, mover, waiting, answered, values)
