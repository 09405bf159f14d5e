"""The mixer, with steady sounds whose level can be read off its output."""

import numpy as np
import pytest

from speech.audio import sounds
from speech.audio.mixdown import Passage, mix_down
from speech.audio.mixer import Mixer
from speech.audio.samples import RATE
from speech.audio.turn_taking import DUCKED

SECOND = 1000


def steady(level, seconds=1):
    return np.full(seconds * SECOND, level, np.float32)


def run(mixer, seconds):
    """Returns what is not her voice, and then her voice."""
    both = np.concatenate([mixer.mix(20) for _ in range(round(seconds * 50))])
    return both[:, 0] - both[:, 1], both[:, 1]


@pytest.fixture
def mixer():
    """Its music is at its full level."""
    mixer = Mixer(SECOND)
    mixer.set_music(steady(1))
    run(mixer, 2)
    return mixer


def test_music_and_effects_never_count_as_her_voice(mixer):
    mixer.add_effect(steady(0.3))
    rest, voice = run(mixer, 2)
    assert rest.min() > 0
    assert not voice.any()


def test_music_ducks_under_her_voice_and_does_not_swell_between_two_lines(mixer):
    full = run(mixer, 0.1)[0][-1]
    mixer.say(steady(0.5))
    under, voice = run(mixer, 1)
    assert (voice == 0.5).all()
    assert 0 < under[100:].max() < full / 2
    assert run(mixer, 0.3)[0].max() < 0.6 * full
    assert run(mixer, 3)[0][-1] == pytest.approx(full)


def test_an_effect_is_at_its_full_level_alone_and_ducks_under_her_voice():
    mixer = Mixer(SECOND)
    mixer.add_effect(steady(0.3, 2))
    assert run(mixer, 1)[0] == pytest.approx(0.3)
    mixer.say(steady(0.5))
    assert 0 < run(mixer, 1)[0][50:].max() < 0.15


def test_music_drops_with_her_when_someone_speaks_up(mixer):
    full = run(mixer, 0.1)[0][-1]
    mixer.gain = DUCKED
    assert run(mixer, 0.2)[0][-1] == pytest.approx(full * DUCKED)


def test_music_fades_out_and_goes_on_later_from_where_it_stopped():
    mixer, loop = Mixer(SECOND), np.linspace(0.5, 1, 20 * SECOND, dtype=np.float32)
    mixer.set_music(loop)
    before = run(mixer, 10)[0]
    mixer.set_music(None)
    fade = run(mixer, 0.5)[0]
    assert mixer.is_silent
    mixer.set_music(loop)
    after = run(mixer, 2)[0]
    assert after[-1] > before[-1]
    assert np.abs(np.diff(np.concatenate([[0], before, fade, after]))).max() < before[-1] / 100


def test_one_tune_fades_out_before_the_next_fades_in(mixer):
    mixer.set_music(steady(-1))
    sound = run(mixer, 3)[0]
    assert sound[-1] == pytest.approx(-sound[0], rel=0.01)
    assert np.abs(np.diff(sound)).max() < sound[0] / 100


def test_everything_at_once_is_bent_and_not_clipped(mixer):
    mixer.say(steady(0.85))
    mixer.add_effect(steady(0.3))
    assert 0.85 < sum(run(mixer, 1)).max() <= 1


def test_a_mixdown_keeps_each_pause_and_lets_its_last_effect_ring_out():
    voice = np.full(RATE, 0.5, np.float32)
    both = np.concatenate(list(mix_down([Passage(voice, 1), Passage(None, 0.1, "win")])))
    win = sounds.effect("win")
    assert np.array_equal(both[: 2 * RATE, 0], np.pad(voice, (0, RATE)))
    assert both[2 * RATE :, 0][: len(win)] == pytest.approx(win)
