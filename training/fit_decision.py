"""Fits the network that weighs the evidence: `python -m training.fit_decision`. See training/README.md."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from random import Random
from typing import NamedTuple

import numpy as np
from msgspec import json
from sklearn.neural_network import MLPClassifier

from host.dialogue import wording
from host.dialogue.understanding import decider
from host.dialogue.understanding.candidates import Proposer, is_named, typed
from host.dialogue.understanding.evidence import Evidence
from host.dialogue.understanding.kinds import TABLE_TALK, Classifier
from speech import models
from speech.language.embeddings import embed
from speech.recognition.heard import Heard
from training import corpus, networks, sources, tables
from training.readings import readings
from training.requests import Request, as_json, request
from training.scenes import Mixer
from training.scored import Scored
from training.voices import with_a_name

TYPED_REQUESTS, TYPED_LINES, TYPED_NEAR_MISSES = 50, 300, 25  # There are this many for each table.
POCKETSPHINX_EVERY = 3  # It is slow, so it hears only one table in this many.
# The scenes have far more requests among their talk than an evening has, and these weights make up for that.
TALK_WEIGHTS = {"typed": 0.6, "talk alone": 1.5, "alone": 1.0}
TALK_WEIGHT = 3.0
# Half of the talk comes as soon after her question as an answer would. The rest comes at any time.
LONGEST_WAIT_S, THINKING_S = 90, 15
MEMBERS, HIDDEN, PENALTY = 6, 12, 0.5


class Row(NamedTuple):
    table: int
    scene: int
    setting: str
    is_request: bool  # The stretch holds a request, though this candidate may be the wrong one.
    is_right: bool
    evidence: Evidence


@cache
def _classifier(given: sources.Sources) -> Classifier:
    return Classifier(partial(embed, models.find("minilm")), given.work / "kinds.npz")


def _heard_at(
    mixer: Mixer, given: sources.Sources
) -> Iterator[tuple[int, str, Heard, Request | None, float]]:
    """Yields each thing heard, with the request that it holds and how long ago the host spoke."""
    chance, scored = Random(mixer.table), _scored(given)
    engines = [
        "whisper",
        *["pocketsphinx"] * (mixer.table % POCKETSPHINX_EVERY == 0 or tables.is_brief(mixer.table)),
    ]
    scenes = [one for engine in engines for one in readings(mixer, engine, given.work)]
    for number, (scene, reports) in enumerate(scenes):
        if scene.request and scene.request.is_free and scene.request.text in scored:
            continue
        is_prompt = scene.request and not scene.request.is_free
        late = chance.expovariate(1 / THINKING_S) if is_prompt else chance.uniform(0, LONGEST_WAIT_S)
        waited = late * (chance.random() < (0.3 if is_prompt else 0.4) and not tables.is_brief(mixer.table))
        for heard in (heard for report in reports for heard in report.heard):
            own = scene.turns[-1]
            holds = min(own.end, heard.stretch.end) - max(own.at, heard.stretch.start) > 0.1
            yield number, scene.setting, heard, scene.request if holds else None, waited + heard.stretch.start
    if tables.moment_of(mixer.table) in ("confirm", "beat") or not tables.is_brief(mixer.table):
        for number, (text, one) in enumerate(_typed(mixer.table, given, chance), len(scenes)):
            if text not in scored or (one and not one.is_free):
                yield number, "typed", typed(text), one, 0


def _typed(table: int, given: sources.Sources, chance: Random) -> Iterator[tuple[str, Request | None]]:
    app, is_brief = tables.table_at(table).app, tables.is_brief(table)
    names = [person.name for person in app.host.party.people]
    for _ in range(TYPED_REQUESTS):
        one = request(app, "decision", chance, is_brief=is_brief and chance.random() < 0.8)
        yield one.text, one
    for line in chance.sample(_lines(given), TYPED_LINES // (10 if is_brief else 1)):
        yield with_a_name(line, names, chance), None
    misses = [
        *wording.examples(None)[TABLE_TALK],
        *wording.examples(app.host.teller.moment.game_or_next.name)[TABLE_TALK],
    ]
    for text in chance.sample(
        [one for one in misses if corpus.part_of(one) == "decision"], TYPED_NEAR_MISSES
    ):
        blanks = {"answer": "number two", "space": "B4", "card": "beach", "other_card": "wedding"}
        yield text.format(name=names[1], other=names[2], **blanks), None


@cache
def _scored(given: sources.Sources) -> Scored:
    return Scored(given.scored)


@cache
def _lines(given: sources.Sources) -> list[str]:
    return [line for run in corpus.conversations(given.talk, "decision") for line in run]


def rows_of(mixer: Mixer, given: sources.Sources) -> list[Row]:
    context, rows = tables.table_at(mixer.table).host.context(), []
    explicit = {
        as_json(one): json.encode(context.moment.explicit(one.move)) for one in context.listening.offered
    }
    for scene, setting, heard, one, waited in _heard_at(mixer, given):
        proposer = Proposer(heard, context, _classifier(given), context.talk.spoke_at + waited)
        right = {explicit.get(move) for move in one.right} if one else set()
        for candidate in proposer.candidates(named=is_named(heard)):
            meant = [{json.encode(move) for move in moves} for moves in candidate.key]
            rows.append(
                Row(
                    mixer.table,
                    scene,
                    setting,
                    bool(one),
                    all(right & moves for moves in meant),
                    candidate.evidence,
                )
            )
    return rows


def fit(rows: list[Row]) -> dict:
    inputs, labels = np.array([row.evidence.inputs() for row in rows], "f4"), [row.is_right for row in rows]
    weights = np.array([1 if row.is_request else TALK_WEIGHTS.get(row.setting, TALK_WEIGHT) for row in rows])
    # A stretch is looked at several times, and typed words only once.
    weights *= [1 if row.setting == "typed" else 0.6 for row in rows]
    middle, members = inputs.mean(axis=0), []
    for seed in range(MEMBERS):
        network = MLPClassifier(
            (HIDDEN,),
            alpha=PENALTY / 20,
            batch_size=1024,
            learning_rate_init=5e-3,
            max_iter=60,
            random_state=seed,
        )
        members.append(network.fit(inputs - middle, labels, sample_weight=weights))
        network.intercepts_[0] -= middle @ network.coefs_[0]
    return networks.merged(members, ["right"], "decision")


def main() -> None:
    given = sources.from_arguments(__doc__)
    with ProcessPoolExecutor() as pool:
        rows = [
            row for rows in pool.map(partial(rows_of, given=given), given.mixers("decision")) for row in rows
        ]
    print(f"{len(rows)} candidates, of which {sum(row.is_right for row in rows)} are right")
    networks.save(decider.FILE, fit(rows))


if __name__ == "__main__":
    main()
