"""The example sentences of the wording, as the classifier's fit and the ear are given them."""

import re
from functools import cache

from host.dialogue import wording
from host.dialogue.understanding.templates import all_variants, slots_in
from host.games import GAMES
from speech.language.words import words

ADDRESSED_EVERY = 8  # The ear expects the host's name before one sentence in this many.


@cache
def examples() -> dict[str, list[tuple[str, str]]]:
    """Returns each kind's examples, as they are written and with stand-ins for their blanks."""
    found: dict[str, list[tuple[str, str]]] = {}
    for game in (None, *GAMES):
        book = wording.phrases(game)
        blanks = {blank: book.stand_ins[form][at] for blank, (form, at) in book.blanks.items()}
        kinds = list(wording.examples(game).items())
        for key, own in book.intents.items():
            plain = [phrase for phrase in all_variants(own.phrases) if not slots_in(phrase)]
            kinds += [((own.examples or [key])[0], plain)]
        for kind, texts in kinds:
            pairs = found.setdefault(f"choose {game}" if kind == "choose" else kind, [])
            pairs += [(text, words(text.format(**blanks))) for text in texts]
    return {kind: list(dict.fromkeys(pairs)) for kind, pairs in found.items() if pairs}


@cache
def _texts() -> list[str]:
    return sorted({text for pairs in examples().values() for _, text in pairs})


@cache
def vocabulary() -> frozenset[str]:
    return frozenset(word for text in _texts() for word in text.split())


@cache
def sentences() -> str:
    """The ear cannot tell whom a sentence names first, so it gets only the first stand-in of each form."""
    book, texts = wording.phrases(None), _texts()
    text = "\n".join([*texts, *(f"{book.wake_word} {text}" for text in texts[::ADDRESSED_EVERY])])
    for first, *others in book.stand_ins.values():
        text = re.sub(rf"\b({'|'.join(others)})\b", first, text) if others else text
    return text
