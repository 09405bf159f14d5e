"""The host: takes requests from phones, voices and bots, and carries out the conversation's effects.

Everything here runs on the loop's thread.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from host.dialogue import commands
from host.dialogue.conversation import machine, signals
from host.dialogue.conversation.states import Conversation
from host.dialogue.narration.answers import Answers
from host.dialogue.narration.narrator import Narrator
from host.dialogue.narration.retelling import Reteller
from host.dialogue.narration.script import Line, Script
from host.dialogue.narration.story import Story
from host.dialogue.narration.storyteller import Storyteller
from host.dialogue.reactions import Reaction, Reactions
from host.dialogue.timekeeper import Timekeeper
from host.dialogue.understanding.context import Context
from host.dialogue.understanding.decision import Decision
from host.dialogue.understanding.grammar import Listening, sound_alikes
from host.dialogue.understanding.intents import option_for
from host.dialogue.understanding.interpreter import Interpreter
from host.games.game import Event, Intent, Move, NotAllowed, require
from host.party import moves, rules
from host.party.loop import Loop
from host.party.losses import losses
from host.party.moves import Request
from host.party.rights import may_hold
from host.party.state import HOST, VOICE, Moment, Party, prompt_id
from host.party.writer import PartyWriter
from host.photos.deck import Deck
from speech.synthesis.speakable import as_read

REMEMBERED_RECEIPTS = 1000
SHOW_HEARD_S = 4.0
LONGEST_PREVIEW = 200
_IN_A_GAME = (moves.Pause, moves.LastRound, moves.EndGame, moves.TurnPage, moves.StopTeaching)
_REGROUPING = (moves.Pair, moves.Unpair, moves.TakeSeat)


class Receipt(Struct, frozen=True, omit_defaults=True):
    ok: bool
    reason: str = ""
    message: str = ""
    label: str = ""  # A warning comes with the words for the button that goes ahead.


class Scene(Struct, frozen=True):
    """All that pages know of the host. It is frozen, so any thread can read it."""

    moment: Moment
    caption: str
    speaking: bool
    busy: bool  # The host is speaking, or is between two lines.
    heard: str
    pending: dict[str, object] | None
    sound_checked: bool
    learns_names: bool
    event: tuple[int, Event] | None
    reactions: tuple[Reaction, ...]


class Host:
    def __init__(self, loop: Loop, writer: PartyWriter, deck: Deck, on_line: Callable[[Line], None]) -> None:
        def saying(line: Line) -> None:
            self._answers.why = line.why or self._answers.why
            on_line(line)
            if line.is_question:
                loop.set_timer("invitation", self.narrator.output.delay_s, self._invite)

        self._loop, self._writer = loop, writer
        self._script = Script(deck)
        self._story = Story(self._script)
        self._answers = Answers(self._story, writer.resources)
        self._interpreter = Interpreter(deck, writer.resources)
        self.narrator = Narrator(loop, writer.party.match, saying)
        self.teller = Storyteller(writer, self.narrator, self._story)
        self._reteller = Reteller(self.narrator, self._story, writer.resources)
        self._timekeeper = Timekeeper(loop, writer, self._submit_aloud, self.teller, self._suggest)
        self._reactions = Reactions(loop)
        self.narrator.on_laugh = self._note_laugh
        self._receipts: dict[str, Receipt] = {}
        self._heard, self._sound_checked, self._someone_talking = "", False, False
        self._transcribes = False
        self._prepared_for: object = None
        self._on_spoken_move: Callable[[Move | None, Moment], None] = lambda *_: None
        self.before_request: Callable[[], None] = lambda: None
        self.conversation = Conversation(self._situation(), moved_at=loop.now(), spoke_at=loop.now())

    @property
    def party(self) -> Party:
        return self._writer.party

    @property
    def _keeps_to_phrases(self) -> bool:
        return self._script.has_microphone and not self._transcribes

    @property
    def _learns_names(self) -> bool:
        return self._script.has_microphone and self._transcribes

    def scene(self) -> Scene:
        narrator, moment, pending = self.narrator, self.teller.moment, self.conversation.pending
        return Scene(
            moment,
            narrator.caption,
            narrator.speaking,
            not narrator.idle,
            self._heard,
            {"kind": pending.kind, "labels": self._story.labels(moment, pending)} if pending else None,
            self._sound_checked,
            self._learns_names,
            narrator.event,
            self._reactions.showing,
        )

    def after_job(self) -> None:
        self._step(self._situation())
        self._timekeeper.wind(quiet=self.narrator.idle and not self.conversation.pending)

    def context(self) -> Context:
        return self._interpreter.context(self.conversation)

    def listening(self) -> Listening:
        return self.context().listening

    def prepare_replies(self) -> None:
        now, moment = self.listening(), self.teller.moment
        if self._prepared_for != (now, self.party.match):
            self._prepared_for = now, self.party.match
            firsts = (intents[0] for intents in now.intents.values())
            self.teller.prepare_replies(option_for(one, moment, self._writer.resources) for one in firsts)

    def likely_answers(self) -> Iterator[Line]:
        return self._answers.likely(self.teller.moment)

    def observe_spoken_moves(self, observer: Callable[[Move | None, Moment], None]) -> None:
        """The observer gets None when the host herself takes the last one back."""
        self._on_spoken_move = observer

    def on_microphone(self, works: bool, *, transcribes: bool = False) -> None:
        self._script.has_microphone, self._transcribes = works, transcribes

    def on_table_screen(self, is_open: bool) -> None:
        self._script.has_screen = is_open

    def on_talking(self, talking: bool) -> None:
        self._someone_talking = talking

    def on_decision(self, decision: Decision) -> None:
        if decision.verdict == "wait":
            self._prepare_reply(decision.moves[0][0])
            return
        self._step(self._situation())
        for signal in self._interpreter.inputs(decision, lambda: self.conversation):
            # What was said is shown only when it was meant for the host.
            if self._step(signal) and isinstance(signal, signals.Understood | signals.Doubted):
                self._heard = decision.words
                self._loop.set_timer("heard", SHOW_HEARD_S, lambda: setattr(self, "_heard", ""))
            self._step(self._situation())

    def _prepare_reply(self, option: signals.Option) -> None:
        """The voice starts on the reply while the ear waits for more."""
        moment = self.teller.moment
        option = option_for(option.intent, moment, self._writer.resources)
        for line in (self.teller.reply_to(option) or self._answers.rehearse(option.move, moment))[:1]:
            self.narrator.output.prepare_first(line.spoken)

    def _note_laugh(self, line: Line, seconds: float) -> None:
        """Until the lock, a laugh is known only by the number of its answer."""
        is_this_round = not self.teller.moment.has_yet_to_see(self.party.match)
        if is_this_round and (answer := getattr(line.event, "answer", None)):
            with suppress(NotAllowed):  # It came after a reveal, or the roller was quicker.
                laugh = moves.Laugh(answer, round(seconds, 1))
                self._writer.apply(Request(HOST, laugh, prompt_id(self.party.match)))

    def _invite(self) -> None:
        self._step(self._situation())
        self._step(self._interpreter.invitation(self.conversation))

    def _suggest(self, intent: Intent, line: str) -> None:
        self._step(signals.Suggested(option_for(intent, self.teller.moment, self._writer.resources), line))

    def _situation(self) -> signals.Situation:
        narrator, now = self.narrator, self._loop.now()
        return signals.Situation(
            now, self.teller.moment, narrator.speaking, narrator.idle, self._someone_talking
        )

    def _step(self, signal: signals.Input) -> bool:
        """Returns whether anything came of it."""
        self.conversation, effects = machine.step(self.conversation, signal)
        for effect in effects:
            match effect:
                case signals.Submit(move, then):
                    self._submit_aloud(Request(VOICE, move, self.teller.moment.prompt))
                    for further in then:
                        self.submit(Request(VOICE, further, self.teller.moment.prompt))
                case signals.PutQuestion() if pending := self.conversation.pending:
                    self.teller.put_question(pending)
                case signals.Say(key):
                    self.teller.say(key)
                case signals.GiveHint(after):
                    self.teller.hint(after)
                case signals.UndoSilently():
                    self._undo_silently()
                case signals.AskAgain():
                    self.teller.ask_again()
                case signals.StopAsking():
                    self.narrator.interject([])
                case signals.StandBy(seconds):
                    self.narrator.stand_by(seconds)
                case signals.SkipNarration():
                    self.narrator.cut()
                case signals.WakeAfter(seconds):
                    self._loop.set_timer("conversation", seconds, lambda: self._step(self._situation()))
                case signals.Refuse():
                    raise NotAllowed("not_now")
        return bool(effects)

    def submit(self, request: Request) -> Receipt:
        """A request that comes twice gets its first receipt."""
        if request.id in self._receipts:
            return self._receipts[request.id]
        if not isinstance(request.move, moves.NewEvening):
            self.before_request()
        receipt = Receipt(True)
        try:
            if isinstance(request.move, commands.Command):
                receipt = Receipt(True, message=self._obey(request))
            elif not self._writer.has_applied(request):
                receipt = self._apply(request)
        except NotAllowed as refusal:
            receipt = Receipt(False, refusal.reason, self._story.refusal(self.party, refusal))
            if not request.move.secret:  # Why an answer was refused is its writer's business.
                self._answers.why = self._story.reason(self.party, refusal)
        if request.id and receipt.reason != "not_saved":
            self._receipts[request.id] = receipt
            if len(self._receipts) > REMEMBERED_RECEIPTS:
                del self._receipts[next(iter(self._receipts))]
        return receipt

    def _submit_aloud(self, request: Request) -> None:
        if not (receipt := self.submit(request)).ok:
            self.narrator.interject([Line(receipt.message)])

    def _undo_silently(self) -> None:
        self.narrator.cut()
        with suppress(NotAllowed):
            self._writer.apply(Request(VOICE, moves.Undo(), self.teller.moment.prompt))
            self._on_spoken_move(None, self.teller.moment)
            self.narrator.show(self.party.match)
            self._step(signals.MovedOn())

    def _apply(self, request: Request) -> Receipt:
        before, answers = self.teller.moment, rules.answers_a_prompt(request)
        if not before.caught_up:
            require(not answers, "too_soon" if request.prompt == prompt_id(self.party.match) else "stale")
            # "No game is going" would give away an ending that is still being told.
            require(self.party.playing or not isinstance(request.move, _IN_A_GAME), "too_soon")
            require(not (before.is_mid_reveal and isinstance(request.move, _REGROUPING)), "too_soon")
        if (
            request.move == moves.LastRound()
            and self.party.playing
            and before.has_yet_to_see(self.party.match)
        ):
            request = replace(request, move=moves.EndWithRound())
        if request.accepts is not None and not (warning := self.warn_of(request)).ok:
            return warning
        events = self._writer.apply(request)
        if request.sender == VOICE:
            self._on_spoken_move(request.move, before)
        if answers or before.party.paused != self.party.paused:
            self._step(signals.MovedOn())
        if not (isinstance(request.move, moves.Choose) and self._reteller.retell(before, self.party, events)):
            self._reteller.note(before, events)
            self.teller.tell_move(request, before, events)
        for name, other in sound_alikes(before.party, self.party):
            self.teller.announce("talk.sound_alike", name=name, other=other)
        return Receipt(True)

    def warn_of(self, request: Request) -> Receipt:
        """Refuses a request that would destroy anything but what its sender has accepted."""
        moment = self.teller.moment
        lost = losses(moment, request, self._writer.resources)
        if not lost or (message := self._story.warning(moment, lost)) == request.accepts:
            return Receipt(True)
        return Receipt(False, "would_lose", message, self._story.yes_to(moment, request.move, lost))

    def _obey(self, request: Request) -> str:
        """Returns any words that are for the sender alone."""
        party, command, sender = self.party, request.move, request.sender
        require(sender.kind != "phone" or party.owner(sender.phone), "not_seated")
        require(command != commands.Hold(down=True) or may_hold(party, sender), "not_now")
        # A tap that came too late for its beat must not seem to have worked.
        require(command != commands.Wait() or self.conversation.pending or sender == VOICE, "not_now")
        if isinstance(command, commands.LearnName):
            require(self._learns_names, "cannot_learn")
            # Whoever may respell a name may teach it.
            rules.apply(party, Request(sender, moves.Respell(command.person, "")), self._writer.resources)
        self._sound_checked |= command == commands.Hello()
        match command:
            case _ if signal := machine.input_for(command):
                self._step(self._situation())
                self._step(signal)
            case commands.React(face) if person := party.owner(sender.phone):
                self._reactions.add(person, party.seat_of(person).id, face)
            case commands.Idea():
                return self._answers.idea(self.narrator.shown)
            case commands.Preview(text):
                game = party.match.game if party.match else party.next_game
                return as_read(game.writing.as_shown(text[:LONGEST_PREVIEW]))
            case commands.Repeat() if party.playing and party.playing.lesson and not party.paused:
                self._apply(Request(sender, moves.TurnPage(0)))
            case commands.Repeat():
                self.teller.repeat()
            case commands.Hurry():
                self.teller.hurry()
            case _:
                lines = self._answers.answer(command, self.teller.moment)
                if command in (commands.Help(), commands.Hello()) and self._keeps_to_phrases:
                    lines += self.teller.lines("talk.fixed_phrases")
                self.narrator.interject(lines)
        return ""
