"""Who has the floor. This is the whole policy, and it knows no clock or device of its own.

| While she speaks, or is about to     | She                                                        |
|--------------------------------------|------------------------------------------------------------|
| A voice that stands out begins       | Drops her volume, until it is known whether it was for her |
| That was her name, "wait" or a move  | Stops: the host hushes her when the decision reaches it    |
| Side talk, "mm-hm", a cough, plates  | Reads on                                                   |
| A laugh after a joke                 | Waits until it dies, and takes back a line begun too soon  |
| Loud talk when she has a question    | Waits briefly for a gap                                    |
"""

from typing import Literal

from msgspec import Struct

Wait = Literal["for a laugh", "for a gap"]

DUCKED = 0.18  # This is 15 dB softer, so that she can be talked over and still be followed.
# She stays soft this long after a voice, which its decision needs, and no longer than the second in all.
DECIDING_S, LONGEST_DUCK_S = 0.25, 1.8
ATTENTION_S = 1.0  # She stays soft this long after something that is probably for her.
LONGEST_LAUGH_S, LONGEST_GAP_WAIT_S = 6.0, 1.5
# A laugh takes a moment to be told from talk, and may start this late after its joke.
TELLING_S, LATE_LAUGH_S = 0.5, 2.0


class Room(Struct, frozen=True):
    talking: bool = False  # Someone is speaking, and it is not the host's own echo.
    barging_in: bool = False  # That voice has just begun, and stands out from the table's talk.
    laughing: bool = False


class TurnTaking:
    def __init__(self) -> None:
        self._room = Room()
        self._barged_at = self._soft_until = self._joke_at = float("-inf")

    def hear(self, room: Room, now: float) -> None:
        if room.barging_in and not self._room.barging_in:
            self._barged_at = now
        if room.barging_in and now < self._barged_at + LONGEST_DUCK_S:
            self._soft_until = max(self._soft_until, now + DECIDING_S)
        self._room = room

    def attend(self, now: float) -> None:
        """What is being said is probably for her."""
        self._soft_until = now + ATTENTION_S

    def reply(self) -> None:
        """Her next line answers what was said, so it is at full volume and waits for nothing."""
        self._barged_at = self._soft_until = self._joke_at = float("-inf")

    def gain(self, now: float) -> float:
        return DUCKED if now < self._soft_until else 1.0

    def waits(self, why: Wait, since: float, now: float) -> bool:
        """Whether her next line must still wait, which it began to do at `since`."""
        if why == "for a gap":
            return (self._room.talking or self._room.laughing) and now < since + LONGEST_GAP_WAIT_S
        self._joke_at = since
        may_be_a_laugh = self._room.barging_in and now < min(self._barged_at, since) + TELLING_S
        return (self._room.laughing or may_be_a_laugh) and now < since + LONGEST_LAUGH_S

    def gives_way(self, now: float, *, is_waiting: bool) -> bool:
        """Whether a line that she has begun stops for a late laugh, or stays stopped."""
        return self._room.laughing and now < self._joke_at + (LONGEST_LAUGH_S if is_waiting else LATE_LAUGH_S)
