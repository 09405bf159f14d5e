"""The lines that wait for the voice, most urgent first. The voice's lock guards it."""

import itertools
import math
from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)

# Lines that are rendered ahead go by their batch: what the ear thinks is being asked, what she is about to
# say, her replies to the moves on offer, and her answers to questions that may never come.
BATCHES = ("guess", "story", "replies", "answers")
NOW = -1


class RenderQueue(Generic[T]):
    def __init__(self) -> None:
        self._places: dict[tuple[T, str], tuple[int, int]] = {}
        self._order = itertools.count()

    def add(self, line: T, batch: str, *, ahead: bool) -> None:
        """A line can be in several batches, and waits until the last of them is forgotten."""
        place = (BATCHES.index(batch or "story") if ahead else NOW, next(self._order))
        self._places[line, batch] = min(place, self._places.get((line, batch), place))

    def forget(self, batch: str) -> None:
        self._places = {key: place for key, place in self._places.items() if key[1] != batch}

    def remove(self, line: T) -> None:
        self._places = {key: place for key, place in self._places.items() if key[0] != line}

    def first(self) -> T | None:
        return min(self._places, key=self._places.__getitem__)[0] if self._places else None

    def is_needed_now(self, line: T) -> bool:
        return self._urgency(line) == NOW

    def is_spare(self, line: T) -> bool:
        return self._urgency(line) == BATCHES.index("answers")

    def is_overtaken(self, line: T) -> bool:
        """Another line is more urgent, and not merely earlier."""
        urgency = self._urgency(line)
        return any(place[0] < urgency for place in self._places.values())

    def _urgency(self, line: T) -> float:
        return min((place[0] for key, place in self._places.items() if key[0] == line), default=math.inf)
