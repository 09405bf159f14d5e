"""Reads from a transcript what an embedding blurs: names, numbers, cards, negation and who is addressed.

Whatever is mentioned is replaced by a stand-in, so that "skip Priya" reads like the example "skip {name}".
"""

import re
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from anyascii import anyascii
from rapidfuzz import fuzz, process

from host.dialogue.understanding.templates import all_variants
from host.dialogue.wording.schema import Phrases
from host.games.game import words

# A word this close in spelling is taken for a name, as "Sara" is for "Sarah". Lower takes "Tim" for "Tom".
NEAR_SPELLING = 80
# A sentence this close to a whole reading, of at least this many words, quotes it.
NEAR_QUOTE, SHORTEST_QUOTE = 85, 3
# A description must be this much like one reading, and this much more than like any other.
LEAST_LIKENESS, LEAST_LEAD = 0.22, 0.08

Likeness = Callable[[str, Sequence[str]], Sequence[float]]


class Mention(NamedTuple):
    """One name can stand for several values, such as a person and their seat."""

    form: str
    values: frozenset[Hashable]


class Sentence(NamedTuple):
    text: str
    mentions: tuple[Mention, ...] = ()
    negated: bool = False
    to_the_host: bool = False
    to_a_player: bool = False
    calls_a_name: bool = False  # It opens with a name that stands apart.
    asks: bool = False
    wants_a_fact: bool = False  # It opens like "how long", and so can be no move.
    amends: bool = False  # It opens with a correction, such as "no, I meant".
    only_quotes: bool = False
    without_correction: str = ""


def has(text: str, templates: Sequence[str]) -> int:
    """Returns the length of the longest of these phrases in the text, or 0."""
    return max((len(cue) for cue in all_variants(templates) if f" {cue} " in f" {text} "), default=0)


def plain_words(transcript: str, book: Phrases) -> str:
    """Digits become words, also in "B4" and "2nd"."""

    def spell(match: re.Match[str]) -> str:
        ways = book.lists.get("ordinal" if match[2] else "number", {}).get(match[1])
        return f" {ways[0]} " if ways else match[0]

    return words(
        re.sub(r"(\d+)(st|nd|rd|th)?", spell, re.sub(r"#|\bNo\. ?(?=\d)", " number ", anyascii(transcript)))
    )


def read(
    transcript: str, book: Phrases, known: Mapping[str, Mention], readings: Sequence[str], likeness: Likeness
) -> Sentence:
    """`known` has every way to mention something at this moment."""
    capitals = {words(word) for word in re.findall(r"\b[A-Z][\w']*", anyascii(transcript))}
    text = plain_words(transcript, book)
    names = [book.wake_word, *book.wake_word_spellings]
    addressed = _strip(_strip(text, book.openers), book.closers, end=True).split()
    to_the_host = bool({*addressed[:1], *addressed[-1:]} & {*names})
    text = _strip(_strip(text, [*names, *book.openers]), [*names, *book.closers], end=True) or text
    text = "" if text in names else text
    quoted = _mark_readings(text, book, [plain_words(reading, book) for reading in readings], known, likeness)
    found = list(_mentions(quoted.split(), book, known, capitals))
    found = list(_without_ruled_out(found, book))
    mentions = tuple(part for part in found if isinstance(part, Mention))
    text = " ".join(_with_stand_ins(found, book))
    rest = _strip(text, [*book.corrections, *book.before_correction, *book.openers])
    return Sentence(
        text,
        mentions,
        negated=bool(has(text, book.negations)),
        to_the_host=to_the_host,
        to_a_player=_is_to_a_player(transcript, text, book, known),
        calls_a_name=_is_a_name(transcript.partition(",")[0], known),
        asks="?" in transcript or text.partition(" ")[0] in book.question_words,
        wants_a_fact=bool(has(" ".join(text.split()[:3]), book.fact_questions)),
        amends=bool(rest) and bool(has(text.removesuffix(rest).strip(), book.corrections)),
        only_quotes=quoted.startswith("#")
        and " " not in quoted
        and not has(transcript.lower(), book.quoting),
        without_correction=rest,
    )


def clauses(transcript: str) -> list[str]:
    """Returns the parts of a sentence that has several, but for single words."""
    parts = re.findall(r"[^,.?!;]+\??", transcript)
    return [part.strip() for part in parts if len(part.split()) > 1] if parts[1:] else []


def _strip(text: str, templates: Sequence[str], *, end: bool = False) -> str:
    choices = "|".join(map(re.escape, sorted(all_variants(templates), key=len, reverse=True)))
    return re.sub(rf"( ({choices}))+$" if end else rf"^(({choices})( |$))+", "", text) if choices else text


def _mark_readings(
    text: str, book: Phrases, readings: list[str], known: Mapping[str, Mention], likeness: Likeness
) -> str:
    """Writes "#2" in place of words that quote or describe the second reading."""
    names = "|".join(re.escape(way) for way, mention in known.items() if mention.form == "name") or "$^"
    for pattern in book.gists if any(readings) else ():
        if (match := re.search(pattern.replace("{name}", f"(?:{names})"), text)) and match[0] not in known:
            scores = [
                score + any(_same_stem(a, b) for a in match["gist"].split() for b in reading.split()) / 4
                for score, reading in zip(likeness(match["gist"], readings), readings, strict=True)
            ]
            best, second = sorted([0, *scores], reverse=True)[:2]
            if best >= LEAST_LIKENESS and best - second >= LEAST_LEAD:
                return text.replace(match[0], f"#{scores.index(best) + 1}")
    for number, reading in enumerate(readings, 1):
        if len(reading.split()) >= SHORTEST_QUOTE and len(text) >= 0.8 * len(reading):
            fit = fuzz.partial_ratio_alignment(reading, text, score_cutoff=NEAR_QUOTE)
            if fit:
                before, after = text[: fit.dest_start + 1].split()[:-1], text[fit.dest_end - 1 :].split()[1:]
                return " ".join([*before, f"#{number}", *after])
    return text


def _same_stem(one: str, other: str) -> bool:
    return min(len(one), len(other)) > 3 and one[:5].rstrip("s") == other[:5].rstrip("s")


def _mentions(
    tokens: list[str], book: Phrases, known: Mapping[str, Mention], capitals: set[str]
) -> Iterator[str | Mention]:
    at = 0
    while at < len(tokens):
        if tokens[at].startswith("#"):
            yield Mention("numbered", frozenset([int(tokens[at][1:])]))
            at += 1
            continue
        for end in range(min(len(tokens), at + 8), at, -1):
            phrase = " ".join(tokens[at:end])
            stem = phrase if phrase in known else phrase.removesuffix("'s")
            mention = known.get(stem) or (_misspelled(stem, known, capitals) if end == at + 1 else None)
            if mention and _counts(mention, tokens, at, end, book, capitals):
                yield from () if mention.form in book.stand_ins else [stem]
                yield mention
                yield from ["'s"] * (stem != phrase)
                at = end
                break
        else:
            yield tokens[at]
            at += 1


def _misspelled(word: str, known: Mapping[str, Mention], capitals: set[str]) -> Mention | None:
    forms = ("name", "card") if {word, f"{word}'s"} & capitals else ("card",) if len(word) > 4 else ()
    near = (way for way, mention in known.items() if mention.form in forms and way[0] == word[:1])
    found = process.extractOne(word, list(near), scorer=fuzz.ratio, score_cutoff=NEAR_SPELLING)
    if not found or (known[found[0]].form == "card" and len(found[0]) > len(word) + 1):
        return None  # "Spaces" is not the start of "spaceship".
    return known[found[0]]


def _counts(
    mention: Mention, tokens: list[str], at: int, end: int, book: Phrases, capitals: set[str]
) -> bool:
    """The numbers in "that one" and "two cookies" pick nothing, and "will" is only a name as "Will"."""
    before, after = "".join(tokens[at - 1 : at]), " ".join(tokens[end:])
    if mention.form in ("number", "ordinal"):
        is_pronoun = tokens[at] == book.lists["number"]["1"][0] and before not in ("", *book.before_number)
        return not is_pronoun and (not after or after.split()[0] in book.after_number)
    if mention.form == "numbered":
        return after.partition(" ")[0] not in book.counted
    if mention.form == "name" and tokens[at] in book.also_words:
        return tokens[at] in capitals
    return True


def _without_ruled_out(found: list[str | Mention], book: Phrases) -> Iterator[str | Mention]:
    """In "not Tom, it's Lily" only Lily is meant."""
    forms = [part.form for part in found if isinstance(part, Mention)]
    for at, part in enumerate(found):
        pair = next(
            (p for p in (found[at : at + 2], found[max(at - 1, 0) : at + 1]) if _rules_out(p, book)), None
        )
        if not (pair and isinstance(pair[1], Mention) and forms.count(pair[1].form) > 1):
            yield part


def _rules_out(pair: list[str | Mention], book: Phrases) -> bool:
    return len(pair) == 2 and pair[0] in book.ruling_out and isinstance(pair[1], Mention)


def _with_stand_ins(found: list[str | Mention], book: Phrases) -> Iterator[str]:
    seen: list[Mention] = []
    text = ""
    for part in found:
        if isinstance(part, str):
            text += part if part == "'s" else f" {part}"
        elif stand_ins := book.stand_ins.get(part.form):
            seen += [part] * (part not in seen)
            order = [mention for mention in seen if mention.form == part.form].index(part)
            text += f" {stand_ins[min(order, len(stand_ins) - 1)]}"
    yield from text.split()


def _is_a_name(text: str, known: Mapping[str, Mention]) -> bool:
    mention = known.get(words(anyascii(text)))
    return mention is not None and mention.form == "name"


def _is_to_a_player(transcript: str, text: str, book: Phrases, known: Mapping[str, Mention]) -> bool:
    """A name that stands apart, in a sentence with "you", is someone being spoken to."""
    parts = [part for part in re.split(r"[,.!?]", transcript) if words(part)]
    named = any(_is_a_name(part, known) for part in (*parts[:1], *parts[-1:]))
    is_question = "?" in transcript or text.partition(" ")[0] == book.stand_ins["name"][0]
    return named and is_question and bool(has(text, book.second_person))
