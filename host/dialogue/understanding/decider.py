"""Decides, once for each thing said, whether it was meant for the host. It runs on the ear's thread.

A fitted network gives each candidate the probability that it was meant for her and is right, and the table of
costs gives the verdict. `training/fit_decision.py` fits the network.
"""

from collections import deque
from collections.abc import Callable
from itertools import groupby, takewhile
from operator import eq
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from host.dialogue.conversation.states import AwaitingName, AwaitingQuestion
from host.dialogue.understanding.candidates import Candidate, candidates_of
from host.dialogue.understanding.context import Context
from host.dialogue.understanding.decision import Decision
from host.dialogue.understanding.grammar import Meaning
from host.dialogue.understanding.kinds import Classifier
from host.dialogue.understanding.proposals import Proposer, is_named, words_of
from host.dialogue.understanding.verdicts import (
    Weighed,
    says_more_than_her_name,
    unless_disputed,
    with_verdict,
)
from speech.fitted import FittedNetwork, probabilities
from speech.language.words import split
from speech.recognition.heard import EarReport, Heard
from speech.segmenting.stretches import Stretch

FILE = Path(__file__).with_suffix(".npz")
RETRACT_BELOW = 0.15  # What was done early is taken back if its probability ends up lower than this.
SAME_EDGE_S = 0.2
KEPT_REQUESTS = 4  # No more fit into the time over which the table's talk is measured.
# Her name counts for what is said this soon after it. If that is no request, she says so once the speaker has
# stopped for the first of these times, or after the second at the latest.
NAME_LASTS_S, STOPPED_S, OWED_S = 1.5, 0.6, 9.0
THINKING_S = 1.3  # After her name alone people pause for longer, and "go ahead" would talk over them.
# Whoever is not answered says it again. For this long, a request that she passed over is assumed to be this
# many times as likely as otherwise.
REPEATED_WITHIN_S, REPEAT_RATIO = 30.0, 9.0


class _Done(NamedTuple):
    stretch: Stretch
    candidate: Candidate
    context: Context
    was_asked: bool

    def is_part_of(self, other: Stretch) -> bool:
        return other.start < self.stretch.start + SAME_EDGE_S and other.end >= self.stretch.end > 0


class _PassedOver(NamedTuple):
    end: float
    key: object
    chance: float


class Decider:
    def __init__(self, classifier: Classifier, explain: Callable[[Weighed], None] = lambda _: None) -> None:
        self._classifier, self._explain = classifier, explain
        self._network = FittedNetwork(FILE, "decision")
        self.reset()

    def reset(self) -> None:
        self._contexts: dict[float, Context] = {}
        self._done: _Done | None = None
        self._requests: list[Stretch] = []  # What was lately said to her is no talk between people.
        self._closed_at = 0.0  # What was done before the last thing ended here, and is not read again.
        self._passed_over: deque[_PassedOver] = deque()
        self._call: Heard[Meaning] | None = None  # This had her name in it, and has had no reply.
        self._stream_s = self._replied_until = 0.0

    @property
    def was_called(self) -> bool:
        """Her name has been said, and what follows it has not been decided."""
        return self._call is not None

    def decide(self, report: EarReport[Meaning], context: Context, now: float) -> list[Decision]:
        """`now` is the time on the loop's clock."""
        if report.now < self._stream_s or not report.now:  # A new stream has begun.
            self.reset()
        self._stream_s, decisions = report.now, []
        for (end, _), grouped in groupby(report.heard, lambda heard: (heard.stretch.end, heard.stretch.look)):
            # Stretches are about the moment at which they ended, though one of them has since made a move.
            group, then = list(grouped), self._contexts.pop(end, context)
            if not group[0].stretch.is_settled:
                self._contexts[end] = then
            fresh = (one for one in group if one.stretch.start >= self._closed_at or not self._closed_at)
            weighed = [self._weigh(heard, group, then, now - report.now) for heard in fresh]
            weighed = [unless_disputed(one, weighed) for one in weighed]
            for one in weighed:
                self._explain(one)
            # A request may end in words that are a request too, as "number two is Tom" does.
            is_taken = False
            for one in sorted(weighed, key=lambda one: one.heard.stretch.start):
                if decision := self._follow(one, is_taken=is_taken):
                    decisions.append(decision)
                    is_taken |= bool(decision.moves)
        call = self._call
        if call and (not report.now or self._is_overdue(call, report)):
            self._call, self._replied_until = None, call.stretch.end - SAME_EDGE_S
            decisions.append(Decision("ignore", words=words_of(call), named=True))
        return decisions

    def _is_overdue(self, call: Heard[Meaning], report: EarReport[Meaning]) -> bool:
        says_more, is_whole = says_more_than_her_name(call), call.stretch.closes > 0.5
        return (
            report.silence_s > (STOPPED_S if says_more else THINKING_S)
            or (says_more and is_whole and call.stretch.is_settled)
            or report.now > call.stretch.end + (2 * NAME_LASTS_S if is_whole else OWED_S)
        )

    def _weigh(
        self, heard: Heard[Meaning], group: list[Heard[Meaning]], context: Context, began: float
    ) -> Weighed:
        if heard.stretch.silence_before > THINKING_S:  # Sooner, the words may belong with those before them.
            heard = replace(heard, stretch=heard.stretch.apart_from(self._requests))
        stretch = heard.stretch
        follows_name = self._call is not None and stretch.start < self._call.stretch.end + NAME_LASTS_S
        # A request that turns out longer than it first seemed was still said to her.
        done = self._done
        if done and done.is_part_of(stretch):  # The same words must not be taken for the next answer too.
            context = done.context
        goes_on = (
            done and done.candidate.evidence.named and abs(stretch.start - done.stretch.start) < SAME_EDGE_S
        )
        is_invited = isinstance(context.talk.state, AwaitingQuestion | AwaitingName)
        named = is_named(heard) or follows_name or is_invited or bool(goes_on)
        last_words = done.candidate.words if done else ""
        proposer = Proposer(heard, context, self._classifier, began + stretch.start)
        found = candidates_of(proposer, named=named, last_words=last_words, around=list(map(words_of, group)))
        inputs = np.array([one.evidence.inputs() for one in found], np.float32)
        chances = probabilities(self._network.logits(inputs))[:, 0].tolist() if found else []
        pairs = [(self._as_a_repeat(*pair), pair[1]) for pair in zip(chances, found, strict=True)]
        weighed = Weighed(heard, context, named, sorted(pairs, key=lambda one: -one[0]))
        if found and not isinstance(context.talk.state, AwaitingName):
            weighed = with_verdict(weighed)
        is_over = self._done and stretch.start < self._done.stretch.end
        if found and stretch.is_settled and weighed.verdict == "ignore" and not is_over:
            chance, likeliest = max(zip(chances, found, strict=True), key=lambda one: one[0])
            self._passed_over.append(_PassedOver(stretch.end, likeliest.key, chance))
        return weighed

    def _as_a_repeat(self, chance: float, candidate: Candidate) -> float:
        start, earlier = candidate.evidence.stretch.start, self._passed_over
        while earlier and earlier[0].end < start - REPEATED_WITHIN_S:
            earlier.popleft()
        before = [one.chance for one in earlier if one.key == candidate.key and one.end < start]
        raised = chance * (1 + (REPEAT_RATIO - 1) * max(before, default=0))
        return raised / (raised + 1 - chance)

    def _follow(self, weighed: Weighed, *, is_taken: bool) -> Decision | None:
        """Stretches overlap and are looked at several times, and each thing said must be done once."""
        stretch, done, chosen = weighed.heard.stretch, self._done, weighed.chosen
        moves, retracts = chosen.moves if chosen else (), 0
        if done and stretch.end and stretch.start < done.stretch.end - SAME_EDGE_S / 2:
            if (stretch.start, stretch.end) == (done.stretch.start, done.stretch.end):
                return self._second_thoughts(weighed, done)
            says_more = len(split(words_of(weighed.heard))) > done.candidate.evidence.words
            if not (done.is_part_of(stretch) and says_more):
                return None
            if not chosen or weighed.verdict == "ignore":
                # A name or a number by itself is also how a sentence starts.
                went_on = done.candidate.evidence.words == 1 and (
                    stretch.crosses < 0.5 < stretch.opens or stretch.stands_alone
                )
                return self._second_thoughts(weighed, done) if went_on else None
            same = sum(takewhile(bool, map(eq, done.candidate.key, chosen.key)))
            same *= not (done.was_asked and weighed.verdict == "act")  # The rest has settled her question.
            moves, retracts = moves[same:], len(done.candidate.moves) - same
        if not chosen or weighed.verdict == "ignore":
            is_new = stretch.start >= self._replied_until
            if weighed.named and is_new and weighed.heard.transcript and words_of(weighed.heard):
                self._call = weighed.heard
            return None
        if is_taken or not moves:
            return None
        if weighed.verdict == "wait":
            return Decision("wait", moves)
        if done and done.stretch.end < stretch.start + SAME_EDGE_S / 2:
            self._closed_at = max(0, done.stretch.end - SAME_EDGE_S)
        self._done, self._call = _Done(stretch, chosen, weighed.context, weighed.verdict == "confirm"), None
        self._passed_over.clear()
        self._requests = [one for one in self._requests[-KEPT_REQUESTS:] if one.end <= stretch.start]
        self._requests += [stretch] * (weighed.verdict == "act" and stretch.end > 0)
        if weighed.verdict == "confirm":  # People answer "did you say?" by saying it again.
            self._passed_over.append(_PassedOver(stretch.end, chosen.key, weighed.candidates[0][0]))
        return Decision(weighed.verdict, moves, words_of(weighed.heard), retracts, weighed.named)

    def _second_thoughts(self, weighed: Weighed, done: _Done) -> Decision | None:
        still = max(
            (chance for chance, one in weighed.candidates if one.key == done.candidate.key), default=0
        )
        if not weighed.heard.stretch.is_settled or still >= RETRACT_BELOW:
            return None
        self._done, self._requests = None, [one for one in self._requests if one != done.stretch]
        return Decision("ignore", retracts=len(done.candidate.moves))
