"""The host: takes requests from phones, voices and bots, has them applied, and tells what came of them.

Everything here runs on the loop's thread.
"""

from collections.abc import Callable

from msgspec import Struct

from host.dialogue import commands
from host.dialogue.hearing import Hearing, Pending
from host.dialogue.narration.answers import Teacher
from host.dialogue.narration.narrator import Cue, Narrator, SpeechOutput
from host.dialogue.narration.script import Script
from host.dialogue.narration.story import Story
from host.dialogue.timekeeper import Timekeeper
from host.dialogue.understanding.grammar import sound_alikes
from host.dialogue.wording import Line
from host.games.game import NotAllowed, require
from host.party import moves, rules
from host.party.change import MatchEvent
from host.party.loop import Loop
from host.party.moves import Request
from host.party.rights import may_hold
from host.party.state import Match, Party, Sender, prompt_id
from host.party.writer import PartyWriter
from host.photos.deck import Deck
from speech.recognition.grammar import Heard

QUESTION_S = 10.0
_CUTTING_IN = (moves.EndGame, moves.StartFresh, moves.NewEvening, moves.StopTeaching)
_IN_A_GAME = (moves.Pause, moves.LastRound, moves.EndGame, moves.TurnPage, moves.StopTeaching)
REMEMBERED_REPLIES = 1000


class Receipt(Struct, frozen=True, omit_defaults=True):
    ok: bool
    reason: str = ""
    message: str = ""


class Scene(Struct, frozen=True):
    """All that pages are built from. It is frozen, so any thread can read it."""

    party: Party
    shown: Match | None
    caption: str = ""
    speaking: bool = False
    busy: bool = False  # speaking, or between two lines
    heard: str = ""
    pending: Pending | None = None
    sound_checked: bool = False


class Host:
    def __init__(
        self,
        loop: Loop,
        writer: PartyWriter,
        deck: Deck,
        mouth: SpeechOutput,
        on_line: Callable[[Line], None],
    ) -> None:
        self._loop, self._writer = loop, writer
        self._story = Story(Script(deck))
        self._replies: dict[str, Receipt] = {}
        self._sound_checked = False
        self._teacher = Teacher(self._story, writer.resources)
        self._on_line = on_line
        self._timekeeper = Timekeeper(
            loop, writer, self._act_aloud, lambda seat: self.announce("talk.nudge", seat=seat)
        )
        self.narrator = Narrator(loop, mouth, writer.party.match, self._saying)
        self.hearing = Hearing(loop, writer, self.narrator, self._story, deck, self._act_aloud)

    @property
    def party(self) -> Party:
        return self._writer.party

    @property
    def _caught_up(self) -> bool:
        return prompt_id(self.narrator.shown) == prompt_id(self.party.match)

    @property
    def awaits_a_voice(self) -> bool:
        match = self.party.playing
        mover = match.prompt.mover if match and match.prompt.waiting == (match.prompt.mover,) else None
        return (
            mover is not None
            and self.narrator.idle
            and not self.party.paused
            and not self.party.seat(mover).bot
        )

    def _saying(self, line: Line) -> None:
        self._teacher.why = line.why or self._teacher.why
        self._on_line(line)

    def on_heard(self, heard: Heard) -> None:
        if self._loop.has_timer("question"):
            self._loop.cancel("question")
            if heard.verdict == "ignore":
                self.narrator.interject(self.lines("talk.no_answer"))
                return
        self.hearing.on_heard(heard)

    def scene(self) -> Scene:
        narrator, hearing = self.narrator, self.hearing
        return Scene(
            self.party,
            narrator.shown,
            narrator.caption,
            narrator.speaking,
            not narrator.idle,
            hearing.words,
            hearing.pending,
            self._sound_checked,
        )

    def lines(self, key: str, **values: object) -> list[Line]:
        return self._story.script(self.party, self.narrator.shown).lines(key, values)

    def announce(self, key: str, **values: object) -> None:
        """Says something after whatever is being told."""
        self._tell(self.lines(key, **values))

    def _tell(self, lines: list[Line]) -> None:
        self.narrator.tell(Cue(line, self.party.match) for line in lines)

    def greet(self) -> None:
        self.narrator.hold(self.party.paused)
        if self.party.dormant_since is not None:
            self.narrator.interject(self.lines("talk.greeting")[:1] + self._story.recap(self.party))
        elif self.party.playing:
            self.narrator.interject(self.lines("talk.back_again") + self._story.recap(self.party))
        else:
            self.announce("talk.greeting")

    def submit(self, request: Request) -> Receipt:
        """A request that comes twice gets its first reply."""
        if request.id in self._replies:
            return self._replies[request.id]
        reply = Receipt(True)
        try:
            if isinstance(request.move, commands.Command):
                require(
                    request.sender.kind != "phone" or self.party.owner(request.sender.phone), "not_seated"
                )
                if request.move == commands.Idea():
                    reply = Receipt(True, message=self._teacher.idea(self.narrator.shown))
                else:
                    self._obey(request.move, request.sender)
            elif not self._writer.has_applied(request):
                self._apply(request)
        except NotAllowed as refusal:
            reply = Receipt(False, refusal.reason, self._story.refusal(self.party, refusal))
            if not request.move.secret:  # why an answer was refused is its writer's business
                self._teacher.why = self._story.reason(self.party, refusal)
        if request.id and reply.reason != "not_saved":
            self._replies[request.id] = reply
            if len(self._replies) > REMEMBERED_REPLIES:
                del self._replies[next(iter(self._replies))]
        return reply

    def _act_aloud(self, request: Request) -> None:
        if not (reply := self.submit(request)).ok:
            self.narrator.interject([Line(reply.message)])

    def _apply(self, request: Request) -> None:
        before, caught_up = self.party, self._caught_up
        answers = rules.answers_a_prompt(request)
        require(
            caught_up or not answers, "too_soon" if request.prompt == prompt_id(before.match) else "stale"
        )
        # "No game is going" would give away an ending that is still being told.
        require(caught_up or before.playing or not isinstance(request.move, _IN_A_GAME), "too_soon")
        steps = self._writer.apply(request)
        if answers or before.paused != self.party.paused:
            self.hearing.moved()
        self.narrator.hold(self.party.paused)
        if self.party.paused and not before.paused:
            self.narrator.interject(self.lines("talk.paused") if self.party.dormant_since is None else [])
        elif isinstance(request.move, moves.Adjust | moves.Respell):
            # These are about the voice itself, so they are heard at once.
            self.narrator.interject(beat.line for beat in self._story.beats(self.party, steps) if beat.line)
        elif isinstance(request.move, moves.Resume):
            if caught_up:
                self.narrator.cut()
            self.narrator.interject(self.lines("talk.resumed"))
            self.narrator.tell([*self._story.beats(self.party, steps), Cue(None, self.party.match)])
            self._tell(self._story.recap(self.party) if caught_up else [])
        elif isinstance(request.move, moves.TurnPage):
            self.narrator.cut()
            self.narrator.tell(self._story.beats(self.party, steps))
            self._tell(self._story.recap(self.party) if self.party.match else [])
        else:
            if isinstance(request.move, _CUTTING_IN):
                self.narrator.cut()
                answers = True
            self._narrate(before, steps, answers=answers, caught_up=caught_up)
            for name, other in sound_alikes(before, self.party):
                self.announce("talk.sound_alike", name=name, other=other)

    def _narrate(self, before: Party, steps: list[MatchEvent], *, answers: bool, caught_up: bool) -> None:
        match = self.party.match
        beats = self._story.beats(self.party, steps)
        if (answers and beats) or _asking(before.match) != _asking(match):
            beats += [Cue(line, match) for line in self._story.ask(self.party)]
        if answers and beats:
            self.narrator.cut()  # whoever moved has heard enough
        elif caught_up and self._caught_up:
            self.narrator.show(match)
        self.narrator.tell([*beats, Cue(None, match)])

    def _obey(self, command: commands.Command, sender: Sender) -> None:
        party, narrator, story = self.party, self.narrator, self._story
        match command:
            case commands.Repeat() if party.playing and party.playing.lesson and not party.paused:
                self._apply(Request(sender, moves.TurnPage(0)))
            case commands.Repeat() if self._caught_up or party.paused or not narrator.last_told:
                if self._caught_up:
                    narrator.cut()
                narrator.interject(story.recap(party))
            case commands.Repeat():
                # A line that is broken off is said again by itself.
                narrator.interject(
                    [] if narrator.speaking or not narrator.last_told else [narrator.last_told]
                )
            case commands.ReadAgain(answer):
                narrator.interject(story.reading(party, narrator.shown, answer))
            case commands.Score():
                narrator.interject(story.score(party, narrator.shown))
            case commands.Help():
                narrator.interject(story.hint(party, narrator.shown) + self.lines("talk.help"))
            case commands.Hurry():
                lagging = not self._caught_up
                narrator.cut()
                self._tell(story.ask(party) if lagging else [])
            case commands.Hello():
                self._sound_checked = True
                narrator.interject(self.lines("talk.hello"))
            case commands.Wait():
                self.hearing.reply(False)
            case commands.Reply(yes):
                self.hearing.reply(yes)
            case commands.Hold(down):
                require(not down or may_hold(party, sender), "not_now")
                self.hearing.hold(down)
                if down and self._caught_up:
                    narrator.cut()
            case _:
                narrator.interject(self._teacher.answer(command, party, narrator.shown))
                if command == commands.Question():
                    self._loop.set_timer("question", QUESTION_S, lambda: None)

    def keep_time(self) -> None:
        """After every job of the loop."""
        self.hearing.keep_time()
        self._timekeeper.wind(quiet=self.narrator.idle and not self.hearing.pending)


def _asking(match: Match | None) -> object:
    return match and (prompt_id(match), match.prompt.ask, match.prompt.values)
