"""A move's work on the party is collected in steps, so that the narrator can follow it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec.structs import replace

from host.games.contract import Game
from host.games.game import Aloud, Content, Event, Move, NotAllowed, Outcome, Picture, SeatId
from host.party.state import Match, Party, Person, PersonId, Sender


@dataclass(frozen=True)
class Resources:
    """The party is handed what it needs from outside, so that its own rules stay pure."""

    pictures: Callable[[Party], Sequence[Picture]]
    content: Mapping[str, Content]
    bot_names: Sequence[str]
    own_questions: Sequence[str] = ()
    aloud: Aloud = str
    is_hard_to_say: Callable[[str], bool] = lambda name: False

    def can_play(self, party: Party, game: Game[Any], setting: str, choice: str) -> bool:
        return (setting, choice) != game.writing.own_questions or bool(self.own_questions or party.questions)


class MatchEvent(NamedTuple):
    event: Event
    match: Match | None


class Change:
    def __init__(self, party: Party, sender: Sender, resources: Resources) -> None:
        self.party, self.sender, self.resources = party, sender, resources
        self.me = party.owner(sender.phone)
        self.steps: list[MatchEvent] = []

    def set(self, **changes: object) -> None:
        self.party = replace(self.party, **changes)

    def set_match(self, **changes: object) -> None:
        assert self.party.match
        self.set(match=replace(self.party.match, **changes))

    def tell(self, event: Event) -> None:
        self.steps.append(MatchEvent(event, self.party.match))

    def new_id(self) -> int:
        self.set(ids=self.party.ids + 1)
        return self.party.ids

    def person(self, person_id: PersonId) -> Person:
        if (person := self.party.person(person_id)) is None:
            raise NotAllowed("no_such_person")
        return person

    @property
    def match(self) -> Match:
        if (match := self.party.playing) is None:
            raise NotAllowed("no_game")
        return match

    def play(self, seat: SeatId, move: Move) -> None:
        match = self.match
        self.follow(match, match.game.apply(match.state, seat, move))

    def follow(self, match: Match, outcome: Outcome[Any]) -> None:
        state, steps = outcome
        self.steps += [MatchEvent(step.event, replace(match, state=step.state)) for step in steps]
        self.set(match=replace(match, state=state), undo=())
