"""These rules start a game and say what each move does."""

from collections.abc import Sequence
from random import Random

from host.games.awkward import events, family_filter, history, photos, rounds
from host.games.awkward.answers import LONGEST_ANSWER, even_out, gist, has_word
from host.games.awkward.board import SPACES, Space, best_space, has_won
from host.games.awkward.moves import Favorite, Guess, Lock, NewPhoto, NewQuestion, Place, Roll, Write
from host.games.awkward.rounds import Turn, change_round
from host.games.awkward.state import DIE, SEATS, Answer, Awkward, Round
from host.games.game import (
    Absence,
    Aloud,
    Arrival,
    Audience,
    Departure,
    Ending,
    FinalRound,
    Move,
    NewPicture,
    NotAllowed,
    Outcome,
    Restack,
    SeatId,
    Setup,
    TeamChange,
    Withdrawal,
    require,
)
from host.games.play import Play, in_order, seat_after


def start(setup: Setup) -> Outcome[Awkward]:
    require(len(setup.seats) in SEATS, "seat_count", least=SEATS[0], most=SEATS[-1])
    chance = Random(setup.seed)
    pile = in_order(setup.pictures, chance)[: len(SPACES)]
    rude, innocent = family_filter.word_lists(setup.settings, setup.content)
    state = Awkward(
        seed=chance.getrandbits(63),
        seats=setup.seats,
        menu=_menu(setup, chance),
        rude=rude,
        innocent=innocent,
        private=tuple(picture.id for picture in setup.pictures if picture.private and picture.id in pile),
        board=tuple(chance.sample(pile, len(pile))),
        pile=pile,
        roller=setup.seats[0],
        round=Round(pile[0]),
    )
    play = Play(state)
    play.tell(events.Pitch())
    roller, rolls = rounds.roll_off(play, setup.seats)
    play.tell(events.OpeningRoll(roller, rolls), roller=roller)
    rounds.open_round(play)
    return play.outcome()


def _menu(setup: Setup, chance: Random) -> tuple[str, ...]:
    """The least recently met questions are taken. A table's own are filled up from the classic pool."""
    menus, choice = setup.content["menus"], setup.settings["menu"]
    recency = {text: number for number, text in enumerate(setup.met)}

    def freshest(pool: Sequence[str], most: int = len(DIE)) -> list[str]:
        taken = set(sorted(pool, key=lambda text: (recency.get(text, -1), chance.random()))[:most])
        return [text for text in pool if text in taken]

    ready = [question["text"] for question in menus.get(choice, menus["classic"])]
    own = setup.content.get("own_questions", ()) if choice == "ours" else ()
    guests = setup.content.get("guests_questions", ())
    # The guests' questions go into any menu. Those that have been asked before fill half of it at most.
    room = len(DIE) if choice == "ours" else max(len(DIE) // 2, sum(text not in recency for text in guests))
    menu = list(dict.fromkeys(freshest(guests, min(room, len(DIE))) + freshest(own) + freshest(ready)))
    menu = menu[: len(DIE)]
    return tuple(chance.sample(menu, len(menu)) if guests else menu)


def apply(state: Awkward, seat: SeatId, move: Move) -> Outcome[Awkward]:
    require(state.winners is None, "game_over")
    play = Play(state)
    match move:
        case Arrival():
            _arrive(play, seat)
        case Departure():
            _depart(play, seat)
        case Absence():
            _skip(play, seat)
        case FinalRound(last_round):
            play.set(last_round=last_round)
            if state.phase == "short":
                rounds.open_round(play)
        case Ending():
            rounds.end_on_most_chips(play)
        case NewPicture(picture):
            photos.add(play, picture)
        case Withdrawal():
            photos.withdraw(play, move)
        case TeamChange(former):
            play.set(scored=tuple(history.under_another_seat(past, seat, former) for past in state.scored))
        case Audience(hunches, laughs):
            change_round(play, hunches=hunches, laughs=laughs)
        case Restack(spaces):
            _restack(play, seat, spaces)
        case Write(text):
            _write(play, seat, text)
        case _:
            require(seat == state.roller, "not_your_turn", mover=state.roller)
            _rollers_move(play, move)
    return play.outcome()


def _rollers_move(play: Turn, move: Move) -> None:
    state = play.state
    match move, state.phase:
        case Roll(number), "roll":
            require(number is None or number in DIE, "no_such_question")
            number = number or play.chance().choice(DIE)
            question = _unused_question(state, number)
            play.tell(events.DieRoll("fresh" if question == number else "used", number, question))
            _ask(play, question)
        case NewQuestion(number), "write":
            require(not state.round.answers, "question_fixed")
            require(number is None or number in DIE, "no_such_question")
            require(number != state.round.question, "same_question")
            _ask(play, number or _unused_question(state, (state.round.question or 0) + 1))
        case NewPhoto(), "roll" | "write":
            require(state.pile, "no_more_photos")
            photos.change(play)
        case Favorite(answer), "favorite" | "guess":
            require(not state.round.guesses, "favorite_fixed")
            require(answer in state.round.numbers, "no_such_answer")
            change_round(play, favorite=answer)
            play.tell(events.FavoritePick(answer), phase="guess")
        case Guess() | Lock(), "favorite":
            raise NotAllowed("favorite_first")
        case Guess(author, answer), "guess":
            _guess(play, author, next(iter(state.round.unguessed), 0) if answer is None else answer)
        case Lock(), "guess":
            require(not state.round.unguessed, "guess_them_all")
            rounds.reveal(play)
        case Place(space), "place":
            _place(play, space)
        case _:
            raise NotAllowed("not_now")


def _unused_question(state: Awkward, number: int) -> int:
    onward = [(number - 1 + step) % len(DIE) + 1 for step in range(len(DIE))]
    return next(candidate for candidate in onward if candidate not in state.asked)


def _ask(play: Turn, number: int) -> None:
    asked = tuple(sorted({*play.state.asked, number}))
    change_round(play, question=number)
    play.set(phase="write", asked=() if len(asked) == len(DIE) else asked)
    play.tell(events.QuestionAsked(play.state.menu[number - 1]))


def _write(play: Turn, seat: SeatId, text: str) -> None:
    state = play.state
    require(state.phase == "write", "not_now")
    require(seat != state.roller, "roller_writes_nothing")
    require(seat in state.seats, "sitting_out")
    require(len(text) <= LONGEST_ANSWER, "long_answer", most=LONGEST_ANSWER)
    text = even_out(text)
    require(len(text) <= 2 * LONGEST_ANSWER, "long_answer", most=LONGEST_ANSWER)  # Ligatures unfold.
    require(gist(text), "blank_answer")
    require(not has_word(text, state.rude, state.innocent), "rude_answer")
    _drop_answer(play, seat)
    still_out = tuple(other for other in state.round.skipped if other != seat)  # Writing undoes a skip.
    change_round(play, answers=(*play.state.round.answers, Answer(seat, text)), skipped=still_out)
    rounds.read_when_all_are_in(play)


def check_aloud(state: Awkward, move: Move, aloud: Aloud) -> None:
    """The family filter also judges what the voice would make of an answer."""
    if isinstance(move, Write) and len(move.text) <= LONGEST_ANSWER:
        require(not family_filter.is_rude(move.text, state.rude, state.innocent, aloud), "rude_answer")


def _drop_answer(play: Turn, seat: SeatId) -> None:
    change_round(play, answers=tuple(answer for answer in play.state.round.answers if answer.author != seat))


def _guess(play: Turn, author: SeatId, number: int) -> None:
    state = play.state
    require(number in state.round.numbers, "no_such_answer")
    require(author in state.suspects, "not_a_suspect")
    guesses = {n: seat for n, seat in state.round.guesses.items() if seat != author} | {number: author}
    unnamed = [seat for seat in state.suspects if seat not in guesses.values()]
    if len(unnamed) == 1:
        guesses = {n: guesses.get(n, unnamed[0]) for n in state.round.numbers}
    change_round(play, guesses=guesses)
    if play.state.round.unguessed:  # After the last guess, the read-back says it instead.
        play.tell(events.GuessMade(number, author))


def _place(play: Turn, space: Space | None) -> None:
    state = play.state
    if space is None:
        space = best_space(state.chips, state.roller, state.vacant)
    require(space in SPACES, "no_such_space")
    require(space not in state.chips, "space_taken", space=space)
    require(space != state.photo_space, "photo_space")
    rounds.place_chip(play, space)


def _restack(play: Turn, seat: SeatId, spaces: Sequence[Space]) -> None:
    chips = {space: owner for space, owner in play.state.chips.items() if owner != seat or space in spaces}
    for space in spaces:
        if space not in chips and not has_won(chips | {space: seat}, seat) and not has_won(chips, seat):
            chips[space] = seat
    play.set(chips=chips)


def _arrive(play: Turn, seat: SeatId) -> None:
    state = play.state
    require(between_rounds(state), "between_rounds_only")
    require(len(state.seats) < SEATS[-1], "seat_count", least=SEATS[0], most=SEATS[-1])
    at = state.seats.index(state.roller) or len(state.seats)  # A latecomer sits where they roll last.
    play.set(seats=(*state.seats[:at], seat, *state.seats[at:]))
    if state.phase == "short":
        rounds.open_round(play)


def _depart(play: Turn, seat: SeatId) -> None:
    state = play.state
    play.set(
        seats=tuple(other for other in state.seats if other != seat),
        chips={space: owner for space, owner in state.chips.items() if owner != seat},
        roller=seat_after(state.seats, seat) if seat == state.roller else state.roller,
    )
    if not play.state.seats:
        rounds.end_on_most_chips(play)
    elif state.phase == "place":
        if seat == state.roller:
            rounds.close_round(play, play.state.roller)
    elif state.phase == "short":
        pass
    elif len(play.state.seats) < SEATS.start:
        rounds.void_round(play, "seats")
    elif seat == state.roller:
        rounds.void_round(play, "roller")
    elif state.phase == "write":
        _drop_answer(play, seat)
        rounds.read_when_all_are_in(play)


def _skip(play: Turn, seat: SeatId) -> None:
    state = play.state
    if state.phase == "write" and seat in state.still_writing:
        change_round(play, skipped=(*state.round.skipped, seat))
        rounds.read_when_all_are_in(play)
        return
    require(seat == state.roller and state.phase != "short", "not_waiting_for", seat=seat)
    if state.phase == "place":
        _place(play, None)
    else:
        play.set(roller=seat_after(state.seats, seat))
        rounds.void_round(play, "roller")


def between_rounds(state: Awkward) -> bool:
    return state.phase in ("roll", "short", "over")


def undoable(before: Awkward, after: Awkward) -> bool:
    """Undo never crosses the reveal, or a photo that has been seen."""
    return (before.flips, before.scored, before.winners) == (after.flips, after.scored, after.winners)
