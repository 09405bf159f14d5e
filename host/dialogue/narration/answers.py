"""Answers the table's questions: about the rules, about what can be done now, and "why?"."""

from collections.abc import Iterator
from random import Random

from host.dialogue import commands, wording
from host.dialogue.narration.story import Story, tag
from host.dialogue.wording import Line, spoken_list
from host.games.game import Intent, NotAllowed, require
from host.party import moves
from host.party.change import Resources
from host.party.state import Match, Party


def intents(party: Party, shown: Match | None) -> Iterator[Intent]:
    game = shown.name if shown and not shown.over else party.next_game.name
    for topic in wording.topics(game):
        ask = commands.Ask(game, topic["id"])
        yield Intent(f"ask_{game}_{topic['id']}", ask, {"label": topic["question"].rstrip("?")})
    yield Intent("question", commands.Question())
    yield Intent("options", commands.Options())
    yield Intent("why", commands.Why())
    yield from (Intent("slower", moves.Adjust("speed", -1)), Intent("faster", moves.Adjust("speed", 1)))
    yield from (Intent("quieter", moves.Adjust("volume", -1)), Intent("louder", moves.Adjust("volume", 1)))
    if shown is None or shown.over:
        yield Intent("teach", moves.Teach())
    elif shown.lesson:
        yield Intent("next", moves.TurnPage(1))
        yield Intent("back", moves.TurnPage(-1))
        yield Intent("stop_teaching", moves.StopTeaching())
    if party.dormant_since is not None:
        yield Intent("start_fresh", moves.StartFresh())
    if shown and shown.prompt.values.get("card"):
        yield Intent("describe", commands.Describe())


class Teacher:
    def __init__(self, story: Story, resources: Resources) -> None:
        self._story, self._resources = story, resources
        self.why = ""  # of the last thing told or refused that had a reason

    def answer(self, command: commands.Command, party: Party, shown: Match | None) -> list[Line]:
        script = self._story.script(party, shown)
        match command:
            case commands.Ask(game, topic_id):
                topic = next((t for t in wording.topics(game) if t["id"] == topic_id), None)
                if topic is None:
                    return script.lines("talk.no_answer")
                return [
                    Line(topic["answer"]),
                    *(script.lines("talk.our_ruling") if topic.get("ours") else []),
                ]
            case commands.Question():
                return script.lines("talk.go_ahead")
            case commands.Why():
                return [Line(self.why)] if self.why else script.lines("talk.no_why")
            case commands.Describe() if shown and shown.prompt.values.get("card"):
                return script.lines("talk.describe", shown.prompt.values)
            case commands.SayName(person_id) if person := party.person(person_id):
                return script.lines("talk.name", {"name": person.name})
            case commands.Options():
                return self._options(party, shown)
        raise NotAllowed("not_now")

    def _options(self, party: Party, shown: Match | None) -> list[Line]:
        if shown is None or party.paused or not shown.prompt.waiting:
            return self._story.hint(party, shown)
        script, lines = self._story.script(party, shown), []
        seats_by_options: dict[str, list[str]] = {}
        for seat in shown.state.seats:
            kinds = dict.fromkeys(tag(move) for move in shown.game.moves(shown.state, seat))
            options = spoken_list([script.text(f"options.{kind}") for kind in kinds], "or")
            seats_by_options.setdefault(options, []).append(seat)
        for options, seats in seats_by_options.items():
            lines += script.lines("talk.options", {"seats": seats, "options": options}) if options else []
        return lines or self._story.hint(party, shown)

    def idea(self, shown: Match | None) -> str:
        """For one phone alone: it is neither saved nor spoken."""
        idea = shown.game.idea(shown.state, self._resources.content[shown.name], Random()) if shown else ""
        require(idea, "not_now")
        return idea
