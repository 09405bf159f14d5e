"""The intents of a moment become a grammar: every phrase that can be said, and the moves that it fits."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import cycle, product
from typing import Any

from anyascii import anyascii

from host.dialogue import wording
from host.dialogue.commands import Tell
from host.dialogue.understanding.examples import sentences, vocabulary
from host.dialogue.understanding.intents import kinds_of, phrases_of
from host.dialogue.understanding.sentence import Mention
from host.dialogue.understanding.templates import all_variants, spell_out
from host.dialogue.wording.schema import Phrases
from host.games.game import Deed, Intent, WordLists
from host.party.state import Moment, Party, Person
from host.photos.deck import Deck
from speech.language.pronounce import confusable
from speech.language.trigrams import Expected
from speech.language.words import split, words
from speech.recognition.grammar import Grammar

# With more cards in the context, recognition is slower and each name is less expected.
CARDS_IN_CONTEXT = 16

Meaning = frozenset[Deed]  # A meaning is all that some words could be.


@dataclass(frozen=True, eq=False)
class Listening:
    """A meaning has several intents when the same words fit several moves."""

    grammar: Grammar[Meaning]
    intents: dict[Meaning, tuple[Intent, ...]]
    offered: list[Intent]
    by_move: dict[Deed, list[Intent]]
    by_kind: dict[str, list[Intent]]
    mentions: dict[str, Mention]


class KeptListening:
    """A grammar is slow to build, so it is kept for as long as the same things can be said."""

    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        self._built: tuple[object, Listening] | None = None

    def __call__(self, moment: Moment, intents: list[Intent]) -> Listening:
        if self._built is None or self._built[0] != (intents, moment.party.seats):
            self._built = (intents, moment.party.seats), listening(moment, self._deck, intents)
        return self._built[1]


def sound_alikes(before: Party, party: Party) -> Iterator[tuple[str, str]]:
    """Yields each person's new name that could be taken for another, with that other."""
    old = {person.name for person in before.people}
    for new in (person for person in party.people if person.name not in old and not person.bot):
        others = [*(person.name for person in party.people if person != new), wording.host_name()]
        if other := next((name for name in others if confusable(new.name, name)), None):
            yield new.name, other


def listening(moment: Moment, deck: Deck, intents: list[Intent]) -> Listening:
    book = wording.phrases(moment.game_name)
    lists = {form: {k: all_variants(v) for k, v in ways.items()} for form, ways in book.lists.items()}
    cards: list[str] = []
    mentions: dict[str, Mention] = {}

    @cache
    def ways(value: Any, form: str) -> Sequence[str]:
        found = _ways_to_say(value, form, moment, deck, lists)
        cards.extend(found[:1] if form == "card" else ())
        mentions.update({words(anyascii(way)): Mention(form, frozenset([value])) for way in found})
        return found

    # A move is known by its first intent, whichever phrase it came by.
    by_move: dict[Deed, list[Intent]] = {}
    by_kind: dict[str, list[Intent]] = {}
    fits: dict[str, dict[Deed, Intent]] = {}
    usual: set[str] = set()
    context, expected = "{names}.", 0
    for intent in intents:
        by_move.setdefault(deed := intent.deed, []).append(intent)
        for kind in kinds_of(intent, moment):
            by_kind.setdefault(kind, []).append(intent)
        first, own, values = by_move[deed][0], phrases_of(intent, moment), intent.values
        context = own.context or context
        for template in (*own.phrases, *own.loose):
            spelled = list(spell_out(template, lambda field, form: ways(values[field], form)))  # noqa: B023
            usual.update(spelled if template in own.phrases else ())
            for phrase in spelled:
                fits.setdefault(phrase, {})[deed] = first
        expected = expected if isinstance(intent.move, Tell) else len(cards)  # Only moves make a card likely.
    phrases = {phrase: frozenset(found) for phrase, found in fits.items()}
    meant = {phrases[phrase]: tuple(found.values()) for phrase, found in fits.items()}
    names = tuple(dict.fromkeys(person.name for person in moment.party.people))

    def every(templates: list[str]) -> tuple[str, ...]:
        return tuple(map(words, all_variants(templates)))

    grammar = Grammar(
        phrases={phrase: phrases[phrase] for phrase in phrases if phrase in usual},
        loose_phrases={phrase: phrases[phrase] for phrase in phrases if phrase not in usual},
        links=every(book.links),
        names=(*names, *(person.heard_as for person in moment.party.people if person.heard_as)),
        lead_ins=every(book.lead_ins),
        tails=every(book.tails),
        loose_lead_ins=every(book.loose_lead_ins),
        loose_tails=every(book.loose_tails),
        corrections=every(book.corrections),
        chained=frozenset(key for key, found in meant.items() if phrases_of(found[0], moment).chained),
        context=_fill_context(context, [*names, book.wake_word.title()], cards[:expected]),
        expected=_expected(book, list(names), cards, moment),
        wake_word=book.wake_word,
    )
    called: dict[str, frozenset[str]] = {}
    for seat in moment.party.seats:
        for person in seat.people:
            for way in filter(None, (words(anyascii(way)) for way in _ways_to_call(person, moment.party))):
                called[way] = called.get(way, frozenset()) | {seat.id, person.id}
    mentions = {way: mention for way, mention in mentions.items() if mention.form not in ("name", "person")}
    mentions |= {way: Mention("name", ids) for way, ids in called.items()}
    return Listening(grammar, meant, intents, by_move, by_kind, mentions)


def _expected(book: Phrases, names: list[str], cards: list[str], moment: Moment) -> Expected:
    rare = set(split(anyascii(" ".join(moment.readings)))) - vocabulary()
    stand_ins = {digits: ways[0] for digits, ways in book.lists["number"].items()}
    for form, texts in (
        ("card", cards),
        ("name", [*names, *(part for name in names for part in split(name))]),
    ):
        for word, ending in product((words(anyascii(text)) for text in texts), ("", "'s")):
            stand_ins[word + ending] = book.stand_ins[form][0] + ending
    rare |= {word for several in stand_ins if " " in several for word in several.split()}
    return Expected(_fill_context(book.vocabulary, names, cards), sentences(), stand_ins, frozenset(rare))


def _fill_context(template: str, names: list[str], cards: list[str]) -> str:
    """Each `{name}` is the next one, so that none is expected more than the others."""
    blanks = {"names": [", ".join(names)], "cards": [", ".join(cards[:CARDS_IN_CONTEXT])], "name": names}
    turns = {blank: cycle(texts) for blank, texts in blanks.items()}
    return re.sub(r"{(\w+)}", lambda blank: next(turns[blank[1]]), template)


def _ways_to_call(person: Person, party: Party) -> list[str]:
    """Any one word of a name will do, unless it is a mere initial or all of someone else's name."""
    whole = {words(other.name) for other in party.people}
    parts = [part for part in split(person.name) if len(part) > 1 and part not in (*whole, "the")]
    return [*(words(way) for way in (person.name, person.say, person.heard_as) if way), *parts]


def _ways_to_say(value: Any, form: str, moment: Moment, deck: Deck, lists: WordLists) -> Sequence[str]:
    if moment.shown and form in moment.shown.game.talk.slots:
        return moment.shown.game.talk.slots[form](moment.shown.state, value, lists)
    if form == "person":
        person = moment.party.person(value)
        return _ways_to_call(person, moment.party) if person else []
    if form == "name":
        people = moment.party.seat(value).people
        names = [words(person.name) for person in people]
        team = [wording.spoken_list(order) for order in (names, names[::-1])] if people[1:] else []
        return [*(way for person in people for way in _ways_to_call(person, moment.party)), *team]
    ways = lists.get(form, {}).get(str(value), [])
    return ways or [deck.card(value).name] if form == "card" else ways
