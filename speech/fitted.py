"""A small fitted network is a file of numbers, which a script in `training/` has written."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float32]


class FittedNetwork:
    """It has one hidden layer. A file may hold several, as `NAME_hidden` and so on, and lists of labels."""

    def __init__(self, file: Path, name: str) -> None:
        with np.load(file) as saved:
            parts = ("hidden", "hidden_bias", "output", "output_bias")
            self._hidden, self._bias, self._output, self._output_bias = (saved[f"{name}_{p}"] for p in parts)
            self.labels: list[str] = saved[f"{name}_labels"].tolist()

    def logits(self, inputs: Numbers, terms: list[int] | None = None) -> Numbers:
        """`terms` numbers further inputs, which are all zero but for these."""
        hidden = inputs @ self._hidden[: inputs.shape[-1]] + self._bias
        if terms:
            hidden += self._hidden[inputs.shape[-1] :][terms].sum(axis=0, dtype=np.float32)
        return np.asarray(np.maximum(hidden, 0) @ self._output + self._output_bias, np.float32)


def probabilities(logits: Numbers) -> Numbers:
    return np.asarray(1 / (1 + np.exp(-logits.clip(-30, 30))), np.float32)
