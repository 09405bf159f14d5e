"""Inside a worker, a sentence is compared with example sentences, by its meaning and by its words.

MiniLM gives the meaning. Kernel ridge regression then turns the likeness to every example into one score for
each kind, which tells near kinds apart better than the nearest example does.
"""

import json
import math
from array import array
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from uuid import uuid4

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


def _terms(text: str) -> set[str]:
    words = text.split()
    return {*words, *map(" ".join, pairwise(["<", *words, ">"]))}


class _WordIndex:
    """It compares a text's words and pairs of words with each example's. Rare ones count more."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._size = len(texts)
        rows = defaultdict(list)
        for row, text in enumerate(texts):
            for term in _terms(text):
                rows[term].append(row)
        self._rows = {term: array("H", found) for term, found in rows.items()}
        self._lengths = np.array([self._length(text) for text in texts], np.float32)

    def _weight(self, term: str) -> float:
        return math.log(self._size / (1 + len(self._rows.get(term, ()))))

    def _length(self, text: str) -> float:
        return math.hypot(*map(self._weight, _terms(text)))

    def likeness(self, text: str) -> Vector:
        shared = np.zeros(self._size, np.float32)
        for term in _terms(text) & self._rows.keys():
            shared[np.asarray(self._rows[term])] += self._weight(term) ** 2
        return np.asarray(shared / (self._lengths * self._length(text)), np.float32)


def _texts(examples: Examples) -> list[str]:
    return sorted({text for kinds in examples.values() for texts in kinds.values() for text in texts})


def _kernel(meaning: Vector, words: Vector) -> Vector:
    return np.asarray(np.exp(SHARPNESS * ((1 - WORDS_SHARE) * meaning + WORDS_SHARE * words - 1)), np.float32)


def learn(folder: Path, examples: Examples, file: Path) -> None:
    """Writes what `scores` loads. It takes seconds and much memory, so it has a worker of its own."""
    model, texts = SentenceModel(folder), _texts(examples)
    vectors, index = np.array([model.embed(text) for text in texts]), _WordIndex(texts)
    row_of, weights = {text: row for row, text in enumerate(texts)}, {}
    for name, kinds in examples.items():
        rows = sorted({row_of[text] for own in kinds.values() for text in own})
        targets = np.zeros((len(texts), len(kinds)), np.float32)
        for column, own in enumerate(kinds.values()):
            targets[[row_of[text] for text in own], column] = 1
        kernel = np.array([_kernel(vectors @ vectors[row], index.likeness(texts[row]))[rows] for row in rows])
        kernel[np.diag_indices(len(rows))] += RIDGE
        targets[rows] = np.linalg.solve(kernel, targets[rows])
        weights[f"weights_{name}"] = targets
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
