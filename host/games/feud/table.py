"""Dealing, handling cards and passing the turn need no decision from a player."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from host.games.feud import events
from host.games.feud.cards import (
    ACTIONS,
    BONUS,
    PIECES,
    SWAP,
    Card,
    Puzzle,
    best_match,
    full_deck,
    is_piece,
    kind,
    matches,
    without,
)
from host.games.feud.state import LAST_LAP, WARNING_LAP, Feud, Recap
from host.games.game import SeatId, Tallies, Win
from host.games.play import Play, finish, win_on

Turn = Play[Feud]


def deal(play: Turn) -> None:
    seats, chance = play.state.seats, play.chance()
    deck = full_deck(len(seats))
    chance.shuffle(deck)
    hands: dict[SeatId, Puzzle] = dict.fromkeys(seats, ())
    bonuses: dict[SeatId, Card] = {}
    returned = []
    for size in range(1, PIECES + 1):
        for seat in seats:
            while len(hands[seat]) < size:
                card = deck.pop()
                if kind(card) == BONUS and seat not in bonuses:
                    bonuses[seat] = card
                elif kind(card) in (SWAP, BONUS):
                    returned.append(card)
                else:
                    hands[seat] += (card,)
    if best_match(hands.values()) == PIECES:
        deal(play)
        return
    deck += returned
    chance.shuffle(deck)
    puzzles = {seat: (hand, ()) if seat in bonuses else (hand,) for seat, hand in hands.items()}
    play.set(deck=tuple(deck), puzzles=puzzles, aside=tuple(bonuses.values()))


def meet(play: Turn, *cards: Card) -> None:
    for action in ACTIONS:
        if action not in play.state.met and any(kind(card) == action for card in cards):
            play.tell(events.NewAction(action), met=(*play.state.met, action))


def set_puzzle(play: Turn, seat: SeatId, at: int, puzzle: Puzzle) -> None:
    puzzles = play.state.puzzles[seat]
    play.set(puzzles=play.state.puzzles | {seat: (*puzzles[:at], puzzle, *puzzles[at + 1 :])})


def lift(play: Turn, seat: SeatId, card: Card) -> int:
    """Takes a card out of a seat's puzzle, and returns which puzzle that was."""
    at, puzzle = next((at, puzzle) for at, puzzle in enumerate(play.state.puzzles[seat]) if card in puzzle)
    set_puzzle(play, seat, at, without(puzzle, card))
    return at


def lay(play: Turn, at: int, card: Card) -> None:
    set_puzzle(play, play.state.player, at, (*play.state.mine[at], card))


def discard(play: Turn, card: Card) -> None:
    if is_piece(card):
        play.set(row=(*play.state.row, card))
    else:
        play.set(pile=(*play.state.pile, card))


def begin_recap(play: Turn, recap: Recap) -> None:
    play.set(recaps=(*play.state.recaps, recap)[-len(play.state.seats) :])


def amend_recap(play: Turn, **changes: object) -> None:
    """A game that an earlier release saved in mid-turn has no recap to amend."""
    recaps = play.state.recaps
    play.set(recaps=(*recaps[:-1], *(replace(last, **changes) for last in recaps[-1:])))


def end_turn(play: Turn, before: tuple[Puzzle, ...]) -> None:
    """`before` is the player's puzzles as they were, to tell what is new."""
    state = play.state
    for puzzle in state.mine:
        for picture, count in matches(puzzle).items():
            face = state.pictures[int(picture)]
            if count == PIECES:
                finish(play, Win("puzzle", (state.player,), face))
                return
            if count == PIECES - 1 and all(matches(old)[picture] < count for old in before):
                play.tell(events.ThreeOfFour(state.player, face), phase="telling")
    pass_turn(play, state.to_go[1:])


def pass_turn(play: Turn, to_go: tuple[SeatId, ...]) -> None:
    state = play.state
    if not to_go and (state.last_round or (state.lap_limit and state.lap >= LAST_LAP)):
        end_on_most_pieces(play)
        return
    play.set(to_go=to_go or state.seats, lap=state.lap + (not to_go), held=None)
    if not to_go and state.lap_limit and play.state.lap in (WARNING_LAP, LAST_LAP - 2, LAST_LAP):
        play.tell(events.LapWarning(LAST_LAP + 1 - play.state.lap), phase="telling")
    play.set(phase="turn")


def with_settings(state: Feud, settings: Mapping[str, str], *_: object) -> Feud:
    """People lift the limit when they are warned of it. Put back too late, it ends the game with this lap."""
    return replace(state, lap_limit=settings["laps"] == "thirty")


def scores(state: Feud) -> dict[SeatId, int]:
    return {seat: best_match(state.puzzles.get(seat, ())) for seat in state.seats}


def end_on_most_pieces(play: Turn) -> None:
    finish(play, win_on(scores(play.state)))


def holdings(state: Feud) -> dict[Card, SeatId]:
    return {card: seat for seat, puzzles in state.puzzles.items() for puzzle in puzzles for card in puzzle}


def tallies(state: Feud) -> Tallies:
    losers = {seat: score for seat, score in scores(state).items() if seat not in (state.winners or ())}
    return {
        "thief": Counter(thief for thief, _ in state.thefts),
        "robbed": Counter(victim for _, victim in state.thefts),
        "so_close": {seat: int(score == PIECES - 1) for seat, score in losers.items()},
    }
