"""The echo canceller lets only scraps of a soft voice through, so the host stops at the first scrap."""

# A scrap has this share of the echo's energy, and is this many times what has lately leaked through.
LEAST_SHARE, OVER_LEAK = 2e-3, 10
FIRST_LEAK, LEAK_DECAY = 0.02, 0.98
HOLD_FRAMES = 14  # The host waits this long for the speech itself.


class FirstSign:
    def __init__(self) -> None:
        self._leak, self._frames_left = FIRST_LEAK, 0

    @property
    def seen(self) -> bool:
        return self._frames_left > 0

    def step(self, energy: float, echo: float, *, in_speech: bool) -> None:
        """In a noisy room, or with a poor speaker, so much leaks that only real speech stops the host."""
        self._frames_left -= 1
        if in_speech or self.seen or echo <= energy:
            return
        share = energy / echo
        if share > max(LEAST_SHARE, OVER_LEAK * self._leak):
            self._frames_left = HOLD_FRAMES
        else:
            self._leak = max(self._leak * LEAK_DECAY, share)
