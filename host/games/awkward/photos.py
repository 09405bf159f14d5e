"""Photos join and leave a game that is under way."""

from host.games.awkward import events, rounds
from host.games.awkward.board import SPACES
from host.games.awkward.rounds import Turn, change_round
from host.games.game import Picture, Replacement, Withdrawal
from host.games.play import spare


def change(play: Turn) -> None:
    """The question stays, and any answers go with the photo that they were about (AR20)."""
    state = play.state
    rounds.turn_up_photo(play, phase=state.phase, question=state.round.question)
    change_round(play, skipped=state.round.skipped)
    if state.round.question:
        play.tell(events.SameQuestion(state.menu[state.round.question - 1]))


def add(play: Turn, picture: Picture) -> None:
    """A new photo is played next. It takes the space of the last one in the pile with no chip on it."""
    state = play.state
    parked = {state.round.card, *(state.board[SPACES.index(space)] for space in state.chips)}
    unneeded = [card for card in state.pile if card not in parked]
    if unneeded and picture.id not in state.board:
        gone = next((card for card in reversed(unneeded) if card not in state.private), unneeded[-1])
        play.set(
            pile=(picture.id, *(card for card in state.pile if card != gone)),
            board=tuple(picture.id if card == gone else card for card in state.board),
            private=(*(card for card in state.private if card != gone), picture.id),
        )


def withdraw(play: Turn, withdrawal: Withdrawal) -> None:
    """Another photo takes its space, and is dealt last if it was still to come."""
    state, gone = play.state, withdrawal.card
    if gone not in state.board:
        return
    new = spare(withdrawal, state.board, play.chance())
    is_to_come = gone in state.pile
    play.set(
        board=tuple(new.id if card == gone else card for card in state.board),
        pile=(*(card for card in state.pile if card != gone), *[new.id] * is_to_come),
        private=(*(card for card in state.private if card != gone), *[new.id] * (is_to_come and new.private)),
    )
    if gone != state.round.card:
        return
    change_round(play, card=new.id, withdrawn=state.round.withdrawn or gone)
    if state.phase in ("roll", "write"):
        play.set(pile=(new.id, *play.state.pile))
        change(play)
    elif state.phase != "short":
        play.tell(Replacement(new.id))
