"""What to listen for, and what came of it. The caller gives phrases a meaning; speech never reads one."""

from typing import Literal

from msgspec import Struct

Verdict = Literal["act", "confirm", "ignore"]
GAP = "~"


class Grammar(Struct, frozen=True, kw_only=True):
    """One prompt's phrases, in lower-case words. `phrasebook` says how they make up an utterance.

    Names stand in phrases as players typed them (lower-cased), so a word may be in no dictionary.
    """

    phrases: dict[str, str]  # words -> meaning; phrases that mean the same share the string
    names: tuple[str, ...] = ()  # the players, as they write themselves
    lead_ins: tuple[str, ...] = ()  # "um", "i think"
    tails: tuple[str, ...] = ()  # "please"
    # Many more of each. Only Whisper is given these: the others would hear them in any talk.
    rare_phrases: dict[str, str] = {}  # one may have a GAP, which any number of `links` can fill
    links: tuple[str, ...] = ()  # "is", "has got to be", "um"
    rare_lead_ins: tuple[str, ...] = ()
    rare_tails: tuple[str, ...] = ()
    corrections: tuple[str, ...] = ()  # "no", "i mean": what follows replaces what went before
    chained: frozenset[str] = frozenset()  # meanings that can follow one another in one breath
    primer: str = ""  # text with the likely words and the names in it, as they are written
    wake_word: str = ""  # the host's name, allowed before or after any phrase
    needs_wake_word: bool = False


class Heard(Struct, frozen=True, kw_only=True):
    """One utterance. Its words come from the grammar: talk that was no move is never written down."""

    verdict: Verdict
    meanings: tuple[str, ...] = ()  # in the order spoken; empty when ignored
    words: str = ""
    seconds: float = 0.0  # how long the speech was
    retracts: int = 0  # the speaker went on, and this many of the last meanings were not meant after all
