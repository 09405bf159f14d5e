"""State becomes a grammar: every saying of the moment, spelled out by its templates.

In a template, `(a|b)` is a choice, `[a]` is optional, and `{field:format}` is every way to say that value.
A `rare_` list is for Whisper alone, and there `~` stands for any of the `links`, or none.
A `_primer` is what Whisper takes to have been said before, so that it expects such words and spells the names
right. Sentences of one word make it expect another, and it would count on from "one, two".
"""

import re
import string
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import cycle, pairwise, product
from typing import Any, NamedTuple

from anyascii import anyascii
from msgspec.structs import asdict

from host.dialogue import commands, wording
from host.dialogue.narration import answers
from host.games import GAMES
from host.games.game import Intent, Move
from host.party import moves
from host.party.state import SETTINGS, Match, Party
from host.photos.deck import Deck
from speech.recognition.grammar import GAP, Grammar
from speech.recognition.pronounce import confusable

TELLING_WORDS = 5  # that can stand for an answer; each one adds some 400 phrases to listen for
PRIMED_CARDS = 16  # more makes Whisper slower, and each name less expected
LONGEST_QUOTE = 6  # in words: nobody repeats a longer answer whole


class Listening(NamedTuple):
    grammar: Grammar
    intents: dict[str, tuple[Intent, ...]]  # by meaning; several when the same words fit several moves


def words(text: str) -> str:
    return " ".join(re.sub(r"[^\w']|_", " ", text.lower()).split())


def sound_alikes(before: Party, party: Party) -> Iterator[tuple[str, str]]:
    """Each person's new name that could be taken for another, with that other."""
    old = {person.name for person in before.people}
    for new in (person for person in party.people if person.name not in old and not person.bot):
        others = [*(person.name for person in party.people if person != new), wording.host_name()]
        if other := next((name for name in others if confusable(new.name, name)), None):
            yield new.name, other


def sayings_now(party: Party, shown: Match | None, *, caught_up: bool) -> Iterator[Intent]:
    yield Intent("repeat", commands.Repeat())
    yield Intent("help", commands.Help())
    yield from answers.intents(party, shown)
    for mode in SETTINGS["hearing"]:
        if mode != party.setting("hearing"):
            yield Intent(f"hear_{mode}", moves.Choose("hearing", mode))
    if shown is not None:
        yield Intent("score", commands.Score())
        readings = range(1, len(shown.game.readings(shown.state)) + 1)
        yield from (Intent("read_again", commands.ReadAgain(number)) for number in readings)
    if not caught_up:
        yield Intent("hurry", commands.Hurry())
    if shown is None or shown.over:
        yield Intent("hello", commands.Hello())
        yield Intent("start", moves.Start())
        yield Intent("add_bot", moves.AddBot())
        yield from (Intent(f"choose_{side}", moves.Choose("side", side)) for side in ("blue", "red"))
        yield from (Intent(f"choose_{game}", moves.Choose("game", game)) for game in GAMES)
    elif party.paused:
        yield Intent("resume", moves.Resume())
    else:
        yield Intent("pause", moves.Pause())
        if not shown.lesson:
            last = shown.state.last_round
            yield Intent("undo", moves.Undo())
            yield Intent("more_rounds" if last else "last_round", moves.LastRound(not last))
        if not shown.prompt.waiting and caught_up:
            yield Intent("add_bot", moves.AddBot())
        mover = shown.prompt.mover
        if caught_up and mover and not party.seat(mover).bot:
            yield from shown.game.intents(shown.state)


def listening(
    party: Party, shown: Match | None, deck: Deck, intents: Sequence[Intent], *, needs_name: bool
) -> Listening:
    book = wording.phrases(shown.name if shown else None)
    readings = shown.game.readings(shown.state) if shown else []
    cards: list[str] = []

    @cache
    def ways(value: Any, form: str) -> Sequence[str]:
        found = _ways_to_say(value, form, party, deck, book, readings)
        cards.extend(found[:1] if form == "card" else ())
        return found

    # A move is known by its first saying, whichever template it came by.
    known: dict[Move, Intent] = {}
    fits: dict[str, dict[Move, Intent]] = {}
    common: set[str] = set()
    for intent, rare in product(intents, ("", "rare_")):
        first = known.setdefault(intent.move, intent)
        values = {**asdict(intent.move), **intent.values}
        for template in book.get(rare + intent.key, ()):
            for phrase in _fill(template, values, ways):
                fits.setdefault(phrase, {})[intent.move] = first
                if not rare:
                    common.add(phrase)
    meaning = cache(lambda found: " or ".join(sorted(map(repr, found))))
    phrases = {phrase: meaning(tuple(found)) for phrase, found in fits.items()}
    meant = {phrases[phrase]: tuple(found.values()) for phrase, found in fits.items()}
    names = tuple(dict.fromkeys(person.name for person in party.people))
    primers = [book[key] for intent in intents if (key := f"{intent.key}_primer") in book] or ["{names}."]

    def every(key: str) -> tuple[str, ...]:
        return tuple(words(variant) for template in book.get(key, ()) for variant in _variants(template))

    grammar = Grammar(
        phrases={phrase: phrases[phrase] for phrase in phrases if phrase in common},
        rare_phrases={phrase: phrases[phrase] for phrase in phrases if phrase not in common},
        links=every("links"),
        names=names,
        lead_ins=every("lead_ins"),
        tails=every("tails"),
        rare_lead_ins=every("rare_lead_ins"),
        rare_tails=every("rare_tails"),
        corrections=every("corrections"),
        chained=frozenset(name for name, found in meant.items() if found[0].key in book.get("chained", ())),
        primer=_primer(primers[-1], [*names, book.get("wake_word", "").title()], cards),
        wake_word=book.get("wake_word", ""),
        needs_wake_word=needs_name,
    )
    return Listening(grammar, meant)


def _primer(template: str, names: list[str], cards: list[str]) -> str:
    """Each `{name}` is the next one, so that none is expected more than the others."""
    blanks = {"names": [", ".join(names)], "cards": [", ".join(cards[:PRIMED_CARDS])], "name": names}
    turns = {blank: cycle(texts) for blank, texts in blanks.items()}
    return re.sub(r"{(\w+)}", lambda blank: next(turns[blank[1]]), template)


@cache
def _variants(template: str) -> tuple[str, ...]:
    if (group := re.search(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]", template)) is None:
        return (template,)
    choices = group[1].split("|") if group[1] is not None else ["", *group[2].split("|")]
    before, after = template[: group.start()], template[group.end() :]
    return tuple(dict.fromkeys(v for choice in choices for v in _variants(before + choice + after)))


def _fill(template: str, values: dict[str, Any], ways: Callable[[Any, str], Sequence[str]]) -> Iterator[str]:
    head, gap, rest = template.partition(GAP)
    if gap:
        yield from map(f" {GAP} ".join, product(_fill(head, values, ways), _fill(rest, values, ways)))
        return
    for variant in _variants(template):
        parts: list[Sequence[str]] = []
        for literal, field, form, _ in string.Formatter().parse(variant):
            parts.append([literal])
            if field:
                parts.append(ways(values[field], form or ""))
        yield from (words("".join(pieces)) for pieces in product(*parts))


def _telling_words(number: int, readings: Sequence[str], book: wording.Table) -> list[str]:
    """What tells one text from the others: its longest words of its own, their pairs, or all of it."""
    texts = [words(anyascii(text)).split() for text in readings]
    own = texts.pop(number - 1) if number <= len(texts) else []
    dull = set(book.get("dull_words", "").split())
    telling = [word for word in own if word not in dull and not any(word in text for text in texts)]
    longest = sorted(dict.fromkeys(telling), key=len, reverse=True)[:TELLING_WORDS]
    pairs = [f"{a} {b}" for a, b in pairwise(own) if a in longest and b in longest]
    return [*longest, *pairs, *([" ".join(own)] if 0 < len(own) <= LONGEST_QUOTE else [])]


def _ways_to_say(
    value: Any, form: str, party: Party, deck: Deck, book: wording.Table, readings: Sequence[str]
) -> Sequence[str]:
    match form:
        case "about":
            frames = [frame for template in book.get("about", ()) for frame in _variants(template)]
            return [frame.format(told) for told in _telling_words(value, readings, book) for frame in frames]
        case "numbered":
            ordinals = [*book["ordinal"][str(value)], *book["last"] * (value == len(readings))]
            frames = [frame for template in book["numbered"] for frame in _variants(template)]
            said = product(frames, book["number"][str(value)], ordinals)
            return list(dict.fromkeys(frame.format(number=n, ordinal=nth) for frame, n, nth in said))
        case "name":
            names = [words(person.name) for person in party.seat(value).people]
            respelled = [words(person.say) for person in party.seat(value).people if person.say]
            return (
                names
                + respelled
                + ([" and ".join(names), " and ".join(reversed(names))] if len(names) > 1 else [])
            )
        case "card":
            return book.get("card", {}).get(value) or [deck.card(value).name]
        case "space":
            column, row = value[0], value[1:]
            return [f"{c} {r}" for c in book["column"][column] for r in book["number"][row]]
    ways: list[str] = book[form].get(str(value), [])
    return ways
