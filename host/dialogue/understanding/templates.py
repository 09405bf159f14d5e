"""Spells a phrase's template out. hassil parses each one once, and the slots are filled for every moment."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import product
from string import Formatter

from speech.language.numbers import without_digits
from speech.language.words import words
from speech.recognition.grammar import GAP

# It is given a slot's field and form, and returns every way to say that value.
SlotFiller = Callable[[str, str], Sequence[str]]
_words = lru_cache(20_000)(words)  # Most phrases come again at every moment.
_spelled = cache(without_digits)  # What is heard has its numbers spelled out.


@cache
def variants(template: str) -> tuple[str, ...]:
    """Returns the template with every choice made, and its slots left as they are."""
    import hassil  # It is slow to import, and a party without audio never needs it.

    expression = hassil.parse_sentence(template).expression
    assert isinstance(expression, hassil.Group)
    for slot in expression.list_references():
        # When hassil leaves a slot unfilled it keeps only the first of its two names.
        slot.list_name += f":{slot.slot_name}" if f"{{{slot.list_name}:" in template else ""
    return tuple(dict.fromkeys(map(str.strip, hassil.sample_expression(expression, expand_lists=False))))


def all_variants(templates: Iterable[str]) -> tuple[str, ...]:
    return tuple(variant for template in templates for variant in variants(template))


def spell_out(template: str, fill: SlotFiller) -> Iterator[str]:
    head, gap, rest = template.partition(GAP)
    if gap:
        yield from map(f" {GAP} ".join, product(spell_out(head, fill), spell_out(rest, fill)))
        return
    for variant in variants(template):
        if not slots_in(variant):
            yield _words(_spelled(variant))
            continue
        parts: list[Sequence[str]] = []
        for literal, field, form, _ in Formatter().parse(variant):
            parts.append([_spelled(literal)])
            if field:
                parts.append(fill(field, form or ""))
        yield from (_words("".join(pieces)) for pieces in product(*parts))


@cache
def slots_in(variant: str) -> tuple[tuple[str, str], ...]:
    """Returns the field and the form of each slot."""
    return tuple((field, form or "") for _, field, form, _ in Formatter().parse(variant) if field)
