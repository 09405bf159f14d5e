"""How moves are spoken. A move's first intent is its most exact, and is the one that is said back."""

from collections.abc import Iterator
from itertools import combinations, product

from host.games.awkward import board, moves
from host.games.awkward.board import SPACES, Space, best_space
from host.games.awkward.moves import Favorite, Guess, Lock, NewPhoto, NewQuestion, Place, Roll
from host.games.awkward.state import DIE, FACE_DOWN, Awkward
from host.games.game import Intent, Move

# These are listened for too, or each would be misheard as the nearest space that there is.
_OFF_THE_BOARD = (*board.HOLES, *(f"{column}9" for column in board.COLUMNS))


def intents(state: Awkward) -> Iterator[Intent]:
    match state.phase:
        case "roll":
            yield Intent("roll", Roll())
            yield from (Intent("real_die", Roll(number)) for number in DIE)
            yield Intent("new_photo", NewPhoto())
        case "write":
            yield Intent("new_question", NewQuestion())
            yield from (Intent("question_number", NewQuestion(number)) for number in DIE)
            yield Intent("new_photo", NewPhoto())
        case "favorite" | "guess":
            yield from _guesses(state)
        case "place":
            yield Intent("you_choose", Place())
            yield from (_place(state, space) for space in SPACES)
            yield from (Intent("place_face_down", Place(space)) for space in _OFF_THE_BOARD)
            yield from _places_by_description(state)


def explicit(state: Awkward, move: Move) -> Move:
    """Fills in the answer that a bare name is about."""
    if isinstance(move, Guess) and move.answer is None and state.round.unguessed:
        return Guess(move.author, state.round.unguessed[0])
    return move


def _guesses(state: Awkward) -> Iterator[Intent]:
    if state.phase == "favorite":
        yield from (Intent("favorite", move) for move in moves.favorites(state))
        yield Intent("favorite", Favorite(len(state.round.answers) + 1))
    elif state.round.unguessed:
        yield from (Intent("author", Guess(author)) for author in state.suspects)
    yield from (Intent("favorite_in_full", move) for move in moves.favorites(state))
    yield from (Intent("guess", move) for move in moves.guesses(state))
    # Once every answer has a name, giving one of them another's name exchanges the two.
    for (number, one), (other_number, other) in combinations(state.round.guesses.items(), 2):
        slots = {"one": one, "other": other, "first": number, "second": other_number}
        rest = (Guess(one, other_number),) if state.round.unguessed else ()
        yield Intent("switch", Guess(other, number), slots, then=rest)
    yield Intent("lock", Lock())


def _place(state: Awkward, space: Space) -> Intent:
    card = state.card_on(space)
    return Intent("place_face_down" if card == FACE_DOWN else "place", Place(space), {"card": card})


def _places_by_description(state: Awkward) -> Iterator[Intent]:
    vacant = state.vacant

    def best(among: list[Space]) -> Place:
        return Place(best_space(state.chips, state.roller, [s for s in among if s in vacant] or among))

    for region, spaces in board.REGIONS.items():
        yield Intent("region", best(spaces), {"region": region})
    for seat, direction in product(state.seats, board.DIRECTIONS):
        if spaces := board.toward(state.chips, seat, direction):
            key = "beside_toward" if seat == state.roller else "beside_rival_toward"
            yield Intent(key, best(spaces), {"direction": direction, "rival": seat})
    threats = []
    for seat in state.seats:
        near = [space for space in board.beside(state.chips, seat) if space in vacant]
        finishing = [space for space in vacant if board.completes(state.chips, seat, space)]
        if seat == state.roller:
            yield Intent("beside", best(finishing + near) if near else Place())
        elif near:
            threats += finishing
            yield Intent("beside_rival", best(near), {"rival": seat})
            yield Intent("block_rival", best(finishing or near), {"rival": seat})
    yield Intent("block", best(threats) if threats else Place())
