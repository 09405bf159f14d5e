"""Tells when a person is talking, as against what is left of the host's own echo."""

from speech.audio.samples import Samples

# The canceller lets only scraps of a soft voice through. A scrap has this share of the echo's energy, and is
# this many times what has lately leaked.
LEAST_SHARE, OVER_LEAK = 2e-3, 10
FIRST_LEAK, LEAK_DECAY, ECHO_DECAY = 0.02, 0.98, 0.95
SPEECH_SHARE = 0.03  # Speech with less of the echo's energy may be the echo itself.
HOLD_FRAMES = 10  # A person counts as talking across a gap of this many frames.


class BargeIn:
    def __init__(self) -> None:
        self._leak, self._echo, self._frames_left = FIRST_LEAK, 0.0, 0

    @property
    def talking(self) -> bool:
        return self._frames_left > 0

    def step(self, sound: Samples, raw: Samples, voice: float) -> None:
        """The frame comes without its echo and with it, and with the probability of a voice in it."""
        energy, taken = float(sound @ sound), float(raw @ raw - sound @ sound)
        self._echo = max(self._echo * ECHO_DECAY, taken)
        share = energy / (self._echo + 1e-9)
        self._frames_left -= 1
        if voice > 0.5 and share > SPEECH_SHARE:
            self._frames_left = HOLD_FRAMES
        elif taken > energy and not self.talking:
            if share > max(LEAST_SHARE, OVER_LEAK * self._leak):
                self._frames_left = HOLD_FRAMES
            else:
                self._leak = max(self._leak * LEAK_DECAY, share)
