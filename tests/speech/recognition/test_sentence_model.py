import numpy as np

from speech.recognition.sentence_model import _solve


def test_solving_by_blocks_agrees_with_numpy():
    chance = np.random.default_rng(1)
    points = chance.normal(size=(1234, 40))
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    matrix = np.exp(2 * (points @ points.T - 1)) + 0.1 * np.eye(len(points))
    values = chance.random((len(points), 7))
    found = _solve(matrix.astype(np.float32), values.astype(np.float32))
    assert np.allclose(found, np.linalg.solve(matrix, values), atol=0.002)
