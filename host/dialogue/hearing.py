"""What the host does about speech: act, ask "did you say?", ask which, or give a beat for "wait".

The microphone cannot tell who spoke, so a move that cannot be undone is repeated back and made only after
two seconds in which nobody objects.
"""

from collections import Counter
from collections.abc import Callable
from typing import Literal, NamedTuple

from host.dialogue import commands
from host.dialogue.listening import Listening, listening, sayings_now
from host.dialogue.narrator import Narrator
from host.dialogue.story import Story
from host.dialogue.wording import Line, spoken_list
from host.games.game import Move, NotAllowed, Saying
from host.party import moves, offers, rules
from host.party.keeper import Keeper
from host.party.loop import Loop
from host.party.moves import Request
from host.party.state import VOICE, prompt_id
from host.photos.deck import Deck
from speech.grammar import Heard

BEAT_S = 2.0
LONGEST_BEAT_S = 5.0  # talk stretches the beat, since it may be a "wait", but not for ever
QUESTION_S = 8.0  # how long "did you say?" waits for its reply
MISSES_BEFORE_HINT = 2
LONGEST_MISS_S = 2.5  # longer talk is conversation, not a failed move
HOLD_S = 10.0  # a phone that sleeps with its button down must not leave the microphone open
HOLD_GRACE_S = 1.5  # the recognizer finishes after the button is let go
SHOW_HEARD_S = 4.0


class Pending(NamedTuple):
    kind: Literal["confirm", "which", "beat"]
    sayings: tuple[Saying, ...]
    labels: tuple[str, ...]
    prompt: str


class Hearing:
    def __init__(
        self,
        loop: Loop,
        keeper: Keeper,
        narrator: Narrator,
        story: Story,
        deck: Deck,
        act: Callable[[Request], None],
    ) -> None:
        self._loop, self._keeper, self._narrator, self._story, self._deck = (
            loop,
            keeper,
            narrator,
            story,
            deck,
        )
        self._act = act
        self._built: tuple[object, Listening] | None = None
        self._misses = 0
        self._hints: Counter[str] = Counter()
        self._held_until = float("-inf")
        self._beat_ends_by = 0.0
        self.pending: Pending | None = None
        self.words = ""
        self.someone_talking = False

    @property
    def _prompt(self) -> str:
        return prompt_id(self._narrator.shown)

    def listening(self) -> Listening:
        party, shown = self._keeper.party, self._narrator.shown
        sayings = list(sayings_now(party, shown, caught_up=self._prompt == prompt_id(party.match)))
        if self.pending and self.pending.kind == "confirm":
            sayings += [Saying("yes", commands.Reply(True)), Saying("no", commands.Reply(False))]
        elif self.pending and self.pending.kind == "which":
            sayings += [Saying(f"which_{s.key}", s.move, s.values) for s in self.pending.sayings]
        elif self.pending:
            sayings.append(Saying("wait", commands.Wait()))
        needs_name = party.setting("hearing") == "name" and not self.pending
        wanted = (sayings, party.seats, needs_name)
        if self._built is None or self._built[0] != wanted:
            self._built = wanted, listening(party, shown, self._deck, sayings, needs_name=needs_name)
        return self._built[1]

    def on_heard(self, heard: Heard) -> None:
        if self._keeper.party.setting("hearing") == "hold" and not self.pending and not self.held:
            return
        if heard.verdict == "ignore":
            self._miss(heard)
            return
        for meaning in heard.meanings:
            # Looked up afresh, so words meant for a prompt that has passed mean nothing.
            if sayings := self.listening().sayings.get(meaning):
                self.words = heard.words
                self._loop.set_timer("heard", SHOW_HEARD_S, lambda: setattr(self, "words", ""))
                self._understood(sayings, sure=heard.verdict == "act")

    def _understood(self, sayings: tuple[Saying, ...], *, sure: bool) -> None:
        # Stopping is always safe, so it needs no certainty.
        if stop := next((s for s in sayings if s.move in (commands.Wait(), commands.Reply(False))), None):
            self._act(self._request(stop.move))
        elif sure or isinstance(sayings[0].move, commands.Reply):
            self._consider(sayings)
        elif legal := self._legal(sayings):
            self._await("confirm", legal)

    def _request(self, move: Move) -> Request:
        return Request(VOICE, move, self._prompt)

    def _legal(self, sayings: tuple[Saying, ...]) -> tuple[Saying, ...]:
        party, supplies = self._keeper.party, self._keeper.supplies
        return tuple(
            saying
            for saying in sayings
            if isinstance(saying.move, commands.Command)
            or offers.allowed(party, self._request(saying.move), supplies)
        )

    def _consider(self, sayings: tuple[Saying, ...]) -> None:
        self._misses = 0
        legal = self._legal(sayings)
        if self.pending and self.pending.kind == "which":
            offered = [saying.move for saying in self.pending.sayings]
            legal = tuple(saying for saying in legal if saying.move in offered) or legal
        if len(legal) > 1:
            self._await("which", legal)
        elif legal and self._is_final(legal[0].move):
            if self.pending and self.pending.kind == "beat" and self.pending.sayings[0].move == legal[0].move:
                return  # said twice: the beat runs on
            self._await("beat", legal)
        else:
            self._act(self._request((legal or sayings)[0].move))

    def _is_final(self, move: Move) -> bool:
        if isinstance(move, commands.Command | moves.PartyMove):
            return move == moves.Start()
        return not rules.apply(self._keeper.party, self._request(move), self._keeper.supplies)[0].undo

    def _await(self, kind: Literal["confirm", "which", "beat"], sayings: tuple[Saying, ...]) -> None:
        party, shown = self._keeper.party, self._narrator.shown
        labels = tuple(self._story.label(party, shown, saying) for saying in sayings)
        self.forget()
        self.pending = Pending(kind, sayings, labels, self._prompt)
        script = self._story.script(party, shown)
        own_line = f"beats.{sayings[0].key}"
        if kind == "beat" and script.has(own_line):
            lines = script.lines(own_line, {"label": labels[0]})
        else:
            label = spoken_list(labels, "or") if kind == "which" else labels[0]
            lines = script.lines(f"talk.{kind}", {"label": label, "Label": label[0].upper() + label[1:]})
        if self._prompt == prompt_id(party.match):
            self._narrator.cut()
        self._narrator.interject([Line(line.text, 0) for line in lines])

    def keep_time(self) -> None:
        """Called after every job: the wait for a reply starts when the host has finished asking."""
        if self.pending and self.pending.prompt != self._prompt:
            self.forget()
        if self.pending and not self._narrator.speaking and not self._loop.has_timer("pending"):
            if self.pending.kind == "beat":
                self._beat_ends_by = self._loop.now() + LONGEST_BEAT_S
                self._loop.set_timer("pending", BEAT_S, self._end_beat)
            else:
                self._loop.set_timer("pending", QUESTION_S, self.forget)

    def _end_beat(self) -> None:
        assert self.pending
        if self.someone_talking and self._loop.now() < self._beat_ends_by:
            self._loop.set_timer("pending", 0.5, self._end_beat)
        else:
            self._act(self._request(self.pending.sayings[0].move))
            self.forget()

    def forget(self) -> None:
        self.pending = None
        self._loop.cancel("pending")

    def moved(self) -> None:
        self._misses = 0
        self.forget()

    def reply(self, yes: bool) -> None:
        pending = self.pending
        if pending is None or (yes and pending.kind != "confirm"):
            raise NotAllowed("not_now")
        self.forget()
        if yes:
            self._consider(pending.sayings)
        elif pending.kind == "beat" or not self._count_miss():
            script = self._story.script(self._keeper.party, self._narrator.shown)
            self._narrator.interject(
                script.lines("talk.waiting" if pending.kind == "beat" else "talk.never_mind")
            )

    def _miss(self, heard: Heard) -> None:
        match = self._keeper.party.playing
        awaited = match and match.prompt.waiting == (match.prompt.mover,) and self._narrator.idle
        if awaited and not self.pending and heard.seconds <= LONGEST_MISS_S and not self._keeper.party.paused:
            self._count_miss()

    def _count_miss(self) -> bool:
        """Each time a hint is given it takes twice the misses, or table talk would set it off all evening."""
        party, shown = self._keeper.party, self._narrator.shown
        ask = shown.prompt.ask if shown else "lobby"
        self._misses += 1
        if self._misses < MISSES_BEFORE_HINT * 2 ** self._hints[ask]:
            return False
        self._misses = 0
        self._hints[ask] += 1
        self._narrator.interject(self._story.hint(party, shown))
        return True

    @property
    def held(self) -> bool:
        return self._loop.now() < self._held_until

    def hold(self, down: bool) -> None:
        self._held_until = self._loop.now() + (HOLD_S if down else HOLD_GRACE_S * self.held)
