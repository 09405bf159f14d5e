"""The echo canceller lets only scraps of a soft voice through, so the host stops at the first scrap."""

from collections import deque

# A scrap has this share of the echo's energy, and is this many times what has lately leaked through.
LEAST_SHARE, OVER_LEAK = 2e-3, 10
FIRST_LEAK, LEAK_DECAY = 0.02, 0.98
HOLD_FRAMES = 14  # The host waits this long for the speech itself.
SCRAP_FRAMES = 32  # What came through for this long before speech was found may have been that speech.


class FirstSign:
    def __init__(self) -> None:
        self._leaks, self._frames_left = deque([FIRST_LEAK], SCRAP_FRAMES), 0

    @property
    def seen(self) -> bool:
        return self._frames_left > 0

    def step(self, energy: float, echo: float, *, in_speech: bool) -> None:
        """In a noisy room, or with a poor speaker, so much leaks that only real speech stops the host."""
        self._frames_left -= 1
        if in_speech:  # If the scraps counted as leaks, each interruption would make the next one harder.
            self._leaks = deque([min(self._leaks)], SCRAP_FRAMES)
        if in_speech or self.seen or echo <= energy:
            return
        share, leak = energy / echo, self._leaks[-1]
        if share > max(LEAST_SHARE, OVER_LEAK * leak):
            self._frames_left = HOLD_FRAMES
        else:
            self._leaks.append(max(leak * LEAK_DECAY, share))
