"""Proposes what a sentence means: the classifier gives the kind of intent, and the words give its slots."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from host.dialogue import commands, wording
from host.dialogue.understanding import sentence as sentences
from host.dialogue.understanding.context import Context
from host.dialogue.understanding.examples import examples, vocabulary
from host.dialogue.understanding.intents import (
    WHICH,
    YES,
    answering,
    kinds_of,
    other_games_topics,
    phrases_of,
)
from host.dialogue.understanding.kinds import TABLE_TALK, Classifier
from host.dialogue.understanding.sentence import Sentence, has
from host.dialogue.understanding.templates import all_variants, slots_in
from host.dialogue.wording.schema import IntentPhrases, Phrases
from host.games.game import Deed, Intent
from host.party import moves
from host.party.state import Moment
from speech.language.words import WORD, words

ADD_PERSON = "add_person"
KINDS_TRIED, KINDS_PROPOSED = 6, 2
OTHER_GAME_PRIOR = 0.05  # People ask this much less often about a game that they are not playing.
NEGATED_SHARE = 0.06  # A kind with fewer negated examples than this is refused by a "not", and not asked for.


class Interpretation(NamedTuple):
    """`kinds` has each kind's probability, supposing that the sentence is a request."""

    sentence: Sentence
    kinds: Mapping[str, float]
    talk: float
    meant: Mapping[frozenset[Deed], tuple[float, tuple[Intent, ...]]]  # The words fill these kinds' slots.


def interpret(transcript: str, context: Context, classifier: Classifier) -> Interpretation:
    moment, now = context.moment, context.listening
    book = wording.phrases(moment.game_name)
    sentence = sentences.read(transcript, book, now.mentions, moment.readings, classifier.similarity)
    ways = [(sentence, now.by_kind, sentence.text)]
    if sentence.amends:
        rest = sentence._replace(negated=bool(has(sentence.without_correction, book.negations)))
        ways.append((rest, now.by_kind, sentence.without_correction))
    if any(mention.form == "card" for mention in sentence.mentions):  # The rules name some cards themselves.
        ways.append((sentence, now.by_kind, sentences.bare(transcript, book)))
    # A newcomer may share a part of their name with a player, as "Uncle Tom" does with Tom.
    name = _new_name(transcript, book)
    if name and (not sentence.mentions or (" " in name and words(name) not in now.mentions)):
        adding = Intent(ADD_PERSON, moves.AddPerson(name.title() if name.islower() else name))
        text = sentences.bare(transcript.replace(name, book.stand_ins["name"][0]), book)
        ways.append((sentence, {ADD_PERSON: [adding]}, text))
    turned_down = {one.key: phrases_of(one, moment).opposite for one in unwanted(transcript, context)}

    def read(sentence: Sentence, by_kind: Mapping[str, list[Intent]], text: str) -> Interpretation:
        weights = classifier(text)
        talk = weights.pop(TABLE_TALK)
        priors = _priors(moment.game_or_next.name)
        own = {kind: weights[kind] * priors[kind] for kind in weights.keys() & priors.keys()}
        total = sum(own.values()) + 1e-30
        kinds = _with_direction({kind: weight / total for kind, weight in own.items()}, text, by_kind, moment)
        kinds = _by_subject(text, moment) or kinds
        for kind, opposite in turned_down.items():  # With no opposite, the share goes to no intent.
            kinds[opposite] = kinds.get(opposite, 0) + kinds.pop(kind, 0)
        meant: dict[frozenset[Deed], tuple[float, tuple[Intent, ...]]] = {}
        left = 1.0
        for kind in sorted(kinds, key=kinds.__getitem__, reverse=True)[:KINDS_TRIED]:
            intents = _best(by_kind.get(kind, []), sentence, moment)
            if intents and is_ruled_out(intents[0], sentence, moment):
                left -= kinds[kind] * (sentence.wants_a_fact or sentence.asks_whether)
            elif intents:
                before, first = meant.get(deeds := frozenset(one.deed for one in intents), (0, intents))
                meant[deeds] = before + kinds[kind], first
        # A question that reads like an order is the likeliest of the questions.
        shares = {deeds: (min(1, share / max(left, 0.1)), one) for deeds, (share, one) in meant.items()}
        return Interpretation(
            sentence, kinds, talk / (talk + total), dict(list(shares.items())[:KINDS_PROPOSED])
        )

    def strength(one: Interpretation) -> float:
        return (1 - one.talk) * max((share for share, _ in one.meant.values()), default=1e-3)

    best = max((read(*way) for way in ways), key=strength)
    choices = [replace(one, key=one.key.removeprefix(WHICH)) for one in now.offered if WHICH in one.key]
    if sentence.mentions and not sentence.negated and len(fit := _best(choices, sentence, moment)) == 1:
        best = best._replace(meant={frozenset([fit[0].deed]): (1, fit)})
    return best


def kind_probability(intents: Sequence[Intent], read: Interpretation, context: Context) -> float:
    """Kinds that mean the same just now add up, as "lock it" and "yes" do."""
    same = [*intents, *(other for one in intents for other in context.listening.by_move.get(one.deed, ()))]
    kinds = {kind for intent in same for kind in kinds_of(intent, context.moment)}
    share = sum(read.kinds.get(kind, 0) for kind in kinds)
    for deeds, (own, _) in read.meant.items():
        if intents[0].deed in deeds:
            share = own
            break
    agrees = answering(same, context.moment)[0] and context.moment.shown
    return min(1, share + (read.kinds.get(YES.key, 0) if agrees else 0))


def unwanted(transcript: str, context: Context) -> Iterator[Intent]:
    """The classifier takes "no more robots" for a request for one, since an embedding blurs the "no"."""
    for intent in context.listening.offered:
        things = phrases_of(intent, context.moment).wants
        if things and sentences.is_unwanted(things, transcript, wording.phrases(None)):
            yield intent


def is_ruled_out(intent: Intent, sentence: Sentence, moment: Moment) -> bool:
    """A denial, a word to another player and a question about something are never an order to do it."""
    if isinstance(intent.move, commands.Command):
        return False
    is_question = sentence.wants_a_fact or (
        sentence.asks_whether and isinstance(intent.move, moves.PartyMove)
    )
    return (
        (is_question and not phrases_of(intent, moment).asked_like_a_fact)
        or (sentence.negated and not any(map(_can_be_negated, kinds_of(intent, moment))))
        or sentence.to_a_player
        or _has_another_subject(intent, sentence.text, moment)
    )


def _about(text: str, moment: Moment) -> dict[str, IntentPhrases]:
    book = wording.phrases(moment.game_name).intents
    return {kind: own for kind, own in book.items() if own.subject and has(text, own.subject)}


def _by_subject(text: str, moment: Moment) -> dict[str, float]:
    """The classifier takes "stop the music" for a pause, so the longest cue of the subject's own decides."""
    cued = {kind: has(text, own.cues) for kind, own in _about(text, moment).items()}
    return {max(cued, key=cued.__getitem__): 1.0} if any(cued.values()) else {}


def _has_another_subject(intent: Intent, text: str, moment: Moment) -> bool:
    about = _about(text, moment) if isinstance(intent.move, moves.Adjust | moves.Choose | moves.Pause) else {}
    return bool(about) and intent.key not in about


@cache
def _can_be_negated(kind: str) -> bool:
    texts = [text for _, text in examples().get(kind, ())]
    return sum(bool(has(text, wording.phrases(None).negations)) for text in texts) > NEGATED_SHARE * len(
        texts
    )


@cache
def _priors(game: str) -> dict[str, float]:
    """Left out, a question about another game's rules would get the nearest answer from this one's."""
    choosing = (kind for kind in examples() if kind.startswith("choose "))
    own = [*wording.examples(None), *wording.examples(game), *wording.phrases(game).intents, *choosing]
    return {one.key: OTHER_GAME_PRIOR for one in other_games_topics(game)} | dict.fromkeys(own, 1.0)


def _with_direction(
    kinds: dict[str, float], text: str, by_kind: Mapping[str, list[Intent]], moment: Moment
) -> dict[str, float]:
    """Opposites such as louder and quieter look alike, so the one with the longer cue takes both shares."""
    book = wording.phrases(moment.game_name).intents
    for kind, own in book.items():
        is_blurred = own.cues and kind in by_kind and kinds.get(own.opposite, 0) > 1e-3
        if is_blurred and has(text, own.cues) > has(text, book[own.opposite].cues):
            kinds[kind], kinds[own.opposite] = kinds[kind] + kinds[own.opposite], 0
    return kinds


def _best(intents: Sequence[Intent], sentence: Sentence, moment: Moment) -> tuple[Intent, ...]:
    """Returns the intents that use the most of what was mentioned, if their phrases need nothing more."""
    mentioned = {value for mention in sentence.mentions for value in mention.values}
    cards = [value for mention in sentence.mentions if mention.form == "card" for value in mention.values]
    fits: dict[tuple[int, int], dict[object, Intent]] = {}
    for intent in intents:
        phrases, values = phrases_of(intent, moment), intent.values
        needs = _needs((*phrases.phrases, *phrases.loose))
        slots = frozenset().union(*needs)
        filled = {field for field in slots if values[field] in mentioned}
        is_harmless = isinstance(intent.move, commands.Command)
        if cards and not is_harmless and not any(value in cards for value in values.values()):
            continue  # A sentence that names a card must never play another.
        if not needs or any(need <= filled for need in needs):
            used = len({values[field] for field in filled})
            # With nothing mentioned, an intent that only borrows these examples gives way to their own.
            unsaid = len(slots - filled) if used else bool(phrases.examples and slots)
            fits.setdefault((used, -unsaid), {}).setdefault(intent.move, intent)
    return tuple(fits[max(fits)].values()) if fits else ()


@cache
def _needs(templates: tuple[str, ...]) -> set[frozenset[str]]:
    return {frozenset(field for field, _ in slots_in(variant)) for variant in all_variants(templates)}


def _new_name(transcript: str, book: Phrases) -> str | None:
    """Returns the one run of words that could be the name of someone who has not joined."""
    text, runs = transcript.strip()[:300], list[tuple[int, int]]()
    for run in WORD.finditer(text):
        word, opens = run[0].lower(), not re.search(r"[\w,] *$", text[: run.start()])
        is_rare = word not in vocabulary() and word not in (book.wake_word, *book.wake_word_spellings)
        is_rare &= not word.isdigit()
        marked = run[0][0].isupper() and not opens and word.partition("'")[0] not in ("i", book.wake_word)
        if word in book.relatives or marked or (is_rare and (run[0][0].isupper() or text.islower())):
            joins = runs and text[runs[-1][1] : run.start()] in (" ", "-")
            runs[len(runs) - bool(joins) :] = [(runs[-1][0] if joins else run.start(), run.end())]
    return text[slice(*runs[0])].removesuffix("'s") if len(runs) == 1 else None
