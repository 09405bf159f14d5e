"""Fits the network that weighs the evidence: `python -m training.fit_decision`. See training/README.md."""

from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from random import Random
from typing import NamedTuple

import numpy as np
from msgspec import json
from msgspec.structs import replace
from sklearn.neural_network import MLPClassifier

from host.dialogue import wording
from host.dialogue.understanding import decider
from host.dialogue.understanding.candidates import candidates_of
from host.dialogue.understanding.evidence import Evidence
from host.dialogue.understanding.kinds import TABLE_TALK, Classifier
from host.dialogue.understanding.proposals import Proposer, is_named, typed
from speech import models
from speech.language.embeddings import embed
from speech.language.pronounce import sound_similarity
from speech.recognition.heard import Heard
from training import corpus, networks, sources, tables
from training.readings import readings
from training.requests import Request, as_json, request
from training.scenes import Mixer
from training.scored import Scored
from training.voices import with_a_name

TYPED_REQUESTS, TYPED_LINES, TYPED_NEAR_MISSES, FRAGMENTS = (
    50,
    300,
    25,
    40,
)  # There are this many for each table.
POCKETSPHINX_TABLES = (1, 3, 5, 9, 101, 102)  # It is too slow to hear them all.
# The weights give the mix of an evening. While people talk, little is for her, and least of all what neither
# has her name nor answers her. In a quiet room far more is.
TALK_WEIGHTS = {"typed": 0.6, "talk alone": 0.8, "alone": 1.5, "as if alone": 0.35, "as if in talk": 1.5}
TALK_WEIGHT, UNASKED_IN_TALK_WEIGHT, ONE_WORD_WEIGHT = 3.0, 0.4, 3.0
# Half of the talk comes as soon after her question as an answer would. The rest comes at any time.
LONGEST_WAIT_S, THINKING_S = 90, 15
LEAST_SIMILARITY = 0.45
MEMBERS, HIDDEN, PENALTY = 5, 20, 0.08
PHRASE_FIELDS = ("phrase_words", "filler_words", "sound_similarity")
HEARD_FIELDS = (
    *("searched", "log_probability", "shortfall", "margin"),
    *("transcript_log_probability", "ends_a_sentence", "name_similarity"),
)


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
    engines = ["whisper", *["pocketsphinx"] * (mixer.table in POCKETSPHINX_TABLES)]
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
        for number, (text, one, setting) in enumerate(_typed(mixer.table, given, chance), len(scenes)):
            if text not in scored or setting == "fragment" or (one and not one.is_free):
                yield number, setting, typed(text), one, 0


def _typed(table: int, given: sources.Sources, chance: Random) -> Iterator[tuple[str, Request | None, str]]:
    app, is_brief = tables.table_at(table).app, tables.is_brief(table)
    names = [person.name for person in app.host.party.people]
    for _ in range(TYPED_REQUESTS):
        one = request(app, "decision", chance, is_brief=is_brief and chance.random() < 0.8)
        yield one.text, one, "typed"
    for line in chance.sample(_lines(given), TYPED_LINES // (10 if is_brief else 1)):
        yield with_a_name(line, names, chance), None, "typed"
    for line in chance.sample(_lines(given), FRAGMENTS):
        yield (
            chance.choice([*names, *(line.split()[at] for at in (0, -1) for _ in range(4))]),
            None,
            "fragment",
        )
    misses = [
        *wording.examples(None)[TABLE_TALK],
        *wording.examples(app.host.teller.moment.game_or_next.name)[TABLE_TALK],
    ]
    for text in chance.sample(
        [one for one in misses if corpus.part_of(one) == "decision"], TYPED_NEAR_MISSES
    ):
        blanks = {"answer": "number two", "space": "B4", "card": "beach", "other_card": "wedding"}
        yield text.format(name=names[1], other=names[2], **blanks), None, "typed"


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
        for candidate in candidates_of(proposer, named=is_named(heard)):
            meant, evidence = (
                [{json.encode(move) for move in moves} for moves in candidate.key],
                candidate.evidence,
            )
            # A search that hits on the right move in quite other words was lucky, and earns no trust.
            is_right = all(right & moves for moves in meant) and (
                evidence.understood or sound_similarity(one.text, candidate.words) > LEAST_SIMILARITY
            )
            # A bare "yes", number or name in a quiet room answers her, whoever it was meant for (T4).
            is_an_answer = evidence.written and evidence.answers_her and evidence.words == 1
            if one or not (is_an_answer and setting in ("typed", "talk alone")):
                rows.append(Row(mixer.table, scene, setting, bool(one), is_right, evidence))
    return rows


def as_if_heard(rows: list[Row]) -> Iterator[Row]:
    """Far more lines can be typed than spoken, so each is also given the sound of something that was heard.

    Talk that was heard among other talk is also put in a quiet room, for the same reason.
    """
    chance, stretches, sounds = Random(0), defaultdict(list), defaultdict(list)

    def kind(one: Evidence) -> tuple[bool, ...]:
        return one.written, one.is_play, not one.written and one.mentions_used > 0

    def placed(row: Row, setting: str, speech_s: float, **sound: object) -> Row:
        among = stretches[setting, row.is_request, row.setting != "fragment"]
        place = Random(f"{row.table} {row.scene} {setting}").choice(among)
        where = {"stretch": replace(place.stretch, speech_s=speech_s), "since_host_s": place.since_host_s}
        return row._replace(setting=setting, evidence=row.evidence._replace(**sound, **where))

    def is_whole(one: Evidence) -> bool:
        return min(one.stretch.opens, one.stretch.closes) > 0.35

    heard = [row for row in rows if row.evidence.stretch.end and row.evidence.transcribed]
    for row in (row for row in heard if row.is_request == row.is_right):
        one, setting = row.evidence, "as if alone" if "alone" in row.setting else "as if in talk"
        if (
            row.is_request
            or is_whole(one)
            or min(one.stretch.silence_before, one.stretch.silence_after) < 0.2
        ):
            stretches[setting, row.is_request, is_whole(one) or row.is_request].append(one)
        if row.is_right and one.understood:
            sounds[kind(one)].append(one)
    for row in heard:
        one = row.evidence
        if (
            not row.is_request
            and one.stretch.is_settled
            and is_whole(one)
            and not (one.written and one.words == 1)
        ):
            yield placed(row, "as if alone", one.stretch.speech_s)._replace(setting="talk alone")
    for row in (row for row in rows if not row.evidence.stretch.end):
        for setting in ("as if in talk", "as if alone")[: 2 if row.setting == "typed" else 1]:
            sound = chance.choice(sounds[kind(row.evidence)])
            speech_s = (sound.stretch.speech_s + 0.1) * (row.evidence.words + 1.4) / (sound.words + 1.4) - 0.1
            fields = HEARD_FIELDS if row.evidence.written else (*HEARD_FIELDS, *PHRASE_FIELDS)
            yield placed(row, setting, speech_s, **{field: getattr(sound, field) for field in fields})


def _is_a_reply(row: Row) -> bool:
    """In a quiet room, "yes, that's right" answers her question whoever it was meant for (T4)."""
    one, is_quiet = row.evidence, row.setting == "typed" or "alone" in row.setting
    return is_quiet and not row.is_request and one.is_reply and one.answers_her and one.written


def for_fitting(rows: list[Row]) -> list[Row]:
    """Words that are plainly talk and fit no phrase would teach nothing, and are most of the rows."""
    every = [row for row in (*rows, *as_if_heard(rows)) if row.setting != "fragment" and not _is_a_reply(row)]
    return [row for row in every if row.evidence.phrase_words or row.is_request or row.evidence.talk < 0.999]


def weight(row: Row) -> float:
    one = row.evidence
    if not row.is_request:
        found = TALK_WEIGHTS.get(row.setting, TALK_WEIGHT)
    elif tables.is_brief(row.table) and row.setting in ("alone", "typed", "as if alone"):
        found = ONE_WORD_WEIGHT
    else:
        is_expected = one.named or one.answers_her or row.setting in ("typed", "alone", "as if alone")
        found = (1 if is_expected else UNASKED_IN_TALK_WEIGHT) * (
            0.3 if row.setting == "as if in talk" else 1
        )
    # A stretch is looked at several times, and typed words only once.
    return found * (1 if row.setting == "typed" or row.setting.startswith("as if") else 0.6)


def fit(rows: list[Row]) -> dict:
    inputs, labels = np.array([row.evidence.inputs() for row in rows], "f4"), [row.is_right for row in rows]
    weights = np.array(list(map(weight, rows)))
    middle, members = inputs.mean(axis=0), []
    for seed in range(MEMBERS):
        network = MLPClassifier(
            (HIDDEN,),
            alpha=PENALTY,
            batch_size=1024,
            learning_rate_init=5e-3,
            max_iter=40,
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
    networks.save(decider.FILE, fit(for_fitting(rows)))


if __name__ == "__main__":
    main()
