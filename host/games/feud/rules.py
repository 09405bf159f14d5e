"""These rules say what each move does. Where only one move is legal, it is made without asking."""

from collections.abc import Sequence
from random import Random
from typing import Literal

from host.games.feud import events, moves, table, view
from host.games.feud.cards import (
    BONUS,
    BRING,
    SWAP,
    TAKE,
    Card,
    is_piece,
    kind,
    matches,
    pictures_for,
    without,
)
from host.games.feud.state import SEATS, Feud, Recap
from host.games.feud.table import Turn
from host.games.game import (
    Absence,
    CardId,
    Departure,
    Ending,
    FinalRound,
    Move,
    NewPicture,
    NotAllowed,
    Outcome,
    Picture,
    Replacement,
    SeatId,
    Setup,
    TeamChange,
    Win,
    Withdrawal,
    require,
)
from host.games.play import Play, finish, in_order, spare


def start(setup: Setup) -> Outcome[Feud]:
    require(len(setup.seats) in SEATS, "seat_count", least=SEATS[0], most=SEATS[-1])
    play = Play(
        Feud(seed=setup.seed, seats=setup.seats, pictures=(), lap_limit=setup.settings["laps"] == "thirty")
    )
    chance = play.chance()
    pictures = _freshest_first(setup.pictures, chance)
    first = chance.randrange(len(setup.seats))
    seats = setup.seats[first:] + setup.seats[:first]
    play.set(pictures=pictures[: pictures_for(len(seats))])
    play.tell(events.Pitch())
    play.set(seats=seats, to_go=seats)
    table.deal(play)
    play.tell(events.Deal(seats[0]), phase="telling")
    dealt = [card for puzzles in play.state.puzzles.values() for card in puzzles[0]]
    table.meet(play, *dealt, *play.state.aside)
    play.set(phase="turn")
    return _after_forced_moves(play)


def _freshest_first(pictures: Sequence[Picture], chance: Random) -> tuple[CardId, ...]:
    """Bold pictures lead each rank. The rest keep their order, so that they can be drawn ahead."""
    rank = {picture.id: picture.rank for picture in pictures}
    bold = in_order([picture for picture in pictures if picture.bold], chance)
    return tuple(sorted([*bold, *(one.id for one in pictures if not one.bold)], key=rank.__getitem__))


def apply(state: Feud, seat: SeatId, move: Move) -> Outcome[Feud]:
    require(state.winners is None, "game_over")
    play = Play(state)
    match move:
        case Departure():
            _depart(play, seat)
        case Absence():
            require(seat == state.player, "not_waiting_for", seat=seat)
            _skip(play)
        case FinalRound(last_round):
            play.set(last_round=last_round)
        case NewPicture():
            pass  # The deck is cut already, so new photos count from the next game.
        case Withdrawal():
            _withdraw(play, move)
        case TeamChange(former):
            play.set(thefts=tuple(tuple(former if s == seat else s for s in pair) for pair in state.thefts))
        case Ending():
            table.end_on_most_pieces(play)
        case _:
            require(seat == state.player, "not_your_turn", mover=state.player)
            _move(play, move)
    return _after_forced_moves(play)


def _after_forced_moves(play: Turn) -> Outcome[Feud]:
    while play.state.winners is None and len(legal := moves.legal_moves(play.state, play.state.player)) < 2:
        if legal:
            _move(play, legal[0])
        else:
            table.end_on_most_pieces(play)
    return play.outcome()


def _move(play: Turn, move: Move) -> None:
    state = play.state
    match state.phase, move:
        case "turn", moves.Draw():
            require(state.deck or state.pile, "nothing_to_draw")
            _draw(play)
        case "turn", moves.TakeLast():
            require(state.row, "empty_row")
            play.set(row=state.row[:-1])
            table.begin_recap(play, Recap(state.player, "last", state.row[-1]))
            _gain(play, state.row[-1], events.Gain("last", state.player, state.face(state.row[-1])))
        case "turn", moves.PlayTake(card, using):
            _take(play, card, using)
        case "turn", moves.PlayBring(card, using):
            _spend(play, BRING, using, card)
            require(card in state.row, "not_in_the_row")
            play.set(row=without(state.row, card))
            table.begin_recap(play, Recap(state.player, "brought", card))
            _gain(play, card, events.Gain("brought", state.player, state.face(card)))
        case "turn", moves.Shift(card, other):
            _shift(play, card, other)
        case "turn", moves.Keep() | moves.Exchange() | moves.Discard():
            raise NotAllowed("draw_first")
        case "hold", moves.Keep() | moves.Exchange() | moves.Discard():
            _place(play, move)
        case "swap", moves.Swap() | moves.NoSwap():
            _swap(play, move)
        case "hold" | "swap", _:
            raise NotAllowed("finish_first", face=state.face(state.held or ""))
        case _:
            raise NotAllowed("not_now")


def _draw(play: Turn) -> None:
    if not play.state.deck:
        deck = play.chance().sample(play.state.pile, len(play.state.pile))
        play.tell(events.Reshuffle(), deck=tuple(deck), pile=(), phase="telling")
    state = play.state
    card, seat = state.deck[0], state.player
    play.set(deck=state.deck[1:])
    if kind(card) == BONUS:
        play.set(aside=(*state.aside, card), phase="telling")
        if len(state.mine) == 2:
            play.tell(events.Gain("spare_bonus", seat, BONUS))
            play.set(phase="turn")
            if play.state.deck or play.state.pile:
                _draw(play)
            return
        table.begin_recap(play, Recap(seat, "drawn", card))
        play.tell(events.Gain("bonus", seat, BONUS), puzzles=state.puzzles | {seat: (*state.mine, ())})
        table.meet(play, card)
        table.end_turn(play, state.mine)
    else:
        is_swap = kind(card) == SWAP
        gain = events.Gain("swap" if is_swap else "drawn", seat, state.face(card))
        table.begin_recap(play, Recap(seat, "drawn", card))
        play.tell(gain, held=card, must_keep=False, phase="swap" if is_swap else "hold")
        if (count := _would_make(state, card)) >= 3:
            play.tell(events.BigMoment("third" if count == 3 else "fourth", count))
        table.meet(play, card)


def _would_make(state: Feud, card: Card) -> int:
    """Returns how many of its picture the player's best puzzle would have, with this piece in it."""
    return max(matches(puzzle)[kind(card)] + (card not in puzzle) for puzzle in state.mine) * is_piece(card)


def _gain(play: Turn, card: Card, event: events.Gain | events.Theft) -> None:
    play.tell(event, held=card, must_keep=True, phase="hold")


def _spend(play: Turn, action: str, using: Card | None, gaining: Card) -> None:
    state = play.state
    held = [
        (matches(p)[kind(gaining)], c)
        for p in state.mine
        for c in p
        if kind(c) == action and using in (None, c)
    ]
    require(held, "no_such_action", face=action)
    _, spent = max(held)
    table.lift(play, state.player, spent)
    table.discard(play, spent)


def _take(play: Turn, card: Card, using: Card | None) -> None:
    state = play.state
    _spend(play, TAKE, using, card)
    victim = state.owner(card)
    if victim is None or victim == state.player:
        raise NotAllowed("not_an_opponents")
    had = matches(state.puzzles[victim][table.lift(play, victim, card)])[kind(card)]
    play.set(thefts=(*state.thefts, (state.player, victim)))
    revenge = (victim, state.player) in state.thefts
    mood: Literal["card", "heartbreak", "revenge"] = (
        "heartbreak" if had == 3 else "revenge" if revenge else "card"
    )
    table.begin_recap(play, Recap(state.player, "stolen", card, victim))
    _gain(play, card, events.Theft(mood, state.player, victim, state.face(card)))


def _shift(play: Turn, card: Card, other: Card | None) -> None:
    state = play.state
    require(len(state.mine) == 2, "one_puzzle")
    require(moves.Shift(card, other) in moves.shifts(state), "cannot_shift")
    at = table.lift(play, state.player, card)
    if other:
        table.lift(play, state.player, other)
        table.lay(play, at, other)
    table.lay(play, 1 - at, card)
    table.begin_recap(play, Recap(state.player, "moved", card))
    play.tell(events.Shifting(state.player, state.face(card)), phase="telling")
    table.end_turn(play, state.mine)


def _place(play: Turn, move: Move) -> None:
    state, held = play.state, play.state.held
    assert held
    if isinstance(move, moves.Keep):
        require(move.puzzle in state.open_puzzles, "puzzle_full")
        table.lay(play, move.puzzle, held)
        placing = events.Placing("kept", state.face(held))
    elif isinstance(move, moves.Exchange):
        require(not state.open_puzzles, "fill_first")
        require(move.card in state.my_cards, "not_yours")
        table.lay(play, table.lift(play, state.player, move.card), held)
        table.discard(play, move.card)
        table.amend_recap(play, out=move.card)
        placing = events.Placing("exchanged", state.face(move.card))
    else:
        require(not state.open_puzzles, "fill_first")
        require(not state.must_keep, "must_keep")
        table.discard(play, held)
        table.amend_recap(play, out=held)
        placing = events.Placing("discarded", state.face(held))
    play.tell(placing, held=None, phase="telling")
    gone = move.card if isinstance(move, moves.Exchange) else held
    if gone not in play.state.my_cards and (count := _would_make(play.state, gone)) >= 3:
        play.tell(events.BigMoment("gasp", count))
    table.end_turn(play, state.mine)


def _swap(play: Turn, move: Move) -> None:
    state = play.state
    swapping = events.Swapping("declined" if moves.swaps(state) else "impossible", state.player)
    if isinstance(move, moves.Swap):
        require(move in moves.swaps(state), "cannot_swap")
        table.set_puzzle(play, state.player, move.mine, state.puzzles[move.opponent][move.theirs])
        table.set_puzzle(play, move.opponent, move.theirs, state.mine[move.mine])
        play.set(thefts=(*state.thefts, (state.player, move.opponent)))
        swapping = events.Swapping("swapped", state.player, move.opponent)
        table.amend_recap(play, how="swapped", victim=move.opponent)
    else:
        table.amend_recap(play, out=state.held)
    play.tell(swapping, held=None, pile=(*state.pile, state.held), phase="telling")
    table.end_turn(play, state.mine)


def _withdraw(play: Turn, withdrawal: Withdrawal) -> None:
    """Its four pieces stay where they are, and show another picture."""
    state, gone = play.state, withdrawal.card
    if gone in state.pictures:
        new = spare(withdrawal, state.pictures, play.chance()).id
        play.set(pictures=tuple(new if picture == gone else picture for picture in state.pictures))
        if gone in view.cards(state):
            play.tell(Replacement(new))


def _skip(play: Turn) -> None:
    state = play.state
    if state.held:
        table.discard(play, state.held)
        table.amend_recap(play, out=state.held)
    table.pass_turn(play, state.to_go[1:])


def _depart(play: Turn, seat: SeatId) -> None:
    state = play.state
    if seat == state.player and state.held:
        table.discard(play, state.held)
        play.set(held=None)
    cards = [card for puzzle in state.puzzles[seat] for card in puzzle]
    to_go = without(state.to_go, seat)
    play.set(
        seats=without(state.seats, seat),
        puzzles={other: puzzles for other, puzzles in state.puzzles.items() if other != seat},
        recaps=(),  # They may name the seat that has gone.
        row=(*filter(is_piece, cards), *play.state.row),
        pile=(*play.state.pile, *(card for card in cards if not is_piece(card))),
    )
    if len(play.state.seats) == 1:
        finish(play, Win("survivor", play.state.seats))
    elif seat == state.player:
        table.pass_turn(play, to_go)
    else:
        play.set(to_go=to_go)


def undoable(before: Feud, after: Feud) -> bool:
    """Undo never crosses a card that has been seen. A reshuffle, which moves the seed on, ends in one."""
    return (before.deck, before.seed, before.winners) == (after.deck, after.seed, after.winners)
