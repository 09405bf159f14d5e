"""What a game can tell the table when asked. A fact is worked out from the public view and nothing else."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple


class PublicView(NamedTuple):
    """`game` is the game's view for no seat, which is what the table screen shows."""

    game: Mapping[str, Any]
    scores: Mapping[str, int]
    ask: str
    mover: str | None
    waiting: tuple[str, ...]
    winners: tuple[str, ...] | None


class Fact(NamedTuple):
    """`key` names a line under `facts` in the wording."""

    key: str
    values: Mapping[str, object] = {}


# The second argument is the seat or card that was asked about, if any was named.
FactFinder = Callable[[PublicView, str | None], Iterable[Fact]]
