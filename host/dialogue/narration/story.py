"""Events and prompts become lines."""

from msgspec.structs import asdict

from host.dialogue.narration.narrator import Cue
from host.dialogue.narration.script import Script
from host.dialogue.wording import Line
from host.games.game import Event, Intent, Move, NotAllowed
from host.party.change import MatchEvent
from host.party.state import Match, Party


def tag(value: Event | Move) -> str:
    return str(value.__struct_config__.tag)


class Story:
    def __init__(self, script: Script) -> None:
        self._script = script

    def script(self, party: Party, match: Match | None) -> Script:
        self._script.party, self._script.match = party, match
        return self._script

    def rehearsal(self) -> "Story":
        """Gives the lines that this one would, without using them up."""
        return Story(self._script.copy())

    def beats(self, party: Party, steps: list[MatchEvent]) -> list[Cue]:
        beats = []
        for event, match in steps:
            values = asdict(event)
            key = ".".join(["events", tag(event), *([values["variant"]] if "variant" in values else [])])
            beats += [Cue(line, match) for line in self.script(party, match).lines(key, values)]
        return beats

    def ask(self, party: Party) -> list[Line]:
        """The question that the game is putting. Nobody asks a bot."""
        if (match := party.match) is None:
            return []
        prompt, script = match.prompt, self.script(party, match)
        people = [party.seat(seat) for seat in prompt.waiting if not party.seat(seat).bot]
        if (prompt.waiting and not people) or not script.has(f"asks.{prompt.ask}"):
            return []
        lines = script.lines(f"asks.{prompt.ask}", prompt.values)
        borrowers = [
            seat.id
            for seat in people
            if not seat.has_phone and any(move.secret for move in match.game.moves(match.state, seat.id))
        ]
        return lines + (script.lines("talk.lend", {"seats": borrowers}) if borrowers else [])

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
        return self.ask(party) if shown.lesson and shown == party.match else script.lines("hints.talking")

    def score(self, party: Party, shown: Match | None) -> list[Line]:
        if shown is None:
            raise NotAllowed("no_game")
        scores = sorted(shown.game.scores(shown.state).items(), key=lambda score: -score[1])
        return self.script(party, shown).lines("talk.score", {"scores": scores})

    def reading(self, party: Party, shown: Match | None, number: int) -> list[Line]:
        readings = shown.game.readings(shown.state) if shown else []
        if not 1 <= number <= len(readings):
            raise NotAllowed("no_such_answer")
        return self.script(party, shown).lines(
            "talk.reading", {"answer": number, "text": readings[number - 1]}
        )

    def label(self, party: Party, shown: Match | None, intent: Intent) -> str:
        """A move in a few words, to repeat it back."""
        if "label" in intent.values:
            return str(intent.values["label"])
        return self.script(party, shown).text(
            f"labels.{intent.key}", {**asdict(intent.move), **intent.values}
        )

    def reason(self, party: Party, refusal: NotAllowed) -> str:
        """The rule behind a refusal, where there is more to say than the refusal did."""
        script, key = self.script(party, party.match), f"whys.{refusal.reason}"
        return script.text(key) if script.has(key) else self.refusal(party, refusal)

    def refusal(self, party: Party, refusal: NotAllowed) -> str:
        return self.script(party, party.match).text(f"refusals.{refusal.reason}", refusal.values)
