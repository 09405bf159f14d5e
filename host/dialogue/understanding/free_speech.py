"""Understands a transcript: the nearest examples give the kind of intent, and the words give its slots."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Literal, NamedTuple, Protocol

from msgspec.structs import replace

from host.dialogue import commands, wording
from host.dialogue.understanding import sentence as sentences
from host.dialogue.understanding.examples import can_be_negated, vocabulary
from host.dialogue.understanding.grammar import Listening
from host.dialogue.understanding.intents import WHICH, YES, answering, phrases_of
from host.dialogue.understanding.sentence import Sentence, has
from host.dialogue.understanding.templates import all_variants, slots_in
from host.dialogue.wording.schema import Phrases
from host.games.game import Intent
from host.party import moves
from host.party.state import Moment

TABLE_TALK, ADD_PERSON = "table_talk", "add_person"
# Care is in proportion to harm: these are the scores needed to answer, to ask about a move, and to make it.
TO_ANSWER, TO_ASK, TO_MOVE = 0.25, 0.25, 0.4
# Most of what is neither a question nor addressed to the host is table talk, so it needs this score.
TO_HEED = 0.37
# A request often comes with a reason, which reads as table talk, so a clause with this score counts alone.
CLAUSE_ALONE = 0.35
# Table talk has far more examples than any other kind, so against a mild request it counts this much.
TALK_WEIGHT = 0.8
# A kind that leads table talk by this much is taken at this lower score.
CLEAR_LEAD, LEAST_SCORE = 0.12, 0.2
# Someone who says the host's name is not chatting, so table talk counts for this much less.
ADDRESSED_BONUS = 0.15
# A kind gains this share of the others that mean the same just now, so that the nearest of them still leads.
ALIKE_SHARE = 0.9
# A kind of intent that is impossible just now may lead by this much before the sentence is taken for it.
MOST_LEAD_OF_IMPOSSIBLE = 0.25


class ExampleMatcher(Protocol):
    def scores(self, game: str, text: str) -> Mapping[str, float]:
        """Returns how well the text fits each kind of example, from about 0 to 1."""

    def likeness(self, text: str, others: Sequence[str]) -> Sequence[float]: ...


class Interpretation(NamedTuple):
    sentence: Sentence
    intents: tuple[Intent, ...] = ()
    verdict: Literal["act", "confirm", "talk", "unknown"] = "unknown"
    score: float = 0.0  # This is how well the sentence fits the examples.


def is_harmless(intent: Intent) -> bool:
    return isinstance(intent.move, commands.Command)


def is_mild(intent: Intent) -> bool:
    return is_harmless(intent) or isinstance(intent.move, moves.Adjust)


def interpret(
    transcript: str, moment: Moment, listening: Listening, matcher: ExampleMatcher
) -> Interpretation:
    shown, book = moment.shown, wording.phrases(moment.game_name)
    game = shown.name if shown and not shown.over else moment.party.next_game.name
    readings = shown.game.readings(shown.state) if shown else []
    read = partial(
        sentences.read, book=book, known=listening.mentions, readings=readings, likeness=matcher.likeness
    )
    sentence = read(transcript)
    if not sentence.text:
        return Interpretation(sentence)
    choices = [replace(one, key=one.key.removeprefix(WHICH)) for one in listening.offered if WHICH in one.key]
    if (
        choices
        and sentence.mentions
        and not sentence.negated
        and len(fit := _best(choices, sentence, moment)) == 1
    ):
        return Interpretation(sentence, fit, "act")
    by_kind: dict[str, list[Intent]] = {}
    for intent in listening.offered:
        for kind in _kinds_of(intent, moment):
            by_kind.setdefault(kind, []).append(intent)
    found = [_match(sentence.text, sentence, game, by_kind, moment, matcher)]
    if sentence.amends:
        rest = sentence._replace(negated=bool(has(sentence.without_correction, book.negations)))
        found.append(_match(sentence.without_correction, rest, game, by_kind, moment, matcher))
    if not sentence.mentions and (name := _new_name(transcript, book)):
        stand_in = sentences.read(
            transcript.replace(name, book.stand_ins["name"][0]), book, {}, [], matcher.likeness
        )
        adding = {ADD_PERSON: [Intent(ADD_PERSON, moves.AddPerson(name.title() if name.islower() else name))]}
        if (added := _match(stand_in.text, sentence, game, adding, moment, matcher))[1].intents:
            found.append(added)
    score, best = max(found, key=lambda scored: scored[0])
    if not best.intents and not (sentence.to_a_player or sentence.calls_a_name):
        parts = (read(clause) for clause in sentences.clauses(transcript))
        tried = [
            _match(part.text, part, game, by_kind, moment, matcher) for part in parts if " " in part.text
        ]
        if fits := [one for one in tried if one[1].intents not in ((), (YES,)) and one[0] >= CLAUSE_ALONE]:
            # The rest of the sentence may have changed what this part means, so a move is asked about.
            score, (_, intents, *_) = max(fits, key=lambda scored: scored[0])
            best = Interpretation(sentence, intents, "act" if is_mild(intents[0]) else "confirm")
    # A move is said back by its first intent, which is its most exact.
    firsts = {(one.move, one.then): one for one in reversed(listening.offered)}
    exact = tuple(firsts.get((one.move, one.then), one) for one in best.intents)
    return best._replace(intents=exact, score=score)


def _kinds_of(intent: Intent, moment: Moment) -> list[str]:
    if intent.key == "choose":
        return [f"choose {intent.game}"]
    return phrases_of(intent, moment).examples or [intent.key]


def _match(
    text: str,
    sentence: Sentence,
    game: str,
    by_kind: Mapping[str, list[Intent]],
    moment: Moment,
    matcher: ExampleMatcher,
) -> tuple[float, Interpretation]:
    scores = _for_the_moment(matcher.scores(game, text), sentence, by_kind, moment)
    bonus = ADDRESSED_BONUS * sentence.to_the_host
    full_talk = scores.pop(TABLE_TALK)
    talk = TALK_WEIGHT * full_talk - 2 * bonus
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    needed = TO_ANSWER if sentence.asks or sentence.to_the_host or sentence.mentions else TO_HEED
    needed = min(needed, max(LEAST_SCORE + (needed - TO_ANSWER) / 2, talk + CLEAR_LEAD))
    least = max(talk, needed - bonus, scores[ranked[0]] - MOST_LEAD_OF_IMPOSSIBLE)
    for kind in (kind for kind in ranked if scores[kind] >= least and kind in by_kind):
        score, kind = _with_direction(kind, scores, text, by_kind, moment)
        if not (intents := _best(by_kind[kind], sentence, moment)):
            continue
        if phrases_of(intents[0], moment).needs_name and not sentence.to_the_host:
            return score, Interpretation(sentence, (), "talk")
        if intents[0] == YES and score < TO_MOVE:  # It is never asked about, and it makes a move.
            break
        if is_harmless(intents[0]):
            if score < TO_HEED and not (sentence.asks or sentence.to_the_host):
                continue
            return score, Interpretation(sentence, intents[:1], "act")
        if (sentence.negated and not can_be_negated(game, kind)) or sentence.to_a_player:
            return score, Interpretation(sentence, (), "talk")
        if score < full_talk - 2 * bonus and not is_mild(intents[0]):
            return full_talk, Interpretation(sentence, (), "talk")
        if score + bonus * is_mild(intents[0]) >= TO_ASK:
            sure = score + bonus >= TO_MOVE and not sentence.only_quotes
            return score, Interpretation(sentence, intents, "act" if sure else "confirm")
        break
    return talk, Interpretation(sentence, (), "talk" if talk > scores[ranked[0]] else "unknown")


def _for_the_moment(
    scores: Mapping[str, float], sentence: Sentence, by_kind: Mapping[str, list[Intent]], moment: Moment
) -> dict[str, float]:
    """Kinds that mean the same just now add up, as "lock it" and "yes" do. A question of fact is no move."""
    found = dict(scores)
    meant = {kind: {(one.move, one.then) for one in by_kind[kind]} for kind in scores if kind in by_kind}
    for kind, own_moves in meant.items():
        intent = by_kind[kind][0]
        alike = {other for other in meant if meant[other] == own_moves}
        if YES.key in meant and answering([intent], moment)[0]:
            alike.add(YES.key)
        found[kind] += ALIKE_SHARE * sum(max(scores[other], 0) for other in alike - {kind})
        can_be_asked = is_harmless(intent) or phrases_of(intent, moment).asked_like_a_fact
        if sentence.wants_a_fact and not can_be_asked:
            found[kind] = 0
    return found


def _with_direction(
    kind: str, scores: Mapping[str, float], text: str, by_kind: Mapping[str, list[Intent]], moment: Moment
) -> tuple[float, str]:
    """Opposites such as louder and quieter look alike, so they share a score and the words decide."""
    own = phrases_of(by_kind[kind][0], moment)
    if own.opposite not in by_kind:
        return scores[kind], kind
    other = phrases_of(by_kind[own.opposite][0], moment)
    own_cue, other_cue = has(text, own.cues), has(text, other.cues)
    shared = max(scores[own.opposite], 0) if own_cue or other_cue else 0
    return scores[kind] + shared, own.opposite if other_cue > own_cue else kind


def _best(intents: Sequence[Intent], sentence: Sentence, moment: Moment) -> tuple[Intent, ...]:
    """Returns the intents that use the most of what was mentioned, if their phrases need nothing more."""
    mentioned = {value for mention in sentence.mentions for value in mention.values}
    cards = [value for mention in sentence.mentions if mention.form == "card" for value in mention.values]
    fits: dict[tuple[int, int], dict[object, Intent]] = {}
    for intent in intents:
        phrases, values = phrases_of(intent, moment), intent.values
        needs = {
            frozenset(f for f, _ in slots_in(v)) for v in all_variants([*phrases.phrases, *phrases.loose])
        }
        slots = frozenset().union(*needs)
        filled = {field for field in slots if values[field] in mentioned}
        if cards and not is_harmless(intent) and not any(value in cards for value in values.values()):
            continue  # A sentence that names a card must never play another.
        if not needs or any(need <= filled for need in needs):
            used = len({values[field] for field in filled})
            # With nothing mentioned, an intent that only borrows these examples gives way to their own.
            unsaid = len(slots - filled) if used else bool(phrases.examples and slots)
            fits.setdefault((used, -unsaid), {}).setdefault(intent.move, intent)
    return tuple(fits[max(fits)].values()) if fits else ()


def _new_name(transcript: str, book: Phrases) -> str | None:
    """Returns the one run of words that could be the name of someone who has not joined."""
    text, runs = transcript.strip(), list[tuple[int, int]]()
    for run in re.finditer(r"[^\W\d_][\w-]*", text):
        word, opens = run[0].lower(), not re.search(r"[\w,] *$", text[: run.start()])
        is_rare = word not in vocabulary() and word not in (book.wake_word, *book.wake_word_spellings)
        marked = run[0][0].isupper() and not opens and len(word) > 1 and word != book.wake_word
        if word in book.relatives or marked or (is_rare and (run[0][0].isupper() or text.islower())):
            joins = runs and text[runs[-1][1] : run.start()] == " "
            runs[len(runs) - bool(joins) :] = [(runs[-1][0] if joins else run.start(), run.end())]
    return text[slice(*runs[0])] if len(runs) == 1 else None
