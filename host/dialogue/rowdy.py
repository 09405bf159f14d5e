"""For a rowdy table: the hold-to-talk button, and knowing when to offer it or the host's name."""

from collections.abc import Callable

HOLD_S = 10.0  # a phone that sleeps with its button down must not leave the microphone open
HOLD_GRACE_S = 1.5  # the recognizer finishes after the button is let go
CORRECTIONS_BEFORE_OFFER = 3  # fewer nags a table that merely changed its mind
CORRECTIONS_WITHIN_S = 180.0


class Rowdy:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._held_until = float("-inf")
        self._corrections: list[float] = []
        self._offers = 0

    @property
    def held(self) -> bool:
        return self._now() < self._held_until

    def hold(self, down: bool) -> None:
        self._held_until = self._now() + (HOLD_S if down else HOLD_GRACE_S * self.held)

    def corrected(self) -> None:
        now = self._now()
        self._corrections = [*(at for at in self._corrections if now - at < CORRECTIONS_WITHIN_S), now]

    def time_to_offer(self) -> bool:
        """True once. An offer that was passed over takes twice the corrections to come again."""
        if len(self._corrections) < CORRECTIONS_BEFORE_OFFER * 2**self._offers:
            return False
        self._corrections.clear()
        self._offers += 1
        return True
