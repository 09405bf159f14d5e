"""Speech over the host's voice is damaged by the echo canceller, so it is tried in several ways."""

import numpy as np
from msgspec.structs import replace

from speech.audio.echo import softened
from speech.audio.samples import FRAME, HEARING_RATE, Samples
from speech.recognition.utterances import BEFORE_S, Utterance

# A word is the last stretch of this many frames after a gap this long, and this much weaker than it.
WORD_FRAMES, GAP_FRAMES, GAP_ENERGY = range(8, 30), 2, 0.003


def restored(utterance: Utterance) -> Utterance:
    """Part of what the canceller took comes back. The other view is the last word, or the cleaned sound."""
    assert utterance.raw is not None
    sound = softened(utterance.sound, utterance.raw)
    start = _last_word_start(utterance.sound)
    before = int(BEFORE_S * HEARING_RATE)
    view = np.pad(sound[start:], (before, 0)) if start > 2 * before else utterance.sound
    return replace(utterance, sound=sound, other_views=(view,))


def _last_word_start(sound: Samples) -> int:
    """An echo can fill the pause between other talk and a move, so that they seem to be one utterance."""
    energy = (sound[: len(sound) // FRAME * FRAME].reshape(-1, FRAME) ** 2).sum(axis=1)
    peak = energy[-WORD_FRAMES.stop :].max()
    end = int(np.flatnonzero(energy >= 10 * GAP_ENERGY * peak)[-1])
    starts = (end - length for length in WORD_FRAMES if length + GAP_FRAMES <= end)
    return FRAME * next(
        (start for start in starts if energy[start - GAP_FRAMES + 1 : start + 1].max() < GAP_ENERGY * peak), 0
    )
