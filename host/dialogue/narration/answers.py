"""Answers the table's questions: about the rules, about what can be done now, and "why?"."""

from collections.abc import Iterator
from random import Random

from host.dialogue import commands, wording
from host.dialogue.narration.facts import facts_about
from host.dialogue.narration.script import Line
from host.dialogue.narration.story import Story, tag
from host.dialogue.wording import languages
from host.dialogue.wording.schema import Topic
from host.games import GAMES
from host.games.game import Move, NotAllowed, require
from host.party.change import Resources
from host.party.state import Match, Moment, Party

_ASKED_MOST = ("turn", "leader", "next", "waiting")
_ASKED_SOMETIMES = ("rules", "length", "players", "last_round", "thanks")


def _ruling(game: str, topic: Topic) -> Line:
    answer = languages.Translated.of(lambda language: languages.topic(game, topic, language).answer)
    return Line(answer, is_reusable=True)


class Answers:
    def __init__(self, story: Story, resources: Resources) -> None:
        self._story, self._resources = story, resources
        self.why = ""  # of the last thing told or refused that had a reason

    def answer(self, command: Move, moment: Moment) -> list[Line]:
        party, shown = moment.party, moment.shown
        script = self._story.script(party, shown)
        match command:
            case commands.Ask(game, topic_id):
                topics = wording.topics(game) if game in GAMES else ()
                if not (topic := next((one for one in topics if one.id == topic_id), None)):
                    return script.lines("talk.no_answer")
                is_other, title = game != moment.game_or_next.name, languages.line("title", game)
                return [
                    *(script.lines("talk.other_game", {"title": title}) if is_other else []),
                    _ruling(game, topic),
                    *(script.lines("talk.our_ruling") if topic.ours else []),
                ]
            case commands.ReadAgain(number):
                readings = moment.readings
                require(1 <= number <= len(readings), "no_such_answer")
                return script.lines("talk.reading", {"answer": number, "text": readings[number - 1]})
            case commands.Score():
                if shown is None:
                    raise NotAllowed("no_game")
                scores = sorted(shown.game.scores(shown.state).items(), key=lambda score: -score[1])
                return script.lines("talk.score", {"scores": scores})
            case commands.Help():
                return self._story.hint(party, shown) + self._story.script(party, shown).lines("talk.help")
            case commands.Tell(fact, about):
                named = (None, *shown.game.scores(shown.state), *shown.played) if shown else (None,)
                facts = facts_about(fact, about, moment) if about in named else []
                return self._story.facts(party, shown, facts) or self._story.hint(party, shown)
            case commands.Hello():
                return script.lines("talk.hello")
            case commands.Why():
                return [Line(self.why)] if self.why else script.lines("talk.no_why")
            case commands.Describe() if shown and shown.prompt.values.get("card"):
                return script.lines("talk.describe", shown.prompt.values)
            case commands.SayName(person_id) if person := party.person(person_id):
                return script.lines("talk.name", {"name": person.name})
            case commands.Options():
                return self._options(party, shown)
        raise NotAllowed("not_now")

    def rehearse(self, command: Move, moment: Moment) -> list[Line]:
        """Returns what `answer` would, without using up its lines."""
        twin = Answers(self._story.rehearsal(), self._resources)
        twin.why = self.why
        try:
            return twin.answer(command, moment)
        except NotAllowed:
            return []

    def likely(self, moment: Moment) -> Iterator[Line]:
        """Gives the first line of her answer to each question that people ask, the likeliest first."""
        shown, game = moment.shown, moment.game_or_next
        facts = (*_ASKED_MOST, *(game.talk.facts if shown else ()))
        questions: list[Move] = [*map(commands.Tell, facts), commands.Score(), commands.Help()]
        for seat in shown.state.seats if shown else ():
            questions += [commands.Tell(fact, seat) for fact in game.talk.facts]
        questions += [commands.Options(), commands.Why(), *map(commands.Tell, _ASKED_SOMETIMES)]
        for question in questions:
            yield from self.rehearse(question, moment)[:1]
        yield from (Line(topic.answer, is_reusable=True) for topic in wording.topics(game.name))

    def _options(self, party: Party, shown: Match | None) -> list[Line]:
        if shown is None or party.paused or not shown.prompt.waiting:
            return self._story.hint(party, shown)
        script, lines = self._story.script(party, shown), []
        seats_by_options: dict[str, list[str]] = {}
        for seat in shown.state.seats:
            kinds = dict.fromkeys(tag(move) for move in shown.game.moves(shown.state, seat))
            options: str = languages.listed([script.text(f"options.{kind}") for kind in kinds], "or")
            seats_by_options.setdefault(options, []).append(seat)
        for options, seats in seats_by_options.items():
            lines += script.lines("talk.options", {"seats": seats, "options": options}) if options else []
        return lines or self._story.hint(party, shown)

    def idea(self, shown: Match | None) -> str:
        """For one phone alone: it is neither saved nor spoken."""
        idea = (
            shown.game.writing.idea(shown.state, self._resources.content[shown.name], Random())
            if shown
            else ""
        )
        require(idea, "not_now")
        return idea
