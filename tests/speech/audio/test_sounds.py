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


@pytest.mark.parametrize("tune", ["lobby", "writing", "finale"])
def test_a_loop_has_no_click_or_gap_at_its_seam(tune):
    loop = sounds.music(tune, 48_000)
    around = np.concatenate([loop[-4800:], loop[:4800]])
    assert abs(loop[0] - loop[-1]) < 0.01
    assert np.abs(around).reshape(-1, 480).max(axis=1).min() > 0
    assert loop.std() == pytest.approx(0.1, rel=0.1)
