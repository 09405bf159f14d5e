"""Every game gives the party pure functions over frozen values.

`apply(state, seat, move)` returns the new state and the steps that led to it. Each step is an event with the
state just after it, so that pages can follow the narrator. Chance lives in the state, as its seed.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Generic

from host.games.capabilities import Photos, PlayAlong, Prizes, Rounds, Settings, Talk, Tutorial, Writing
from host.games.game import Content, Intent, Move, Outcome, Prompt, S, SeatId, Setup, View


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[S]):
    """`name` is also the folder of its page, and `package` holds its `wording` folder."""

    name: str
    package: str
    seats: range
    state_type: type[S]
    move_types: tuple[type[Move], ...]
    start: Callable[[Setup], Outcome[S]]
    apply: Callable[[S, SeatId, Move], Outcome[S]]
    moves: Callable[[S, SeatId], list[Move]]  # The moves that are legal now become the buttons.
    intents: Callable[[S], Iterable[Intent]]  # Moves that are illegal just now are included, to be refused.
    prompt: Callable[[S], Prompt]
    view: Callable[[S, SeatId | None], View]  # A seat only adds its own secrets.
    bot: Callable[[S, SeatId, Content], Move]
    undoable: Callable[[S, S], bool]  # It is given the states before and after a move.
    scores: Callable[[S], dict[SeatId, int]]
    content_type: type = dict  # The files in `wording/content`, if there are any, are checked against this.

    # A game leaves out the capabilities that it does not need.
    settings: Settings[S] = field(default_factory=Settings)
    talk: Talk[S] = field(default_factory=Talk)
    photos: Photos[S] = field(default_factory=Photos)
    prizes: Prizes[S] = field(default_factory=Prizes)
    rounds: Rounds[S] = field(default_factory=Rounds)
    writing: Writing[S] = field(default_factory=Writing)
    play_along: PlayAlong[S] = field(default_factory=PlayAlong)
    tutorial: Tutorial[S] = field(default_factory=Tutorial)

    @property
    def has_photos(self) -> bool:
        return self.photos != Photos()
