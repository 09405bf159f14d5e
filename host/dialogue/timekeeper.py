"""As time passes the host moves bots, hints, nudges, offers a way out of a stall, and grants a claim."""

from collections.abc import Callable

from host.dialogue.narration.storyteller import Storyteller
from host.games.game import Intent
from host.party import moves
from host.party.bots import next_bot_move
from host.party.loop import Job, Loop
from host.party.moves import Request
from host.party.state import HOST, prompt_id
from host.party.writer import PartyWriter

CLAIM_S = 30.0
NUDGE_S = HINT_S = 30.0
# After this long with nothing happening, the host offers a way on. Less would hurry a slow thinker or typist.
MOVER_STALL_S, WRITERS_STALL_S = 75.0, 120.0


class Timekeeper:
    def __init__(
        self,
        loop: Loop,
        writer: PartyWriter,
        act: Callable[[Request], None],
        teller: Storyteller,
        suggest: Callable[[Intent, str], None],
    ) -> None:
        self._loop, self._writer = loop, writer
        self._act, self._teller, self._suggest = act, teller, suggest
        self._nudged = self._offered_a_way_on = ""
        self._hinted: set[str] = set()

    def wind(self, *, quiet: bool) -> None:
        """After every job: starts the timers that the moment calls for, and drops the rest."""
        party = self._writer.party
        bot = next_bot_move(party, self._writer.resources) if quiet else None
        self._keep("claim", CLAIM_S if party.claim else None, self._grant_claim)
        self._keep("vouched", CLAIM_S if party.vouched_for else None, self._let_organizer_in)
        self._keep("nudge", NUDGE_S if self._straggler() else None, self._nudge)
        self._keep("hint", HINT_S if quiet and self._unhinted() else None, self._hint)
        self._keep("stall", self._patience() if quiet else None, self._offer_a_way_on)
        self._keep("bot", bot[0] if bot else None, self._move_bot)

    def _keep(self, name: str, seconds: float | None, job: Job) -> None:
        if seconds is None:
            self._loop.cancel(name)
        elif not self._loop.has_timer(name):
            self._loop.set_timer(name, seconds, job)

    def _grant_claim(self) -> None:
        self._act(Request(HOST, moves.HandOver(self._writer.party.claim or "")))

    def _let_organizer_in(self) -> None:
        self._act(Request(HOST, moves.Admit(self._writer.party.vouched_for or "", yes=True)))

    def _straggler(self) -> str | None:
        """The last of several to move, until they have had their one nudge."""
        party = self._writer.party
        if (match := party.playing) is None or party.paused or self._nudged == prompt_id(match):
            return None
        prompt = match.prompt
        return prompt.waiting[0] if prompt.answered and len(prompt.waiting) == 1 else None

    def _nudge(self) -> None:
        seat = self._writer.party.seat(self._straggler() or "")
        self._teller.announce(
            "talk.nudge" if seat.has_phone or seat.bot else "talk.nudge_to_lend", seat=seat.id
        )
        self._nudged = prompt_id(self._writer.party.match)

    def _unhinted(self) -> str | None:
        """Returns the question that one seat is stuck on, unless that kind has had its hint tonight."""
        party = self._writer.party
        ask = party.playing.prompt.ask if party.playing and party.sole_mover else None
        return None if ask in self._hinted else ask

    def _hint(self) -> None:
        self._hinted.add(self._unhinted() or "")
        self._teller.hint()

    def _patience(self) -> float | None:
        """Returns how long a silence makes a stall, unless this prompt has had its one offer."""
        party = self._writer.party
        match = party.playing
        if not match or match.lesson or party.paused or self._offered_a_way_on == prompt_id(match):
            return None
        if not self._awaited():
            return None
        return MOVER_STALL_S if party.sole_mover else WRITERS_STALL_S

    def _awaited(self) -> list[str]:
        party = self._writer.party
        return (
            [seat for seat in party.playing.prompt.waiting if not party.seat(seat).bot]
            if party.playing
            else []
        )

    def _offer_a_way_on(self) -> None:
        party, seats = self._writer.party, self._awaited()
        assert party.playing
        self._offered_a_way_on = prompt_id(party.playing)
        if party.sole_mover or party.playing.prompt.answered:
            first, *rest = map(moves.Skip, seats)
            self._suggest(Intent("skip_all", first, {"seats": seats}, then=tuple(rest)), "talk.stall")
        else:
            self._teller.announce("talk.all_stuck")

    def _move_bot(self) -> None:
        if bot := next_bot_move(self._writer.party, self._writer.resources):
            self._act(bot[1])
