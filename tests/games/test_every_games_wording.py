"""Each listed game has the words for whatever its robots' games come to. A failure names what is missing."""

import pytest

from host.dialogue import commands, wording
from host.dialogue.narration.story import tag
from host.dialogue.understanding.examples import examples
from host.dialogue.understanding.intents import kinds_of, phrases_of
from host.games import GAMES
from host.games.game import NotAllowed
from tests.hosting import FOUR, TABLE, Hosted


def needed_lines(table):
    moment, match = table.host.teller.moment, table.party.match
    now = table.host.listening()
    for intent in now.offered:
        own = phrases_of(intent, moment)
        can_be_said = own.phrases or own.loose or examples().keys() & kinds_of(intent, moment)
        if can_be_said and not isinstance(intent.move, commands.Command):
            first = now.by_move[intent.deed][0]  # A move is said back by the first intent that makes it.
            yield f"labels.{first.key}", first.game
    if match and match.prompt.waiting:
        yield f"asks.{match.prompt.ask}", None
        for seat in match.state.seats:
            yield from ((f"options.{tag(move)}", None) for move in match.game.moves(match.state, seat))
        for intent in match.game.intents(match.state):
            try:
                match.game.apply(match.state, match.prompt.mover, intent.move)
            except NotAllowed as refusal:
                yield f"refusals.{refusal.reason}", None


def missing_lines(name):
    game = GAMES[name]
    table = Hosted(*FOUR[: game.seats.start], game=name)
    choices = (f"{setting}.{one}" for setting, own in game.settings.choices.items() for one in own)
    needed = {(f"events.choice.{choice}", None) for choice in (f"game.{name}", *choices)}
    needed |= set(needed_lines(table))
    table.do(TABLE, "start")
    for _ in range(60):
        if match := table.party.playing:
            needed |= set(needed_lines(table))
            seat = match.prompt.waiting[0]
            table.do(table.name(seat), game.bot(match.state, seat, wording.content()[name]))
    return sorted({key for key, other in needed if not wording.find(key, other or name)})


@pytest.mark.parametrize("name", GAMES)
def test_no_line_is_missing(name):
    assert missing_lines(name) == []
