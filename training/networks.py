"""Writes fitted networks in the form that `speech.fitted` reads."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.neural_network import MLPClassifier


def merged(members: Sequence[MLPClassifier], labels: Sequence[str], name: str, dtype: str = "f4") -> dict:
    """The mean of several networks' logits is one wider network."""
    return {
        f"{name}_hidden": np.hstack([one.coefs_[0] for one in members]).astype(dtype),
        f"{name}_hidden_bias": np.hstack([one.intercepts_[0] for one in members]).astype("f4"),
        f"{name}_output": np.vstack([one.coefs_[1] for one in members]).astype("f4") / len(members),
        f"{name}_output_bias": np.mean([one.intercepts_[1] for one in members], axis=0).astype("f4"),
        f"{name}_labels": np.array(labels),
    }


def save(file: Path, *networks: dict) -> None:
    np.savez_compressed(file, **{key: value for network in networks for key, value in network.items()})
    print(f"Wrote {file.name}: {file.stat().st_size // 1000} kB")
