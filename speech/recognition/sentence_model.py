"""Inside a worker, a sentence is compared with example sentences, by its meaning and by its words.

MiniLM gives the meaning. Kernel ridge regression then turns the likeness to every example into one score for
each kind, which tells near kinds apart better than the nearest example does.
"""

import json
import math
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from uuid import uuid4
from zlib import crc32

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

Examples = Mapping[str, Mapping[str, Sequence[str]]]  # These are by set, and then by kind.
Vector = NDArray[np.float32]

# An embedding blurs small words such as "not" and "who", so shared words make up this part of the likeness.
WORDS_SHARE = 0.1
# With a higher sharpness only very near examples count, and with a higher ridge no one example counts much.
SHARPNESS, RIDGE = 2.0, 0.1
_BLOCK = 500


class SentenceModel:
    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_cpu_mem_arena = False
        self._session = onnxruntime.InferenceSession(
            str(folder / "model.onnx"), options, providers=["CPUExecutionProvider"]
        )
        tokenizer = Tokenizer.from_str((folder / "tokenizer.json").read_text("utf-8"))
        tokenizer.padding = None
        self._tokenizer = tokenizer.compile()

    def embed(self, text: str) -> Vector:
        """Sentences go one at a time, because in 8 bits a batch changes the numbers of each."""
        ids = np.array([self._tokenizer.encode(text).ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = self._session.run(None, inputs)[0][0].mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean), np.float32)


def _terms(text: str) -> set[int]:
    """Words and pairs of words go by their checksums, which take a tenth of the memory."""
    words = text.split()
    return {crc32(term.encode()) for term in (*words, *map(" ".join, pairwise(["<", *words, ">"])))}


class _WordIndex:
    """It compares a text's words and pairs of words with each example's. Rare ones count more."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._size = len(texts)
        found = ((term, row) for row, text in enumerate(texts) for term in _terms(text))
        pairs = np.fromiter(found, (np.int64, 2))
        self._terms, self._rows = pairs[np.argsort(pairs[:, 0])].T.copy()
        _, which, counts = np.unique(self._terms, return_inverse=True, return_counts=True)
        self._lengths = np.sqrt(np.bincount(self._rows, np.log(self._size / (1 + counts[which])) ** 2))

    def likeness(self, text: str) -> Vector:
        shared, length = np.zeros(self._size, np.float32), 0.0
        for term in _terms(text):
            rows = self._rows[slice(*self._terms.searchsorted([term, term + 1]))]
            weight = math.log(self._size / (1 + len(rows))) ** 2
            shared[rows] += weight
            length += weight
        return np.asarray(shared / (self._lengths * math.sqrt(length)), np.float32)


def _texts(examples: Examples) -> list[str]:
    return sorted({text for kinds in examples.values() for texts in kinds.values() for text in texts})


def _kernel(meaning: Vector, words: Vector) -> Vector:
    return np.asarray(np.exp(SHARPNESS * ((1 - WORDS_SHARE) * meaning + WORDS_SHARE * words - 1)), np.float32)


def _solve(matrix: Vector, values: Vector) -> Vector:
    """It eliminates by blocks, in place. NumPy's own solver would take five times the matrix's memory."""
    blocks = [slice(start, start + _BLOCK) for start in range(0, len(matrix), _BLOCK)]
    for at, block in enumerate(blocks):
        inverse, rest = np.linalg.inv(matrix[block, block]), matrix[block, block.stop :]
        rest[:], values[block] = inverse @ rest, inverse @ values[block]
        for lower in blocks[at + 1 :]:
            matrix[lower, block.stop :] -= matrix[lower, block] @ rest
            values[lower] -= matrix[lower, block] @ values[block]
    for block in reversed(blocks):
        values[block] -= matrix[block, block.stop :] @ values[block.stop :]
    return values


def learn(folder: Path, examples: Examples, file: Path) -> None:
    """Writes what `scores` loads. It takes much time and memory, so it has a worker of its own."""
    model, texts = SentenceModel(folder), _texts(examples)
    vectors, index = np.array([model.embed(text) for text in texts]), _WordIndex(texts)
    row_of, weights = {text: row for row, text in enumerate(texts)}, {}
    for name, kinds in examples.items():
        rows = sorted({row_of[text] for own in kinds.values() for text in own})
        targets = np.zeros((len(texts), len(kinds)), np.float32)
        for column, own in enumerate(kinds.values()):
            targets[[row_of[text] for text in own], column] = 1
        kernel = np.empty((len(rows), len(rows)), np.float32)
        for start in range(0, len(rows), _BLOCK):
            some = rows[start : start + _BLOCK]
            words = np.array([index.likeness(texts[row]) for row in some])
            kernel[start : start + _BLOCK] = _kernel(vectors[some] @ vectors.T, words)[:, rows]
        kernel[np.diag_indices(len(rows))] += RIDGE
        targets[rows] = _solve(kernel, targets[rows])
        weights[f"weights_{name}"] = targets
        del kernel  # Otherwise two are held at once.
    draft = file.with_name(f"{uuid4().hex}.npz")
    labels = json.dumps([texts, {name: list(kinds) for name, kinds in examples.items()}]).encode()
    np.savez(draft, allow_pickle=False, labels=np.frombuffer(labels, np.uint8), vectors=vectors, **weights)
    draft.replace(file)


_load_model = cache(SentenceModel)


@cache
def _load_learned(file: Path) -> tuple[dict[str, Vector], _WordIndex, dict[str, list[str]]]:
    with np.load(file) as learned:
        texts, kinds = json.loads(learned["labels"].tobytes())
        return dict(learned), _WordIndex(texts), kinds


def scores(folder: Path, file: Path, name: str, text: str) -> dict[str, float]:
    learned, index, kinds = _load_learned(file)
    near = _kernel(learned["vectors"] @ _load_model(folder).embed(text), index.likeness(text))
    return dict(zip(kinds[name], (near @ learned[f"weights_{name}"]).tolist(), strict=True))


def likeness(folder: Path, text: str, others: Sequence[str]) -> list[float]:
    vector, *rest = map(_load_model(folder).embed, [text, *others])
    return [float(vector @ other) for other in rest]
