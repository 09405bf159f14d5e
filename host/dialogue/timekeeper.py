"""What the host does when time passes: moves bots, nudges the last writer, and grants an unopposed claim."""

from collections.abc import Callable

from host.party import moves
from host.party.bots import next_bot_move
from host.party.loop import Job, Loop
from host.party.moves import Request
from host.party.state import HOST, prompt_id
from host.party.writer import PartyWriter

CLAIM_S = 30.0
NUDGE_S = 30.0


class Timekeeper:
    def __init__(
        self, loop: Loop, writer: PartyWriter, act: Callable[[Request], None], announce: Callable[..., None]
    ) -> None:
        self._loop, self._writer, self._act, self._announce = loop, writer, act, announce
        self._nudged = ""

    def wind(self, *, quiet: bool) -> None:
        """After every job: starts the timers that the moment calls for, and drops the rest."""
        party = self._writer.party
        bot = next_bot_move(party, self._writer.resources) if quiet else None
        self._keep("claim", CLAIM_S if party.claim else None, self._grant_claim)
        self._keep("nudge", NUDGE_S if self._straggler() else None, self._nudge)
        self._keep("bot", bot[0] if bot else None, self._move_bot)

    def _keep(self, name: str, seconds: float | None, job: Job) -> None:
        if seconds is None:
            self._loop.cancel(name)
        elif not self._loop.has_timer(name):
            self._loop.set_timer(name, seconds, job)

    def _grant_claim(self) -> None:
        self._act(Request(HOST, moves.HandOver(self._writer.party.claim or "")))

    def _straggler(self) -> str | None:
        """The last of several to move, until they have had their one nudge."""
        party = self._writer.party
        if (match := party.playing) is None or party.paused or self._nudged == prompt_id(match):
            return None
        prompt = match.prompt
        return prompt.waiting[0] if prompt.answered and len(prompt.waiting) == 1 else None

    def _nudge(self) -> None:
        self._announce("talk.nudge", seat=self._straggler())
        self._nudged = prompt_id(self._writer.party.match)

    def _move_bot(self) -> None:
        if bot := next_bot_move(self._writer.party, self._writer.resources):
            self._act(bot[1])
