"""A decision is all that the party's loop ever gets of what was heard."""

from typing import Literal

from msgspec import Struct

from host.dialogue.conversation.signals import Options

Verdict = Literal["act", "confirm", "wait", "ignore"]


class Decision(Struct, frozen=True):
    """With "wait", the moves will probably be made in a moment, so their reply can be got ready."""

    verdict: Verdict
    moves: tuple[Options, ...] = ()
    words: str = ""
    retracts: int = 0  # The speaker went on, and this many of the last moves were not meant after all.
    named: bool = False  # It was said to the host, so it gets a reply even if it is no move.
