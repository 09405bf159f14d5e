"""What to listen for, and what came of it. The caller gives phrases a meaning; speech never reads one."""

from typing import Literal

from msgspec import Struct

Verdict = Literal["act", "confirm", "ignore"]


class Grammar(Struct, frozen=True, kw_only=True):
    """One prompt's phrases. An utterance is `lead_in* phrase tail?`, in lower-case words.

    Names stand in phrases as players typed them (lower-cased), so a word may be in no dictionary.
    """

    phrases: dict[str, str]  # words -> meaning; phrases that mean the same share the string
    names: tuple[str, ...] = ()  # the players, as they write themselves
    lead_ins: tuple[str, ...] = ()  # "um", "i think"
    tails: tuple[str, ...] = ()  # "please"
    wake_word: str = ""  # the host's name, allowed before any phrase
    needs_wake_word: bool = False


class Heard(Struct, frozen=True, kw_only=True):
    """One utterance. Its words come from the grammar: talk that was no move is never written down."""

    verdict: Verdict
    meanings: tuple[str, ...] = ()  # in the order spoken; empty when ignored
    words: str = ""
    seconds: float = 0.0  # how long the speech was
