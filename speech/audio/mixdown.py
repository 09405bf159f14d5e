"""Runs the mixer with no device, as fast as it can go."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from speech.audio import sounds
from speech.audio.mixer import Mixer
from speech.audio.samples import RATE, Samples

BLOCK = RATE // 50  # The mixer decides what ducks once in a block, so these are as short as the speaker's.


class Passage(NamedTuple):
    voice: Samples | None
    pause_s: float = 0.0
    effect: str = ""
    tune: str | None = None


def mix_down(passages: Iterable[Passage]) -> Iterator[Samples]:
    """Yields the mixer's blocks at RATE, until the last effect has rung out and the music has faded."""
    mixer = Mixer(RATE)
    for voice, pause_s, effect, tune in passages:
        mixer.set_music(sounds.music(tune, RATE) if tune else None)
        if effect:
            mixer.add_effect(sounds.effect(effect))
        if voice is not None:
            mixer.say(voice)
        for left in range(mixer.voice_left + int(pause_s * RATE), 0, -BLOCK):
            yield mixer.mix(min(left, BLOCK))
    mixer.set_music(None)
    while not mixer.is_silent:
        yield mixer.mix(BLOCK)
