"""Fits where turns start and end: `python -m training.fit_edges`. See training/README.md."""

import pickle
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import optax

from speech.audio.echo import EchoCanceller
from speech.audio.samples import FRAME
from speech.segmenting import edges
from speech.segmenting.edges import LOOKAHEADS
from speech.segmenting.stretches import FRAME_S
from speech.segmenting.voice_detectors import Silero
from training import networks, sources
from training.scenes import Mixer, Scene

# A voice that comes in over another is the hardest edge, so it is shown most often.
SETTINGS = ["alone", "between turns", "over talk", "over talk", "after a laugh"]
SEED, ECHO_SCENES = 1, 4
MASKED_DB = 3  # An edge under a voice that is this much louder cannot be heard.
STATE, HIDDEN = 64, 64
BATCH, FRAMES, SETTLING, STEPS = 48, 200, 24, 3000


def _labels(scene: Scene, frames: int) -> np.ndarray:
    labels = np.zeros((frames, 2), bool)
    for turn in scene.turns:
        for edge, at in enumerate((turn.at, turn.end)):
            if not any(
                one.at < at < one.end and one.decibels > turn.decibels + MASKED_DB for one in scene.turns
            ):
                labels[max(0, round(at / FRAME_S) - 1) : round(at / FRAME_S) + 2, edge] = True
    return labels


def _frames(scene: Scene) -> Iterator[tuple[np.ndarray, bool]]:
    """Each comes as the ear would have it, with whether the host speaks."""
    echo = None if scene.played is None else EchoCanceller()
    for at in range(0, len(scene.sound) - FRAME, FRAME):
        frame = scene.sound[at : at + FRAME]
        if echo:
            echo.play(scene.played[at : at + FRAME, None].repeat(2, axis=1))
            frame, _ = echo.clean(frame, talking=True) or (0 * frame, None)
        yield frame, bool(echo and echo.host_speaks)


def measured(scene: Scene, detector: Silero) -> tuple[np.ndarray, np.ndarray]:
    detector.reset()
    last, rows = np.zeros(FRAME, "f4"), []
    for frame, host_speaks in _frames(scene):
        rows.append([*edges.measure(np.concatenate([last, frame]), detector.probability(frame)), host_speaks])
        last = frame
    return np.array(rows, "f4"), _labels(scene, len(rows))


def _kept(mixer: Mixer, work: Path) -> list[tuple[np.ndarray, np.ndarray]]:
    file = work / "measures" / f"{mixer.table}-{mixer.seed}.pickle"
    if not file.exists():
        scenes = [*mixer.scenes(SETTINGS), *(mixer.talk_under_the_host() for _ in range(ECHO_SCENES))]
        scenes += [one for one in mixer.scenes(["over the host"]) if one.request][:ECHO_SCENES]
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(pickle.dumps(list(map(partial(measured, detector=Silero()), scenes))))
    return pickle.loads(file.read_bytes())


def stream(scenes: list[tuple[np.ndarray, np.ndarray]]) -> tuple[np.ndarray, np.ndarray]:
    """The scenes run on as one. A frame's labels are those of the moments that are judged at it."""
    rows = []
    for measures, _ in scenes:
        inputs = edges.Inputs()
        rows += [inputs(row, row[-1]) for row in measures]
    labels = np.concatenate([labels for _, labels in scenes])
    return np.array(rows), np.hstack([np.roll(labels, ahead - 1, axis=0) for ahead in LOOKAHEADS])


def logits(weights: dict, inputs: jax.Array) -> jax.Array:
    """This is `EdgeModel.step`, for many frames of many streams."""

    def step(state: jax.Array, given: jax.Array) -> tuple[jax.Array, jax.Array]:
        given, recalled = (jnp.split(one, 3, axis=1) for one in (given, state @ weights["from_state"]))
        kept, used = (jax.nn.sigmoid(given[gate] + recalled[gate]) for gate in range(2))
        state = kept * state + (1 - kept) * jnp.tanh(given[2] + used * recalled[2])
        return state, state

    given = inputs @ weights["from_inputs"] + weights["bias"]
    _, states = jax.lax.scan(step, jnp.zeros((inputs.shape[1], STATE)), given)
    around = jnp.concatenate([jnp.roll(states, ago, axis=0) for ago in (0, *LOOKAHEADS)], axis=2)
    hidden = jax.nn.relu(around @ weights["edges_hidden"] + weights["edges_hidden_bias"])
    return hidden @ weights["edges_output"] + weights["edges_output_bias"]


def fit(inputs: np.ndarray, labels: np.ndarray) -> dict:
    chance = np.random.default_rng(0)
    shapes = {
        "from_inputs": (inputs.shape[1], 3 * STATE),
        "from_state": (STATE, 3 * STATE),
        "edges_hidden": ((1 + len(LOOKAHEADS)) * STATE, HIDDEN),
        "edges_output": (HIDDEN, labels.shape[1]),
    }
    weights = {name: chance.normal(0, shape[0] ** -0.5, shape).astype("f4") for name, shape in shapes.items()}
    weights |= {"bias": np.zeros(3 * STATE, "f4"), "edges_hidden_bias": np.zeros(HIDDEN, "f4")}
    weights["edges_output_bias"] = np.log(labels.mean(axis=0), dtype="f4")
    rate = optax.warmup_cosine_decay_schedule(0, 6e-3, STEPS // 30, STEPS)
    optimizer = optax.chain(optax.clip_by_global_norm(0.2), optax.adamw(rate, weight_decay=0.03))

    def loss(weights: dict, inputs: jax.Array, labels: jax.Array) -> jax.Array:
        return optax.sigmoid_binary_cross_entropy(logits(weights, inputs), labels)[SETTLING:].mean()

    @jax.jit
    def learn(weights: dict, state: optax.OptState, *batch: jax.Array) -> tuple:
        changes, state = optimizer.update(jax.grad(loss)(weights, *batch), state, weights)
        return optax.apply_updates(weights, changes), state

    state = optimizer.init(weights)
    for _ in range(STEPS):
        at = chance.integers(len(inputs) - FRAMES, size=BATCH) + np.arange(FRAMES)[:, None]
        weights, state = learn(weights, state, inputs[at], labels[at].astype("f4"))
    return {name: np.asarray(value) for name, value in weights.items()}


def main() -> None:
    given = sources.from_arguments(__doc__)
    with ProcessPoolExecutor() as pool:
        mixers = given.mixers("decision", SEED)
        scenes = [one for some in pool.map(partial(_kept, work=given.work), mixers) for one in some]
    inputs, labels = stream(scenes)
    print(f"{len(scenes)} scenes, {len(inputs) * FRAME_S / 3600:.0f} hours")
    networks.save(edges.FILE, fit(inputs, labels), {"edges_labels": np.array(["start", "end"])})


if __name__ == "__main__":
    main()
