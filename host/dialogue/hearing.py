"""What the host does about speech: act, ask "did you say?", ask which, or give a beat for "wait".

The microphone cannot tell who spoke, so a move that cannot be undone is repeated back and made only after
two seconds in which nobody objects.
"""

from collections import Counter, deque
from collections.abc import Callable
from typing import Literal, NamedTuple

from host.dialogue import commands
from host.dialogue.foresight import asking, is_final, likely_replies
from host.dialogue.narration.narrator import Narrator
from host.dialogue.narration.story import Story
from host.dialogue.rowdy import Rowdy
from host.dialogue.understanding.grammar import Listening, listening, sayings_now
from host.dialogue.wording import Line
from host.games.game import Intent, Move, NotAllowed
from host.party import moves, offers, rules
from host.party.loop import Loop
from host.party.moves import Request
from host.party.state import VOICE, Match, Party, prompt_id
from host.party.writer import PartyWriter
from host.photos.deck import Deck
from speech.recognition.grammar import Heard

BEAT_S = 2.0
LONGEST_BEAT_S = 5.0  # talk stretches the beat, since it may be a "wait", but not for ever
QUESTION_S = 8.0  # how long "did you say?" waits for its reply
MISSES_BEFORE_HINT = 2
LONGEST_MISS_S = 2.5  # longer talk is conversation, not a failed move
SHOW_HEARD_S = 4.0


Kind = Literal["confirm", "which", "beat"]


class Pending(NamedTuple):
    kind: Kind
    intents: tuple[Intent, ...]
    labels: tuple[str, ...]
    prompt: str
    more: tuple[Intent, ...] = ()  # said in the same breath
    final: bool = False  # only its own phrase confirms it aloud


class _Done(NamedTuple):
    """What came of one meaning, in case it is retracted."""

    before: Party
    after: Party
    pending: Pending | None


class Hearing:
    def __init__(
        self,
        loop: Loop,
        writer: PartyWriter,
        narrator: Narrator,
        story: Story,
        deck: Deck,
        act: Callable[[Request], None],
    ) -> None:
        self._loop, self._writer, self._narrator, self._story, self._deck = (
            loop,
            writer,
            narrator,
            story,
            deck,
        )
        self._act = act
        self._built: tuple[object, Listening] | None = None
        self._misses = 0
        self._hints: Counter[str] = Counter()
        self._rowdy = Rowdy(loop.now)
        self._done: deque[_Done] = deque(maxlen=rules.UNDO_DEPTH)
        self._spoken_over: Match | None = None  # the match as it was before the last spoken move
        self._foreseen: object = None
        self._beat_ends_by = 0.0
        self.pending: Pending | None = None
        self.words = ""
        self.someone_talking = False

    @property
    def _prompt(self) -> str:
        return prompt_id(self._narrator.shown)

    def listening(self) -> Listening:
        party, shown = self._writer.party, self._narrator.shown
        intents = list(sayings_now(party, shown, caught_up=self._prompt == prompt_id(party.match)))
        if self.pending and self.pending.kind == "confirm":
            intents += [] if self.pending.final else [Intent("yes", commands.Reply(True))]
            intents.append(Intent("no", commands.Reply(False)))
        elif self.pending and self.pending.kind == "which":
            intents += [Intent(f"which_{s.key}", s.move, s.values) for s in self.pending.intents]
        elif self.pending:
            intents.append(Intent("wait", commands.Wait()))
        needs_name = party.setting("hearing") == "name" and not self.pending
        wanted = (intents, party.seats, needs_name)
        if self._built is None or self._built[0] != wanted:
            self._built = wanted, listening(party, shown, self._deck, intents, needs_name=needs_name)
        return self._built[1]

    @property
    def open(self) -> bool:
        """Whether speech counts just now."""
        return self._writer.party.setting("hearing") != "hold" or bool(self.pending) or self._rowdy.held

    def look_ahead(self) -> None:
        """Has the voice render the replies that may be wanted next."""
        party, now = self._writer.party, self.listening()
        if self._foreseen != (now, party.match):
            self._foreseen = now, party.match
            intents = (found[0] for found in now.intents.values())
            for text in likely_replies(self._story, party, self._writer.resources, intents):
                self._narrator.mouth.prepare(text)

    def on_heard(self, heard: Heard) -> None:
        for _ in range(heard.retracts):
            self._retract(quietly=bool(heard.meanings))
        if not self.open:
            self._done.clear()
            return
        if heard.verdict == "ignore":
            if not heard.retracts:
                self._miss(heard)
            return
        for at, meaning in enumerate(heard.meanings):
            before, waiting = self._writer.party, self.pending
            # Looked up afresh, so words meant for a prompt that has passed mean nothing.
            known = self.listening().intents
            if intents := known.get(meaning):
                self.words = heard.words
                self._loop.set_timer("heard", SHOW_HEARD_S, lambda: setattr(self, "words", ""))
                if heard.verdict == "confirm":
                    self._doubted(intents, tuple(known[m][0] for m in heard.meanings[at + 1 :] if m in known))
                    return
                self._consider(intents)
            self._done.append(
                _Done(before, self._writer.party, None if self.pending is waiting else self.pending)
            )

    def _retract(self, *, quietly: bool) -> None:
        """Takes back what the last meaning did, unless something else has happened since."""
        if not self._done:
            return
        done, party = self._done.pop(), self._writer.party
        if done.pending and done.pending is self.pending:
            self.forget()
            self._narrator.interject([])
        elif party.paused and not done.before.paused:
            self._act(self._request(moves.Resume()))
        elif party.undo and party.match == done.after.match and party.undo[-1].match == done.before.match:
            self._spoken_over = None  # the host's own second thoughts are no correction by the table
            self._narrator.cut()
            self._act(self._request(moves.Undo()))
            if quietly:
                self._narrator.cut()

    def _doubted(self, intents: tuple[Intent, ...], more: tuple[Intent, ...]) -> None:
        move = intents[0].move
        said_again = self.pending and self.pending.intents[0].move == move and not more
        # Stopping is always safe, and a reply cannot be asked about in its turn.
        if said_again or any(isinstance(s.move, commands.Wait | commands.Reply) for s in intents):
            self._consider(intents)
        elif legal := self._legal(intents):
            self._await("confirm", legal, self._legal(more))

    def _request(self, move: Move) -> Request:
        return Request(VOICE, move, self._prompt)

    def _legal(self, intents: tuple[Intent, ...]) -> tuple[Intent, ...]:
        party, resources = self._writer.party, self._writer.resources
        return tuple(
            intent
            for intent in intents
            if isinstance(intent.move, commands.Command)
            or offers.allowed(party, self._request(intent.move), resources)
        )

    def _consider(self, intents: tuple[Intent, ...]) -> None:
        self._misses = 0
        legal = self._legal(intents)
        # The same words can be several things, as when a player is called Help. These come first.
        stops = [s for s in legal if s.move in (commands.Wait(), commands.Reply(False))][:1]
        offered = (
            [s.move for s in self.pending.intents] if self.pending and self.pending.kind == "which" else []
        )
        asked = [s for s in legal if s.move in offered]
        plays = [s for s in legal if not isinstance(s.move, commands.Command | moves.PartyMove)]
        legal = tuple(stops or asked or plays or legal)
        if len(legal) > 1:
            self._await("which", legal)
        elif legal and self._is_final(legal[0].move):
            if self.pending and self.pending.kind == "beat" and self.pending.intents[0].move == legal[0].move:
                return  # said twice: the beat runs on
            self._await("beat", legal)
        else:
            before = self._writer.party
            self._act(self._request((legal or intents)[0].move))
            if plays and self._writer.party.match != before.match:
                self._spoken_over = before.match

    def _is_final(self, move: Move) -> bool:
        return is_final(self._writer.party, move, self._writer.resources)

    def _await(self, kind: Kind, intents: tuple[Intent, ...], more: tuple[Intent, ...] = ()) -> None:
        party, shown = self._writer.party, self._narrator.shown
        named = intents if kind == "which" else (intents[0], *more)
        labels = tuple(self._story.label(party, shown, intent) for intent in named)
        # A stray "yeah" must never complete a step that cannot be undone.
        final = kind == "confirm" and len(intents) == 1 and self._is_final(intents[0].move)
        self.forget()
        self.pending = Pending(kind, intents, labels, self._prompt, more, final)
        lines = asking(self._story, party, shown, "say_again" if final else kind, labels, intents[0].key)
        if self._prompt == prompt_id(party.match):
            self._narrator.cut()
        self._narrator.interject([Line(line.text, 0) for line in lines])

    def keep_time(self) -> None:
        """Called after every job: the wait for a reply starts when the host has finished asking."""
        party = self._writer.party
        if self.pending and self.pending.prompt != self._prompt:
            self.forget()
        if self.pending and not self._narrator.speaking and not self._loop.has_timer("pending"):
            if self.pending.kind == "beat":
                self._beat_ends_by = self._loop.now() + LONGEST_BEAT_S
                self._loop.set_timer("pending", BEAT_S, self._end_beat)
            else:
                self._loop.set_timer("pending", QUESTION_S, self.forget)
        if self._spoken_over and party.match == self._spoken_over:  # a spoken move has been undone
            self._spoken_over = None
            self._rowdy.corrected()
        quiet = self._narrator.idle and not self.pending
        if quiet and party.setting("hearing") == "open" and self._rowdy.time_to_offer():
            self._narrator.interject(self._story.script(party, self._narrator.shown).lines("talk.rowdy"))

    def _end_beat(self) -> None:
        assert self.pending
        if self.someone_talking and self._loop.now() < self._beat_ends_by:
            self._loop.set_timer("pending", 0.5, self._end_beat)
        else:
            self._act(self._request(self.pending.intents[0].move))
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
            self._consider(pending.intents)
            for intent in pending.more:
                self._consider((intent,))
            return
        self._rowdy.corrected()
        if pending.kind == "beat" or not self._count_miss():
            script = self._story.script(self._writer.party, self._narrator.shown)
            self._narrator.interject(
                script.lines("talk.waiting" if pending.kind == "beat" else "talk.never_mind")
            )

    def _miss(self, heard: Heard) -> None:
        match = self._writer.party.playing
        awaited = match and match.prompt.waiting == (match.prompt.mover,) and self._narrator.idle
        if awaited and not self.pending and heard.seconds <= LONGEST_MISS_S and not self._writer.party.paused:
            self._count_miss()

    def _count_miss(self) -> bool:
        """Each time a hint is given it takes twice the misses, or table talk would set it off all evening."""
        party, shown = self._writer.party, self._narrator.shown
        ask = shown.prompt.ask if shown else "lobby"
        self._misses += 1
        if self._misses < MISSES_BEFORE_HINT * 2 ** self._hints[ask]:
            return False
        self._misses = 0
        self._hints[ask] += 1
        self._narrator.interject(self._story.hint(party, shown))
        return True

    def hold(self, down: bool) -> None:
        self._rowdy.hold(down)
