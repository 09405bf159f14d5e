"""Helpers for writing a game's rules."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Generic

from msgspec.structs import replace

from host.games.game import CardId, Event, Outcome, Picture, S, SeatId, Step, Win, Withdrawal, require


class Play(Generic[S]):
    """Collects the steps of one move, so that a rule reads in the order in which things happen."""

    def __init__(self, state: S) -> None:
        self.state = state
        self._steps: list[Step[S]] = []

    def set(self, **changes: object) -> None:
        self.state = replace(self.state, **changes)

    def tell(self, event: Event, **changes: object) -> None:
        self.set(**changes)
        self._steps.append(Step(event, self.state))

    def chance(self) -> Random:
        chance = Random(self.state.seed)
        self.set(seed=chance.getrandbits(63))
        return chance

    def outcome(self) -> Outcome[S]:
        return self.state, self._steps


def seat_after(seats: tuple[SeatId, ...], seat: SeatId) -> SeatId:
    return seats[(seats.index(seat) + 1) % len(seats)]


def leaders(scores: Mapping[SeatId, int]) -> tuple[SeatId, ...]:
    """Ties are shared, but nobody wins with nothing."""
    best = max(scores.values(), default=0)
    return tuple(seat for seat, score in scores.items() if score == best > 0)


def finish(play: Play[S], win: Win) -> None:
    play.tell(win, phase="over", winners=win.winners)


def win_on(scores: Mapping[SeatId, int]) -> Win:
    """For a game that ends before anyone has won outright."""
    winners = leaders(scores)
    return Win("tie" if len(winners) > 1 else "most" if winners else "nobody", winners)


def in_order(pictures: Sequence[Picture], chance: Random) -> tuple[CardId, ...]:
    """Orders pictures by rank, and shuffles them within each rank."""
    return tuple(
        picture.id for picture in sorted(pictures, key=lambda picture: (picture.rank, chance.random()))
    )


def spare(withdrawal: Withdrawal, in_use: Sequence[CardId], chance: Random) -> Picture:
    """Built-in pictures come first, as a family's own would be seen before its turn."""
    unused = [one for one in withdrawal.spares if one.id not in (withdrawal.card, *in_use)]
    require(unused, "no_more_photos")
    return min(unused, key=lambda picture: (picture.private, picture.rank, chance.random()))
