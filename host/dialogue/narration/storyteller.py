"""Decides when each thing is said: at once, after the story so far, or in place of it."""

from collections import Counter
from collections.abc import Iterable

from host.dialogue import commands
from host.dialogue.conversation.signals import Option
from host.dialogue.conversation.states import CountingDown, Pending
from host.dialogue.narration.narrator import Cue, Narrator
from host.dialogue.narration.script import Line
from host.dialogue.narration.story import Story, as_question
from host.dialogue.wording.languages import Translated
from host.party import moves, rules
from host.party.change import MatchEvent
from host.party.losses import losses
from host.party.moves import Request
from host.party.state import VOICE, Moment, Party, prompt_id
from host.party.writer import PartyWriter

# Replies are rendered ahead for this many moves of one kind. More keeps the voice busy for nothing.
REPLIES_AHEAD = 6
_CUTTING_IN = (moves.EndGame, moves.StartFresh, moves.NewEvening, moves.StopTeaching)


class Storyteller:
    def __init__(self, writer: PartyWriter, narrator: Narrator, story: Story) -> None:
        self._writer, self._narrator, self._story = writer, narrator, story

    @property
    def moment(self) -> Moment:
        return Moment(self._writer.party, self._narrator.shown)

    def lines(self, key: str, **values: object) -> list[Line]:
        return self._story.script(self._writer.party, self._narrator.shown).lines(key, values)

    def warning_for(self, request: Request) -> Translated:
        return self._story.translated_warning(
            self.moment, losses(self.moment, request, self._writer.resources)
        )

    def say(self, key: str, **values: object) -> None:
        """Says something at once. The story then goes on where it broke off."""
        self._narrator.interject(self.lines(key, **values))

    def announce(self, key: str, **values: object) -> None:
        """Says something after whatever is being told."""
        self._tell(self.lines(key, **values))

    def _tell(self, lines: list[Line]) -> None:
        self._narrator.tell(Cue(line, self._writer.party.match) for line in lines)

    def greet(self) -> None:
        party = self._writer.party
        self._narrator.hold(party.paused)
        missed = self._story.missed(party)
        if party.dormant_since is not None:
            self._narrator.interject(self.lines("talk.greeting")[:1] + self._story.recap(party))
        elif party.playing:
            self._narrator.interject(self.lines("talk.back_again") + missed + self._story.recap(party))
        else:
            self._tell(missed)
            self.announce("talk.greeting")

    def tell_move(self, request: Request, before: Moment, events: list[MatchEvent]) -> None:
        party, narrator, story, move = self._writer.party, self._narrator, self._story, request.move
        if move.secret and isinstance(move, moves.PartyMove):
            return  # Not even the pace of the pages may depend on it.
        narrator.hold(party.paused)
        if party.paused and not before.party.paused:
            narrator.interject(self.lines("talk.paused") if party.dormant_since is None else [])
        elif (
            isinstance(move, moves.Choose) and request.sender == VOICE and move.setting in ("talk", "screen")
        ):
            if before.caught_up:
                narrator.cut()
            narrator.interject(cue.line for cue in story.cues(party, events) if cue.line)
            self._tell(
                story.recap(party) if before.caught_up and move.choice == "none" and party.playing else []
            )
        elif isinstance(move, moves.Adjust | moves.Respell):
            # These are about the voice itself, so they are heard at once.
            narrator.interject(cue.line for cue in story.cues(party, events) if cue.line)
        elif isinstance(move, moves.Resume):
            if before.caught_up:
                narrator.cut()
            self.say("talk.resumed")
            narrator.tell([*story.cues(party, events), Cue(None, party.match)])
            self._tell(story.recap(party) if before.caught_up else [])
        elif isinstance(move, moves.TurnPage):
            narrator.cut()
            narrator.tell(story.cues(party, events))
            self._tell(story.recap(party) if party.match else [])
        else:
            if cuts_in := isinstance(move, _CUTTING_IN):
                narrator.cut()
            elif isinstance(move, moves.EndWithRound):
                narrator.drop(before.has_yet_to_see)
            self._narrate(before, events, answers=cuts_in or rules.answers_a_prompt(request))
            if request.sender == VOICE and isinstance(move, moves.Choose) and move.setting == "game":
                narrator.drop_questions()
                self._tell(as_question(self.lines("talk.shall_we_start")))

    def _narrate(self, before: Moment, events: list[MatchEvent], *, answers: bool) -> None:
        party = self._writer.party
        cues = self._story.cues(party, events)
        if (answers and cues) or _question_of(before.party) != _question_of(party):
            self._narrator.drop_questions()
            cues += [Cue(line, party.match) for line in self._story.ask(party)]
        if answers and cues:
            self._narrator.cut()  # Whoever moved has heard enough.
        elif before.caught_up and self.moment.caught_up:
            self._narrator.show(party.match)
        self._narrator.tell([*cues, Cue(None, party.match)])

    def repeat(self) -> None:
        moment, narrator = self.moment, self._narrator
        if moment.caught_up:
            narrator.cut()
        if moment.caught_up or moment.party.paused or not narrator.last_told:
            narrator.interject(self._story.recap(moment.party))
        else:  # A line that is broken off is said again by itself.
            narrator.interject([] if narrator.speaking else [narrator.last_told])

    def ask_again(self) -> None:
        self._narrator.hold(self._writer.party.paused)
        self._tell([] if self._writer.party.paused else self._story.ask(self._writer.party))

    def hint(self, after: str = "") -> None:
        opening = self.lines(after) if after else []
        self._narrator.interject(opening + self._story.hint(self._writer.party, self._narrator.shown))

    def hurry(self) -> None:
        lagging = not self.moment.caught_up
        self._narrator.cut()
        self._tell(self._story.ask(self._writer.party) if lagging else [])

    def put_question(self, pending: Pending) -> None:
        lines = self._story.question(self.moment, pending)
        if self.moment.caught_up:
            self._narrator.cut()
        self._narrator.interject([line._replace(pause=0) for line in lines])

    def prepare_replies(self, options: Iterable[Option]) -> None:
        """Has the voice render the first words of its reply to each move, before anyone makes it."""
        self._narrator.output.forget("replies")
        seen = Counter[str]()
        for option in options:
            if seen[option.intent.key] < REPLIES_AHEAD and (lines := self.reply_to(option)):
                seen[option.intent.key] += 1
                self._narrator.output.prepare(lines[0].spoken, "replies")

    def reply_to(self, option: Option) -> list[Line]:
        """Returns how the reply to a move would start, without making the move or using up its lines."""
        if isinstance(option.move, commands.Command) or option.checked or not option.legal:
            return []
        rehearsal = self._story.rehearsal()
        if option.final:
            return rehearsal.question(self.moment, CountingDown(prompt="", options=(option,)))
        request = Request(VOICE, option.move, self.moment.prompt)
        after, events = rules.apply(self._writer.party, request, self._writer.resources)
        return [cue.line for cue in rehearsal.cues(after, events[:1]) if cue.line and cue.line.text]


def _question_of(party: Party) -> object:
    if (match := party.match) is None:
        return None
    prompt = match.prompt
    return prompt_id(match), prompt.ask, prompt.values, prompt.mover and party.seat(prompt.mover).ids
