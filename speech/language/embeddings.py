"""MiniLM turns a sentence into a vector that stands for its meaning. It runs inside a worker."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from speech.models.session import open_session


class SentenceModel:
    def __init__(self, folder: Path) -> None:
        self._session = open_session(folder / "model.onnx", threads=1)
        tokenizer = Tokenizer.from_str((folder / "tokenizer.json").read_text("utf-8"))
        tokenizer.padding = None
        self._tokenizer = tokenizer.compile()

    def embed(self, text: str) -> NDArray[np.float32]:
        """Sentences go one at a time, because in 8 bits a batch changes the numbers of each."""
        ids = np.array([self._tokenizer.encode(text).ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = self._session.run(None, inputs)[0][0].mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean), np.float32)


_load = cache(SentenceModel)


def embed(folder: Path, texts: Sequence[str]) -> NDArray[np.float32]:
    return np.array([_load(folder).embed(text) for text in texts])
