"""The intents of a moment become a grammar: every phrase that can be said, and the moves that it fits."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import cycle, product
from typing import Any, NamedTuple

from anyascii import anyascii

from host.dialogue import wording
from host.dialogue.commands import Tell
from host.dialogue.understanding.examples import sentences, vocabulary
from host.dialogue.understanding.intents import phrases_of
from host.dialogue.understanding.sentence import Mention
from host.dialogue.understanding.templates import all_variants, spell_out
from host.dialogue.wording.schema import Phrases
from host.games.game import Intent, Move, WordLists, words
from host.party.state import Moment, Party, Person
from host.photos.deck import Deck
from speech.recognition.grammar import Expected, Grammar
from speech.recognition.pronounce import confusable

# With more cards in the context, recognition is slower and each name is less expected.
CARDS_IN_CONTEXT = 16

# A meaning is all that some words could be: each a move, or a row of moves to be made together.
Meaning = frozenset[Move | tuple[Move, ...]]


class Listening(NamedTuple):
    """A meaning has several intents when the same words fit several moves."""

    grammar: Grammar[Meaning]
    intents: dict[Meaning, tuple[Intent, ...]]
    offered: list[Intent]
    mentions: dict[str, Mention]


def sound_alikes(before: Party, party: Party) -> Iterator[tuple[str, str]]:
    """Yields each person's new name that could be taken for another, with that other."""
    old = {person.name for person in before.people}
    for new in (person for person in party.people if person.name not in old and not person.bot):
        others = [*(person.name for person in party.people if person != new), wording.host_name()]
        if other := next((name for name in others if confusable(new.name, name)), None):
            yield new.name, other


def listening(
    moment: Moment, deck: Deck, intents: list[Intent], *, needs_name: bool = False, freely: bool = False
) -> Listening:
    book = wording.phrases(moment.game_name)
    lists = {form: {k: all_variants(v) for k, v in ways.items()} for form, ways in book.lists.items()}
    cards: list[str] = []
    mentions: dict[str, Mention] = {}

    @cache
    def ways(value: Any, form: str) -> Sequence[str]:
        found = _ways_to_say(value, form, moment, deck, lists)
        cards.extend(found[:1] if form == "card" else ())
        mentions.update({words(way): Mention(form, frozenset([value])) for way in found})
        return found

    # A move is known by its first intent, whichever phrase it came by.
    known: dict[Move | tuple[Move, ...], Intent] = {}
    fits: dict[str, dict[Move | tuple[Move, ...], Intent]] = {}
    usual: set[str] = set()
    context, expected = "{names}.", 0
    for intent in intents:
        deed = (intent.move, *intent.then) if intent.then else intent.move
        first, own, values = known.setdefault(deed, intent), phrases_of(intent, moment), intent.values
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
        awaited=frozenset(key for key, found in meant.items() if _is_awaited(found, moment)),
        context=_fill_context(context, [*names, book.wake_word.title()], cards[:expected]),
        expected=_expected(book, list(names), cards, moment) if freely else None,
        wake_word=book.wake_word,
        needs_wake_word=needs_name,
    )
    for seat in moment.party.seats:
        for person in seat.people:
            mention = Mention("name", frozenset([seat.id, person.id]))
            mentions |= dict.fromkeys(
                filter(None, map(words, (anyascii(person.name), *_other_ways(person)))), mention
            )
    alone = {
        way: mention for way, mention in mentions.items() if mention.form != "name" or len(mention.values) > 1
    }
    return Listening(grammar, meant, intents, alone)


def _is_awaited(intents: Sequence[Intent], moment: Moment) -> bool:
    return any(phrases_of(intent, moment).awaited for intent in intents)


def _expected(book: Phrases, names: list[str], cards: list[str], moment: Moment) -> Expected:
    readings = moment.shown.game.readings(moment.shown.state) if moment.shown else []
    rare = set(words(anyascii(" ".join(readings))).split()) - vocabulary()
    stand_ins = {digits: ways[0] for digits, ways in book.lists["number"].items()}
    for form, texts in (("card", cards), ("name", names)):
        for word, ending in product((words(anyascii(text)) for text in texts), ("", "'s")):
            stand_ins[word + ending] = book.stand_ins[form][0] + ending
    rare |= {word for several in stand_ins if " " in several for word in several.split()}
    return Expected(_fill_context(book.vocabulary, names, cards), sentences(), stand_ins, frozenset(rare))


def _fill_context(template: str, names: list[str], cards: list[str]) -> str:
    """Each `{name}` is the next one, so that none is expected more than the others."""
    blanks = {"names": [", ".join(names)], "cards": [", ".join(cards[:CARDS_IN_CONTEXT])], "name": names}
    turns = {blank: cycle(texts) for blank, texts in blanks.items()}
    return re.sub(r"{(\w+)}", lambda blank: next(turns[blank[1]]), template)


def _other_ways(person: Person) -> list[str]:
    return [words(way) for way in (person.say, person.heard_as) if way]


def _ways_to_say(value: Any, form: str, moment: Moment, deck: Deck, lists: WordLists) -> Sequence[str]:
    if moment.shown and form in moment.shown.game.slots:
        return moment.shown.game.slots[form](moment.shown.state, value, lists)
    if form == "person":
        person = moment.party.person(value)
        return [words(person.name), *_other_ways(person)] if person else []
    if form == "name":
        people = moment.party.seat(value).people
        names = [words(person.name) for person in people]
        team = [wording.spoken_list(order) for order in (names, names[::-1])] if people[1:] else []
        return [*names, *(way for person in people for way in _other_ways(person)), *team]
    ways = lists.get(form, {}).get(str(value), [])
    return ways or [deck.card(value).name] if form == "card" else ways
