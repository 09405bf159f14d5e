"""Fits where turns start and end: `python -m training.fit_edges`. See training/README.md."""

from concurrent.futures import ProcessPoolExecutor

import numpy as np
from sklearn.neural_network import MLPClassifier

from speech.audio.samples import FRAME
from speech.segmenting import edges
from speech.segmenting.edges import FUTURE, LOOKAHEADS, PAST
from speech.segmenting.stretches import FRAME_S
from speech.segmenting.voice_detectors import Silero
from training import networks, sources
from training.scenes import Mixer, Scene

MASKED_DB = 3  # An edge under a voice that is this much louder cannot be heard.
KEPT_SHARE = 0.25  # Most frames are far from any edge, so only this share of them is kept.


def _labels(scene: Scene, frames: int) -> np.ndarray:
    labels = np.zeros((frames, 2), bool)
    for turn in scene.turns:
        for edge, at in enumerate((turn.at, turn.end)):
            if not any(
                one.at < at < one.end and one.decibels > turn.decibels + MASKED_DB for one in scene.turns
            ):
                labels[max(0, round(at / FRAME_S) - 1) : round(at / FRAME_S) + 2, edge] = True
    return labels


def _rows(mixer: Mixer) -> tuple[np.ndarray, ...]:
    detector, chance, rows = Silero(), np.random.default_rng(0), []
    for scene in mixer.scenes():
        if scene.played is not None:
            continue
        detector.reset()
        pairs = np.lib.stride_tricks.sliding_window_view(np.pad(scene.sound, (FRAME, 0)), 2 * FRAME)[::FRAME]
        measures = np.array([edges.measure(pair, detector.probability(pair[FRAME:])) for pair in pairs])
        padded = np.pad(measures, ((PAST, FUTURE), (0, 0)), "edge")
        windows = np.lib.stride_tricks.sliding_window_view(padded, PAST + FUTURE, 0)[:-1].swapaxes(1, 2)
        labels = _labels(scene, len(measures))
        for ahead in LOOKAHEADS:
            kept = labels.any(axis=1) | (chance.random(len(labels)) < KEPT_SHARE)
            rows.append((edges.inputs(windows[kept], np.full(kept.sum(), ahead)), labels[kept]))
    return tuple(map(np.concatenate, zip(*rows, strict=True)))


def main() -> None:
    given = sources.from_arguments(__doc__)
    with ProcessPoolExecutor() as pool:
        mixers = [mixer for seed in (1, 2) for mixer in given.mixers("decision", seed)]
        inputs, labels = map(np.concatenate, zip(*pool.map(_rows, mixers), strict=True))
    network = MLPClassifier((128,), alpha=0.02, batch_size=512, learning_rate_init=2e-3, random_state=0)
    for rate in (*[2e-3] * 10, *[5e-4] * 4, 1e-4):
        if hasattr(network, "_optimizer"):
            network._optimizer.learning_rate_init = rate
        network.partial_fit(inputs, labels, classes=[0, 1])
    network.intercepts_[1] += np.log(KEPT_SHARE)
    print(f"{len(inputs)} moments, log loss {network.loss_:.3f}")
    networks.save(edges.FILE, networks.merged([network], ["start", "end"], "edges"))


if __name__ == "__main__":
    main()
