"""Faces that people send to the table screen. They last a moment, and are never saved."""

from itertools import count

from msgspec import Struct

from host.games.game import SeatId
from host.party.loop import Loop
from host.party.state import Person

SHOWN_S = 3.0


class Reaction(Struct, frozen=True):
    id: int
    seat: SeatId
    name: str
    face: str


class Reactions:
    def __init__(self, loop: Loop) -> None:
        self._loop, self._ids = loop, count(1)
        self._latest: dict[str, Reaction] = {}

    @property
    def showing(self) -> tuple[Reaction, ...]:
        return tuple(self._latest.values())

    def add(self, person: Person, seat: SeatId, face: str) -> None:
        """Each person has one at a time, so that a child's drumming cannot bury the game."""
        self._latest[person.id] = Reaction(next(self._ids), seat, person.name, face)
        self._loop.set_timer(f"reaction {person.id}", SHOWN_S, lambda: self._latest.pop(person.id))
