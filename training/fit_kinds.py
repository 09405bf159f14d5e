"""Fits the sentence classifier: `python -m training.fit_kinds`. See training/README.md."""

import pickle
import re
from collections.abc import Collection
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
from scipy import sparse
from sklearn.neural_network import MLPClassifier

from host.dialogue import wording
from host.dialogue.understanding import kinds
from host.dialogue.understanding.examples import examples
from host.dialogue.understanding.kinds import EMBEDDING_SCALE, TABLE_TALK, TERMS, terms
from host.dialogue.understanding.sentence import bare
from speech import models
from speech.language.embeddings import embed
from training import corpus, networks, sources
from training.scored import Scored

LONGEST_LINE, MOST_LINES = 24, 90_000
EPOCHS, LINES_AN_EPOCH, HIDDEN = 16, 24_000, 192
# In each pass this share of the words is hidden, as a transcript loses some, and of the embeddings.
WORD_DROPOUT, EMBEDDING_DROPOUT, EMBEDDING_NOISE = 0.35, 0.1, 0.25
Row = tuple[str, str]  # This is a sentence and its kind.


def as_at_the_table(line: str, chance: Random) -> str:
    """Real talk gets the stand-ins for names and cards, or these would give every request away."""
    stand_ins = wording.phrases(None).stand_ins
    name, card = stand_ins["name"][0], stand_ins["card"][0]
    if chance.random() < 0.5:
        line = re.sub(r"(?<=[a-z,] )[A-Z][a-z]{2,}", name, line, count=1)
    if chance.random() < 0.1:
        line = re.sub(r"(?<=\bthe )\w+", card, line, count=1)
    return chance.choice([f"{name} {line}", f"{line} {name}", *[line] * 40])


def talk_lines(talk: Path, parts: Collection[corpus.Part], scored: Scored) -> list[str]:
    lines = [line for part in parts for run in corpus.conversations(talk, part) for line in run]
    kept = [line for line in lines if line not in scored and len(line.split()) <= LONGEST_LINE]
    print(f"Dropped {sum(line in scored for line in lines)} lines of talk that stand in a scored set.")
    return sorted({bare(as_at_the_table(line, Random(line)), wording.phrases(None)) for line in kept} - {""})


def example_rows(parts: Collection[corpus.Part], scored: Scored) -> list[Row]:
    every = [(written, text, kind) for kind, pairs in examples().items() for written, text in pairs]
    print(
        f"Dropped {sum(one[0] in scored for one in every)} examples and phrases that stand in a scored set."
    )
    kept = [
        (text, kind)
        for written, text, kind in every
        if written not in scored and corpus.part_of(written) in parts
    ]
    return [(bare(text, wording.phrases(None)), kind) for text, kind in kept]


def embeddings(texts: list[str], work: Path) -> np.ndarray:
    file = work / "embeddings.pickle"
    known = pickle.loads(file.read_bytes()) if file.exists() else {}
    if new := sorted(set(texts) - known.keys()):
        with ProcessPoolExecutor() as pool:
            batches = [new[at : at + 500] for at in range(0, len(new), 500)]
            vectors = np.concatenate(list(pool.map(partial(embed, models.find("minilm")), batches)))
        file.write_bytes(pickle.dumps(known := known | dict(zip(new, vectors.astype("f2"), strict=True))))
    return np.array([known[text] for text in texts], np.float32) * EMBEDDING_SCALE


def term_matrix(texts: list[str]) -> sparse.csr_array:
    found = [terms(text) for text in texts]
    starts, columns = np.cumsum([0, *map(len, found)]), np.concatenate(found)
    return sparse.csr_array((np.ones(len(columns), "f4"), columns, starts), (len(texts), TERMS))


def fit(rows: list[Row], lines: list[str], work: Path) -> dict:
    """Each pass has every example, and other lines of talk. Those that fooled it last time come again."""
    chance = np.random.default_rng(0)
    lines = sorted(set(lines) - {text for text, _ in rows}, key=lambda line: Random(line).random())[
        :MOST_LINES
    ]
    texts = [text for text, _ in rows] + lines
    labels = np.array([kind for _, kind in rows] + [TABLE_TALK] * len(lines))
    vectors, words, hard = embeddings(texts, work), term_matrix(texts), np.zeros(0, int)
    network = MLPClassifier((HIDDEN,), alpha=0.01, batch_size=512, learning_rate_init=3e-3, random_state=0)
    for epoch in range(EPOCHS):
        talk = np.union1d(
            hard, len(rows) + chance.choice(len(lines), LINES_AN_EPOCH - len(hard), replace=False)
        )
        chosen = np.concatenate([np.arange(len(rows)), talk])
        dense = vectors[chosen] + EMBEDDING_NOISE * chance.standard_normal(
            (len(chosen), kinds.EMBEDDING), "f4"
        )
        dense *= chance.random((len(chosen), 1)) > EMBEDDING_DROPOUT
        some = words[chosen]
        some.data *= (chance.random(some.nnz) > WORD_DROPOUT) / np.float32(1 - WORD_DROPOUT)
        if epoch:
            network._optimizer.learning_rate_init = 3e-3 * min(1, 2 * (1 - epoch / EPOCHS))
        network.partial_fit(sparse.hstack([dense, some], "csr"), labels[chosen], classes=np.unique(labels))
        is_talk = network.predict_proba(sparse.hstack([vectors[talk], words[talk]], "csr"))
        hard = talk[np.argsort(is_talk[:, list(network.classes_).index(TABLE_TALK)])[: LINES_AN_EPOCH // 12]]
    # Rounding costs no accuracy, and makes the file a third of the size.
    network.coefs_[0] = np.round(network.coefs_[0] * 128) / 128
    return networks.merged([network], network.classes_, "kinds", "f2")


def main() -> None:
    given = sources.from_arguments(__doc__)
    scored = Scored(given.scored)
    for parts, file in ((["sentences"], given.work / "kinds.npz"), (["sentences", "decision"], kinds.FILE)):
        # The last part of the examples is learned too, since the held-out requests are another set.
        rows = example_rows([*parts, "test"], scored)
        networks.save(file, fit(rows, talk_lines(given.talk, parts, scored), given.work))


if __name__ == "__main__":
    main()
