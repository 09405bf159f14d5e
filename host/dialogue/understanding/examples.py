"""The example sentences of the wording, as the sentence model and the ear are given them."""

import re
from functools import cache

from host.dialogue import wording
from host.dialogue.understanding.sentence import has
from host.dialogue.understanding.templates import all_variants, slots_in
from host.games import GAMES
from host.games.game import words

ADDRESSED_EVERY = 8  # The ear expects the host's name before one sentence in this many.


@cache
def examples() -> dict[str, dict[str, list[str]]]:
    """Returns each game's examples by kind, with the party's among them and stand-ins for their slots."""
    found: dict[str, dict[str, list[str]]] = {}
    for game in GAMES:
        book, kinds = wording.phrases(game), found.setdefault(game, {})
        blanks = {blank: book.stand_ins[form][at] for blank, (form, at) in book.blanks.items()}
        sources = [wording.examples(None), wording.examples(game)]
        sources += [{f"choose {other}": wording.examples(other).get("choose", [])} for other in GAMES]
        for key, own in book.intents.items():
            plain = [phrase for phrase in all_variants(own.phrases) if not slots_in(phrase)]
            sources += [{(own.examples or [key])[0]: plain}] if plain else []
        for kind, texts in (item for source in sources for item in source.items() if item[0] != "choose"):
            kinds.setdefault(kind, []).extend(words(text.format(**blanks)) for text in texts)
    return found


@cache
def vocabulary() -> frozenset[str]:
    return frozenset(word for text in _texts() for word in text.split())


@cache
def can_be_negated(game: str, kind: str) -> bool:
    return any(has(text, wording.phrases(game).negations) for text in examples()[game][kind])


@cache
def sentences() -> str:
    """The ear cannot tell whom a sentence names first, so it gets only the first stand-in of each form."""
    book, texts = wording.phrases(None), _texts()
    text = "\n".join([*texts, *(f"{book.wake_word} {text}" for text in texts[::ADDRESSED_EVERY])])
    for first, *others in book.stand_ins.values():
        text = re.sub(rf"\b({'|'.join(others)})\b", first, text) if others else text
    return text


def _texts() -> list[str]:
    return sorted({text for kinds in examples().values() for own in kinds.values() for text in own})
