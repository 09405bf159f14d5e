"""Events and prompts become lines."""

from collections.abc import Iterable, Sequence

from msgspec.structs import asdict

from host.dialogue.conversation.states import Choosing, Confirming, CountingDown, Pending
from host.dialogue.narration.narrator import Cue
from host.dialogue.narration.script import Line, Script
from host.dialogue.wording.languages import Translated, listed, sentences, translate
from host.games.facts import Fact
from host.games.game import Event, Move, NotAllowed
from host.party.change import MatchEvent
from host.party.state import Match, Moment, Party
from host.party.view import public_view

MOST_CHOICES_SAID = 4  # Nobody can keep a longer list in mind.
_SAID_BY_THE_QUESTION = ("leave", "skipped", "game")
_OWN_LINES = {Confirming: "checks", Choosing: "whiches", CountingDown: "beats"}


def tag(value: Event | Move) -> str:
    return str(value.__struct_config__.tag)


def as_question(lines: list[Line]) -> list[Line]:
    return lines[:-1] + [line._replace(is_question=True) for line in lines[-1:]]


def _opening(text: str) -> str:
    return text[0].upper() + text[1:]


class Story:
    def __init__(self, script: Script) -> None:
        self._script = script

    def script(self, party: Party, match: Match | None) -> Script:
        self._script.party, self._script.match = party, match
        return self._script

    def rehearsal(self) -> "Story":
        """Gives the lines that this one would, without using them up."""
        return Story(self._script.copy())

    def cues(self, party: Party, events: list[MatchEvent]) -> list[Cue]:
        cues = []
        for event, match in events:
            values = asdict(event)
            key = ".".join(["events", tag(event), *([values["variant"]] if "variant" in values else [])])
            cues += [
                Cue(line._replace(event=event), match)
                for line in self.script(party.as_of(match), match).lines(key, values, values.get("game"))
            ]
        return cues

    def ask(self, party: Party) -> list[Line]:
        """The question that the game is putting. Nobody asks a bot."""
        if (match := party.match) is None:
            return []
        prompt, script = match.prompt, self.script(party, match)
        people = [party.seat(seat) for seat in prompt.waiting if not party.seat(seat).bot]
        if (prompt.waiting and not people) or not script.has(f"asks.{prompt.ask}"):
            return []
        lines = as_question(script.lines(f"asks.{prompt.ask}", prompt.values))
        if script.by_ear:
            lines = self.facts(party, match, match.game.talk.by_ear(public_view(match))) + lines
        borrowers = [
            seat.id
            for seat in people
            if not seat.has_phone and any(move.secret for move in match.game.moves(match.state, seat.id))
        ]
        return lines + (script.lines("talk.lend", {"seats": borrowers}) if borrowers else [])

    def facts(self, party: Party, match: Match | None, facts: Iterable[Fact]) -> list[Line]:
        script = self.script(party, match)
        return [line for fact in facts for line in script.lines(f"facts.{fact.key}", fact.values)]

    def missed(self, party: Party) -> list[Line]:
        match = party.match
        return self.facts(party, match, match.game.talk.missed(public_view(match))) if match else []

    def recap(self, party: Party) -> list[Line]:
        """Where things stand, for "repeat", a resume or a restart."""
        script = self.script(party, party.match)
        if party.dormant_since is not None:
            return script.lines("hints.dormant")
        if party.paused or party.match is None:
            return script.lines("hints.paused" if party.paused else "hints.lobby")
        prompt = party.match.prompt
        key = f"recaps.{prompt.ask}"
        return (script.lines(key, prompt.values) if script.has(key) else []) + self.ask(party)

    def hint(self, party: Party, shown: Match | None) -> list[Line]:
        script = self.script(party, shown)
        if party.paused or shown is None:
            return self.recap(party)
        key = f"hints.{shown.prompt.ask}"
        if script.has(key):
            return script.lines(key, shown.prompt.values)
        return (self.ask(party) if shown == party.match else []) or script.lines("hints.talking")

    def labels(self, moment: Moment, pending: Pending) -> list[str]:
        """Returns each waiting move in a few words, to repeat it back."""
        script = self.script(moment.party, moment.shown)
        return [
            script.text(f"labels.{intent.key}", intent.values, intent.game)
            for intent in (option.intent for option in pending.named)
        ]

    def question(self, moment: Moment, pending: Pending) -> list[Line]:
        """Returns what the host says before it makes a move."""
        label = listed(self.labels(moment, pending), "or" if isinstance(pending, Choosing) else "and")
        script, key = self.script(moment.party, moment.shown), f"talk.{pending.kind}"
        intent = pending.options[0].intent
        if isinstance(pending, Confirming) and pending.line:
            key = pending.line
        elif (
            script.has(own := f"{_OWN_LINES[type(pending)]}.{intent.key}")
            and (intent.key != "choose" or intent.then)
            and not (isinstance(pending, Choosing) and len(pending.options) == 2)
        ):
            key = own
        elif isinstance(pending, Choosing) and len(pending.options) > MOST_CHOICES_SAID:
            key = "talk.which_of_many"
        values = intent.values | {
            "label": label,
            "Label": Translated.of(lambda code: _opening(translate(label, code))),
        }
        lines = script.lines(key, values)
        if isinstance(pending, Confirming):
            lost = [fact for fact in pending.options[0].losses if fact.key not in _SAID_BY_THE_QUESTION]
            return [Line(self.translated_warning(moment, lost))] * bool(lost) + lines
        return lines

    def warning(self, moment: Moment, losses: Iterable[Fact]) -> str:
        """Returns what a move would destroy, in the same words for a page and for the voice."""
        return str(self.translated_warning(moment, losses))

    def translated_warning(self, moment: Moment, losses: Iterable[Fact]) -> Translated:
        script = self.script(moment.party, moment.shown)
        return sentences([script.text(f"losses.{fact.key}", fact.values) for fact in losses])

    def yes_to(self, moment: Moment, move: Move, losses: Sequence[Fact]) -> str:
        """Returns the label of the button that goes ahead."""
        script = self.script(moment.party, moment.shown)
        key = next(key for key in (losses[0].key, tag(move), "anything") if script.has(f"yes_to.{key}"))
        return script.text(f"yes_to.{key}", asdict(move))

    def reason(self, party: Party, refusal: NotAllowed) -> str:
        """The rule behind a refusal, where there is more to say than the refusal did."""
        script, key = self.script(party, party.match), f"whys.{refusal.reason}"
        return script.text(key) if script.has(key) else self.refusal(party, refusal)

    def refusal(self, party: Party, refusal: NotAllowed) -> str:
        return self.script(party, party.match).text(f"refusals.{refusal.reason}", refusal.values)
