"""Tells what the people in the room are doing, as against what is left of the host's own echo."""

from collections import deque

from speech.audio.samples import Samples
from speech.audio.turn_taking import Room

# The canceller lets only scraps of a soft voice through. A scrap has this share of the echo's energy, and is
# this many times what has lately leaked.
LEAST_SHARE, OVER_LEAK = 2e-3, 10
FIRST_LEAK, LEAK_DECAY, ECHO_DECAY = 0.02, 0.98, 0.95
SPEECH_SHARE = 0.03  # Speech with less of the echo's energy may be the echo itself.
HOLD_FRAMES = 7  # A person counts as talking or laughing across a gap of this many frames.
# A voice stands out if the table talked in few of these last frames, or with this many times its energy.
TABLE_FRAMES, FEW_FRAMES, LOUDER = 64, 16, 3
LAUGHING, STILL_LAUGHING = 0.5, 0.3
# The scraps that the canceller leaves of a tune sound like a laugh. A real one has lately had this many
# times the tune's energy, and a higher limit would miss a soft one.
OVER_MUSIC, MUSIC_DECAY = 1.0, 0.92


class BargeInDetector:
    def __init__(self) -> None:
        self._leak, self._echo = FIRST_LEAK, 0.0
        self._kept = self._music = 0.0  # This much energy was lately let through, and taken out of music.
        self._talking = self._barging = self._laughing = 0  # Each is how many more frames it holds for.
        self._table = deque([0.0] * TABLE_FRAMES, TABLE_FRAMES)

    @property
    def room(self) -> Room:
        return Room(self._talking > 0, self._barging > 0, self._laughing > 0)

    def step(
        self, sound: Samples, raw: Samples, voice: float, laughter: float, *, is_instrumental: bool
    ) -> None:
        """The frame comes without its echo and with it, and with the probabilities of a voice and a laugh."""
        energy = float(sound @ sound)
        taken = float(raw @ raw) - energy
        self._kept = self._kept * MUSIC_DECAY + energy
        self._music = self._music * MUSIC_DECAY + taken * is_instrumental
        is_person = self._is_person(energy, taken, voice)
        is_barging = is_person and (self._barging > 0 or self._stands_out(energy))
        is_laugh = laughter > (STILL_LAUGHING if self._laughing > 0 else LAUGHING)
        is_laugh &= self._kept > OVER_MUSIC * self._music
        self._table.append(energy * is_person)
        self._talking = HOLD_FRAMES if is_person else self._talking - 1
        self._barging = HOLD_FRAMES if is_barging else self._barging - 1
        self._laughing = HOLD_FRAMES // 2 if is_laugh else self._laughing - 1

    def _is_person(self, energy: float, taken: float, voice: float) -> bool:
        self._echo = max(self._echo * ECHO_DECAY, taken)
        share = energy / (self._echo + 1e-9)
        if voice > 0.5 and share > SPEECH_SHARE:
            return True
        if taken <= energy:
            return False
        if share > max(LEAST_SHARE, OVER_LEAK * self._leak):
            return True
        self._leak = self._leak if self._talking > 0 else max(self._leak * LEAK_DECAY, share)
        return False

    def _stands_out(self, energy: float) -> bool:
        talk = sorted(filter(None, self._table))
        return len(talk) < FEW_FRAMES or energy > LOUDER * talk[round(0.95 * (len(talk) - 1))]
