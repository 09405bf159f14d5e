"""Her voice, the effects and the music become one stream, for the speaker and for a recording alike.

Effects and music duck under her voice, and music under an effect. No level ever jumps.
"""

import numpy as np

from speech.audio.samples import Samples, limited

FADE_S = 0.008  # A line that is cut off any faster clicks.
MUSIC_LEVEL = 0.13  # This is some 21 dB below her voice. Louder music costs the ear words.
EFFECTS_DUCKED, MUSIC_DUCKED = 0.45, 0.4
# These are the seconds that a level takes to go all the way down, and all the way up. Music comes back too
# slowly to swell between two lines.
EFFECTS_DUCK_S, MUSIC_DUCK_S, MUSIC_FADE_S = (0.05, 0.2), (0.1, 3.0), (0.4, 1.5)

_NOTHING: Samples = np.zeros(0, np.float32)


class _Fader:
    def __init__(self, level: float, seconds: tuple[float, float]) -> None:
        self.level = level
        self._down_s, self._up_s = seconds

    def toward(self, target: float, frames: int, rate: int) -> Samples | float:
        """Returns the gain for the next frames."""
        if self.level == target:
            return target
        seconds = np.arange(1, frames + 1) / rate
        gains = np.clip(target, self.level - seconds / self._down_s, self.level + seconds / self._up_s)
        self.level = float(gains[-1])
        return np.asarray(gains, np.float32)


class Mixer:
    """Every sound is given at its rate. It has no lock, and no clock but the samples that are asked of it."""

    def __init__(self, rate: int) -> None:
        self.rate = rate
        self.gain = self._gain = 1.0  # The voice moves to this gain within one block, and the music follows.
        self._voice = self._effects = self._loop = _NOTHING
        self._wanted: Samples | None = None
        self._place, self._music_volume = 0, 1.0
        self._effects_duck, self._music_duck = _Fader(1, EFFECTS_DUCK_S), _Fader(1, MUSIC_DUCK_S)
        self._music_fade = _Fader(0, MUSIC_FADE_S)

    @property
    def voice_left(self) -> int:
        return len(self._voice)

    @property
    def is_silent(self) -> bool:
        return not (len(self._voice) or len(self._effects) or self._music_fade.level) and self._wanted is None

    def say(self, sound: Samples) -> None:
        self._voice = sound

    def hush(self) -> None:
        fading = self._voice[: int(FADE_S * self.rate)]
        self._voice = fading * np.linspace(1, 0, len(fading), dtype=np.float32)

    def add_effect(self, sound: Samples) -> None:
        shorter, longer = sorted((self._effects, sound), key=len)
        self._effects = longer + np.pad(shorter, (0, len(longer) - len(shorter)))

    def set_music(self, loop: Samples | None, volume: float = 1.0) -> None:
        """One loop fades out before another fades in. The same one goes on from where it stopped."""
        self._wanted, self._music_volume = loop, volume

    def mix(self, frames: int) -> Samples:
        """The echo canceller needs two columns: all that is played, and the voice alone."""
        voice, self._voice = self._voice[:frames], self._voice[frames:]
        effects, self._effects = self._effects[:frames], self._effects[frames:]
        both = np.zeros((frames, 2), np.float32)
        gain, self._gain = self._gain, self.gain
        if len(voice):
            both[: len(voice)] = (voice * np.linspace(gain, self._gain, frames)[: len(voice)])[:, None]
        # When she drops her volume for someone, nothing else may fill the room that she has made.
        effects_level = min(EFFECTS_DUCKED, self.gain) if len(voice) else 1.0
        effects_gain = self._effects_duck.toward(effects_level, frames, self.rate)
        music = self._music(frames, is_under=bool(len(voice) or len(effects)))
        if len(effects) or music is not None:
            rest = np.pad(effects, (0, frames - len(effects))) * effects_gain
            both[:, 0] = limited(both[:, 0] + (rest if music is None else rest + music))
        return both

    def _music(self, frames: int, *, is_under: bool) -> Samples | None:
        if not self._music_fade.level:
            if self._wanted is None:
                return None
            if self._wanted is not self._loop:
                self._loop, self._place = self._wanted, 0
        fade = self._music_fade.toward(self._music_volume * (self._wanted is self._loop), frames, self.rate)
        duck = self._music_duck.toward(min(MUSIC_DUCKED if is_under else 1.0, self.gain), frames, self.rate)
        music = self._loop.take(np.arange(self._place, self._place + frames), mode="wrap")
        self._place = (self._place + frames) % len(self._loop)
        return np.asarray(music * MUSIC_LEVEL * fade * duck, np.float32)
