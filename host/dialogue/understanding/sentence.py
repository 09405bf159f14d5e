"""Reads from a transcript what an embedding blurs: names, numbers, cards, negation and who is addressed.

Whatever is mentioned is replaced by a stand-in, so that "skip Priya" reads like the example "skip {name}".
"""

import re
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from anyascii import anyascii
from rapidfuzz import fuzz, process

from host.dialogue.understanding.templates import all_variants
from host.dialogue.wording.schema import Phrases
from speech.language.numbers import spelled, without_digits
from speech.language.pronounce import sound_similarity
from speech.language.words import WORD, split, words

# A word this close in spelling is taken for a name, as "Sara" is for "Sarah". Lower takes "Tim" for "Tom".
NEAR_SPELLING = 80
NEAR_SOUND = 0.7  # A word that is written as a name, and sounds this much like a player's, is taken for it.
# A sentence this close to a whole reading, of at least this many words, quotes it.
NEAR_QUOTE, SHORTEST_QUOTE = 85, 3
# A description must be this close in meaning to a word of one reading, and lead the others by this much.
NEAR_MEANING, LEAST_LEAD = 0.5, 0.08
LONGEST_CLAUSE = 40  # No request takes more words, and the time to read a sentence must not grow with it.

Similarity = Callable[[str, str], float]


class Mention(NamedTuple):
    """One name can stand for several values, such as a person and their seat."""

    form: str
    values: frozenset[Hashable]


class Sentence(NamedTuple):
    text: str
    mentions: tuple[Mention, ...] = ()
    negated: bool = False
    to_a_player: bool = False
    calls_a_name: bool = False  # It opens with a name that stands apart.
    asks: bool = False
    wants_a_fact: bool = False  # It opens like "how long", and so can be no move.
    asks_whether: bool = False  # It opens like "is this", and so can be no change to the party.
    amends: bool = False  # It opens with a correction, such as "no, I meant".
    only_quotes: bool = False
    without_correction: str = ""


def has(text: str, templates: Sequence[str]) -> int:
    """Returns the length of the longest of these phrases in the text, or 0."""
    return max((len(cue) for cue in all_variants(templates) if f" {cue} " in f" {text} "), default=0)


def plain_words(transcript: str) -> str:
    return words(without_digits(anyascii(transcript)))


def _host_names(book: Phrases) -> list[str]:
    return [book.wake_word, *book.wake_word_spellings]


def bare(transcript: str, book: Phrases) -> str:
    """Returns the words without the host's name, and without what means nothing at either end."""
    names, text = _host_names(book), plain_words(transcript)
    text = " ".join(word for word in text.split()[:LONGEST_CLAUSE] if word != book.wake_word)
    text = _strip(_strip(text, [*names, *book.openers]), [*names, *book.closers], end=True)
    return text or ("" if calls_the_host(transcript, book) else plain_words(transcript)[:99])


def calls_the_host(transcript: str, book: Phrases) -> bool:
    """Her name must open or close a clause. Anywhere else, people are talking about her."""
    for clause in re.split(r"[,.?!;:]", transcript):
        said = _strip(_strip(words(clause), book.openers), book.closers, end=True).split()
        if {*said[:1], *said[-1:]} & {*_host_names(book)}:
            return True
    return False


def after_negation(transcript: str, book: Phrases) -> str:
    said = plain_words(transcript).split()
    return next((" ".join(said[at + 1 :]) for at, word in enumerate(said) if word in book.negations), "")


def is_unwanted(things: Sequence[str], transcript: str, book: Phrases) -> bool:
    """People turn a thing down with "no robots". With a comma after the "no", it would be a correction."""
    ways = _unwanted(tuple(things), tuple(book.before_unwanted), tuple(book.after_unwanted))
    return any(ways.search(plain_words(clause)) for clause in re.split(r"[,.?!;:]", transcript))


@cache
def _unwanted(*parts: tuple[str, ...]) -> re.Pattern[str]:
    things, before, after = ("|".join(map(re.escape, all_variants(part))) for part in parts)
    return re.compile(rf"\b(({before}) ({things})|({things}) ({after}))\b")


def read(
    transcript: str, book: Phrases, known: Mapping[str, Mention], readings: Sequence[str], near: Similarity
) -> Sentence:
    """`known` has every way to mention something at this moment."""
    capitals = {words(word) for word in WORD.findall(anyascii(transcript)) if word[0].isupper()}
    quoted = _mark_readings(bare(transcript, book), book, list(map(plain_words, readings)), known, near)
    found = list(_mentions(quoted.split(), book, known, capitals, len(readings)))
    found = list(_without_ruled_out(found, book))
    text = " ".join(_with_stand_ins(found, book))
    rest = _strip(text, [*book.corrections, *book.before_correction, *book.openers])
    return Sentence(
        text,
        tuple(part for part in found if isinstance(part, Mention)),
        negated=bool(has(text, book.negations)),
        to_a_player=_is_to_a_player(transcript, text, book, known),
        calls_a_name=_is_a_name(transcript.partition(",")[0], known) and " " in text,
        asks="?" in transcript or text.partition(" ")[0] in book.question_words,
        wants_a_fact=bool(has(" ".join(text.split()[:3]), book.fact_questions)),
        asks_whether=_strip(text, book.whether_questions) != text == _strip(text, book.polite_requests),
        amends=bool(rest) and bool(has(text.removesuffix(rest).strip(), book.corrections)),
        only_quotes=quoted.startswith("#") and " " not in quoted and not has(words(transcript), book.quoting),
        without_correction=rest,
    )


def clauses(transcript: str) -> list[str]:
    """Returns the sentences of a transcript that has several, and the clauses of those that have several."""
    found = [re.findall(pattern, transcript) for pattern in (r"[^.?!]+[.?!]*", r"[^,.?!;]+\??")]
    return list(
        dict.fromkeys(part.strip(" .") for parts in found if parts[1:] for part in parts if split(part))
    )


def _strip(text: str, templates: Sequence[str], *, end: bool = False) -> str:
    return _stripper(tuple(templates), end).sub("", text)


@cache
def _stripper(templates: tuple[str, ...], end: bool) -> re.Pattern[str]:
    choices = "|".join(map(re.escape, sorted(all_variants(templates), key=len, reverse=True))) or "$^"
    return re.compile(rf"( ({choices})){{1,5}}$" if end else rf"^(({choices})( |$))+")


def _mark_readings(
    text: str, book: Phrases, readings: list[str], known: Mapping[str, Mention], near: Similarity
) -> str:
    """Writes "#2" in place of words that quote or describe the second reading, and "#0" if none fits them."""
    names = "|".join(re.escape(way) for way, mention in known.items() if mention.form == "name") or "$^"
    vague = ""
    for pattern in book.gists if any(readings) else ():
        if (match := re.search(pattern.replace("{name}", f"(?:{names})"), text)) and match[0] not in known:
            gist = " ".join(
                word for word in match["gist"].split() if word not in book.lists["answer"]["dull"]
            )
            scores = [_closeness(gist, reading, near) for reading in readings]
            best, second = sorted([0, *scores], reverse=True)[:2]
            if best >= NEAR_MEANING and best - second >= LEAST_LEAD:
                return text.replace(match[0], f"#{scores.index(best) + 1}")
            vague = vague or (match[0] if gist and match[0].split()[1] in book.quoting else "")
    for number, reading in enumerate(readings, 1):
        if len(reading.split()) >= SHORTEST_QUOTE and len(text) >= 0.8 * len(reading):
            fit = fuzz.partial_ratio_alignment(reading, text, score_cutoff=NEAR_QUOTE)
            if fit:
                before, after = text[: fit.dest_start + 1].split()[:-1], text[fit.dest_end - 1 :].split()[1:]
                return " ".join([*before, f"#{number}", *after])
    return text.replace(vague, "#0") if vague else text


def _closeness(gist: str, reading: str, near: Similarity) -> float:
    shared = sum(
        a == b or (min(len(a), len(b)) > 3 and a[:5].rstrip("s") == b[:5].rstrip("s"))
        for a in gist.split()
        for b in set(reading.split())
    )
    parts = [reading, *(word for word in reading.split() if len(word) > 2)]
    return shared + max(
        (near(one, part) for one in {gist, *gist.split()} - {""} for part in parts), default=0
    )


def _mentions(
    tokens: list[str], book: Phrases, known: Mapping[str, Mention], capitals: set[str], readings: int
) -> Iterator[str | Mention]:
    at = 0
    while at < len(tokens):
        if marked := re.match(r"#(\d+)", tokens[at]):
            yield Mention(
                "numbered", frozenset([int(marked[1])] if int(marked[1]) else range(1, readings + 1))
            )
            at += 1
            continue
        for end in range(min(len(tokens), at + 8), at, -1):
            phrase = " ".join(tokens[at:end])
            stem = phrase if phrase in known else phrase.removesuffix("'s")
            mention = known.get(stem) or (_misspelled(stem, known, capitals, at) if end == at + 1 else None)
            if mention and _counts(mention, tokens, at, end, book, capitals):
                yield from () if mention.form in book.stand_ins else [stem]
                yield mention
                yield from ["'s"] * (stem != phrase)
                at = end
                break
        else:
            yield tokens[at]
            at += 1


def _misspelled(word: str, known: Mapping[str, Mention], capitals: set[str], at: int) -> Mention | None:
    forms = ("name", "card") if {word, f"{word}'s"} & capitals else ("card",) if len(word) > 4 else ()
    ways = [way for way, mention in known.items() if mention.form in forms] if forms else []
    near = [way for way in ways if way[0] == word[:1]]
    if found := process.extractOne(word, near, scorer=fuzz.ratio, score_cutoff=NEAR_SPELLING):
        # "Spaces" is not the start of "spaceship".
        return None if known[found[0]].form == "card" and len(found[0]) > len(word) + 1 else known[found[0]]
    # A sentence's first word has its capital anyway.
    names = [(sound_similarity(word, way), way) for way in ways if at and known[way].form == "name"]
    return known[max(names)[1]] if names and max(names)[0] >= NEAR_SOUND and len(word) > 2 else None


def _counts(
    mention: Mention, tokens: list[str], at: int, end: int, book: Phrases, capitals: set[str]
) -> bool:
    """The numbers in "that one" and "two cookies" pick nothing, and "will" is only a name as "Will"."""
    before, after = "".join(tokens[at - 1 : at]), " ".join(tokens[end:])
    if mention.form in ("number", "ordinal"):
        is_pronoun = tokens[at] == spelled(1) and before not in ("", *book.before_number)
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
    first, second, *_ = *text.split(), "", ""
    opens_with_a_name = first == book.stand_ins["name"][0]
    named = any(_is_a_name(part, known) for part in (*parts[:1], *parts[-1:]))
    is_addressed = named or (opens_with_a_name and second in book.question_words)
    return is_addressed and ("?" in transcript or opens_with_a_name) and bool(has(text, book.second_person))
