"""The files of the effects and the music."""

import numpy as np
import pytest

from host.dialogue import wording
from host.games import GAMES
from speech.audio import sounds
from speech.audio.samples import KNEE, RATE

EFFECTS = sorted(file.stem for file in sounds.EFFECTS.iterdir())


def test_every_sound_that_the_wording_names_exists():
    named = {entry.sound for game in (None, *GAMES) for entry in wording.lines(game).values()} - {""}
    assert "win" in named
    assert named <= {*EFFECTS}


@pytest.mark.parametrize("name", [*EFFECTS, "heard", "listening"])
def test_an_effect_starts_at_once_ends_without_a_click_and_is_not_too_loud(name):
    sound = np.abs(sounds.effect(name))
    assert 0.05 < sound.max() < KNEE
    assert (sound > sound.max() / 20).argmax() < 0.1 * RATE
    assert sound[-10:].max() < 0.01
    assert len(sound) < 2.5 * RATE
