"""A filter that is tightened also covers what the narrator has yet to say, so that is told anew."""

from msgspec.structs import replace

from host.dialogue.narration.narrator import Cue, Narrator
from host.dialogue.narration.story import Story
from host.games.game import Event
from host.party import settings
from host.party.change import MatchEvent, Resources
from host.party.state import Match, Moment, Party


def _texts(match: Match | None) -> list[str]:
    if match is None:
        return []
    game, state = match.game, match.state
    pages = game.photos.memories(state)
    answers = (text for page in pages for text, _, _ in page.answers)
    return [
        game.writing.question(state),
        *game.writing.readings(state),
        *(page.question for page in pages),
        *answers,
    ]


def _reworded(event: Event, changes: dict[str, str]) -> Event:
    texts = {name: getattr(event, name, "") for name in ("text", "question")}
    return replace(event, **{name: changes[text] for name, text in texts.items() if text in changes})


class Reteller:
    def __init__(self, narrator: Narrator, story: Story, resources: Resources) -> None:
        self._narrator, self._story, self._resources = narrator, story, resources
        self._events: list[MatchEvent] = []  # A narrator who is behind is somewhere among these.

    def note(self, before: Moment, events: list[MatchEvent]) -> None:
        self._events = self._untold(before) + events

    def _untold(self, moment: Moment) -> list[MatchEvent]:
        """The event that she has begun on is included."""
        if moment.caught_up:
            return []
        begun = self._narrator.last_told and self._narrator.last_told.event
        return self._events[next((at for at, one in enumerate(self._events) if one.event is begun), 0) :]

    def retell(self, before: Moment, party: Party, events: list[MatchEvent]) -> bool:
        """Tells a change of settings, if it has changed any words. Returns whether it has."""
        pairs = zip(_texts(before.party.match), _texts(party.match), strict=True)
        if not (changes := {old: new for old, new in pairs if old != new}):
            return False

        def cleaned(match: Match | None) -> Match | None:
            return match and settings.in_match(party, match, self._resources)

        shown = cleaned(before.shown)
        untold = [MatchEvent(_reworded(event, changes), cleaned(at)) for event, at in self._untold(before)]
        self._events = [MatchEvent(event, shown) for event, _ in events] + untold
        question = [Cue(line, party.match) for line in self._story.ask(party)]
        self._narrator.cut()
        self._narrator.show(shown)
        self._narrator.tell([*self._story.cues(party, self._events), *question, Cue(None, party.match)])
        return True
