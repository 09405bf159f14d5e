"""A table for rule tests. Seats are named after their players."""

import pytest
from msgspec.structs import replace

from host.dialogue import wording
from host.games.game import NotAllowed, Picture, Setup

PLAYERS = ("Maria", "Tom", "Priya", "Jo", "Nana", "Theo", "Ida", "Sam")
CARDS = tuple(f"card{number}" for number in range(62))


def start(game, seats, seed, **settings):
    defaults = {name: choices[0] for name, choices in game.settings.choices.items()}
    return game.start(
        Setup(
            PLAYERS[:seats], [*map(Picture, CARDS)], seed, wording.content()[game.name], defaults | settings
        )
    )


class Table:
    game = None

    def __init__(self, seats=4, seed=1, **settings):
        self.state, self.steps = start(self.game, seats, seed, **settings)

    def set(self, **changes):
        self.state = replace(self.state, **changes)

    def move(self, seat, move):
        self.state, self.steps = self.game.apply(self.state, seat, move)

    def refused(self, seat, move):
        with pytest.raises(NotAllowed) as refusal:
            self.game.apply(self.state, seat, move)
        return refusal.value.reason

    def told(self, kind):
        return [event for event, _ in self.steps if isinstance(event, kind)]

    def view(self, seat=None):
        return self.game.view(self.state, seat)
