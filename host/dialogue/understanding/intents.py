"""Everything that can be said at one moment: the party's own intents, the game's, and replies."""

from collections.abc import Iterator

from msgspec.structs import replace

from host.dialogue import commands, wording
from host.dialogue.conversation.signals import Option
from host.dialogue.conversation.states import Choosing, Confirming, CountingDown, Pending
from host.games import GAMES
from host.games.game import Intent
from host.party import moves, offers
from host.party.change import Resources
from host.party.moves import Request
from host.party.state import SETTINGS, VOICE, Moment

# An intent whose key starts with this is said by the `which` phrases of the rest of the key.
WHICH = "which:"


def intents_at(moment: Moment, pending: Pending | None) -> list[Intent]:
    return [*_about_the_host(moment), *_about_the_party(moment), *_about_the_game(moment), *_replies(pending)]


def option_for(intent: Intent, moment: Moment, resources: Resources) -> Option:
    """Tries the move on the rules, to see whether it is legal and whether it could be undone."""
    move = intent.move
    if isinstance(move, commands.Command):
        return Option(intent)
    after = offers.rehearse(moment.party, Request(VOICE, move, moment.prompt), resources)
    if after is None:
        return Option(intent, legal=False)
    is_party_move = isinstance(move, moves.PartyMove)
    return Option(
        intent, final=move in (moves.Start(), moves.StartFresh()) if is_party_move else not after.undo
    )


def _about_the_host(moment: Moment) -> Iterator[Intent]:
    party, shown = moment.party, moment.shown
    yield from (Intent("repeat", commands.Repeat()), Intent("help", commands.Help()))
    game = shown.name if shown and not shown.over else party.next_game.name
    for topic in wording.topics(game):
        label = {"label": topic.question.rstrip("?")}
        yield Intent(f"topic.{topic.id}", commands.Ask(game, topic.id), label, game)
    yield Intent("question", commands.Question())
    yield from (Intent("options", commands.Options()), Intent("why", commands.Why()))
    yield from (Intent("slower", moves.Adjust("speed", -1)), Intent("faster", moves.Adjust("speed", 1)))
    yield from (Intent("quieter", moves.Adjust("volume", -1)), Intent("louder", moves.Adjust("volume", 1)))
    for mode in SETTINGS["hearing"]:
        if mode != party.setting("hearing"):
            yield Intent(f"hear_{mode}", moves.Choose("hearing", mode))
    if not moment.caught_up:
        yield Intent("hurry", commands.Hurry())


def _about_the_party(moment: Moment) -> Iterator[Intent]:
    party, shown = moment.party, moment.shown
    if party.dormant_since is not None:
        yield Intent("start_fresh", moves.StartFresh())
    if shown is None or shown.over:
        yield from (Intent("teach", moves.Teach()), Intent("hello", commands.Hello()))
        yield from (Intent("start", moves.Start()), Intent("add_bot", moves.AddBot()))
        yield from (Intent(f"choose_{side}", moves.Choose("side", side)) for side in SETTINGS["side"])
        yield from (Intent("choose", moves.Choose("game", game), game=game) for game in GAMES)
        return
    if shown.lesson:
        yield from (Intent("next", moves.TurnPage(1)), Intent("back", moves.TurnPage(-1)))
        yield Intent("stop_teaching", moves.StopTeaching())
    if party.paused:
        yield Intent("resume", moves.Resume())
        return
    yield Intent("pause", moves.Pause())
    if not shown.lesson:
        last = shown.state.last_round
        yield Intent("undo", moves.Undo())
        yield Intent("more_rounds" if last else "last_round", moves.LastRound(not last))
    if not shown.prompt.waiting and moment.caught_up:
        yield Intent("add_bot", moves.AddBot())


def _about_the_game(moment: Moment) -> Iterator[Intent]:
    if (shown := moment.shown) is None:
        return
    yield Intent("score", commands.Score())
    if shown.prompt.values.get("card"):
        yield Intent("describe", commands.Describe())
    for number, _ in enumerate(shown.game.readings(shown.state), 1):
        yield Intent("read_again", commands.ReadAgain(number))
    party, mover = moment.party, shown.prompt.mover
    if moment.caught_up and not shown.over and not party.paused and mover and not party.seat(mover).bot:
        yield from shown.game.intents(shown.state)


def _replies(pending: Pending | None) -> Iterator[Intent]:
    match pending:
        case Confirming():
            yield from [Intent("yes", commands.Reply(True))] * pending.takes_yes
            yield Intent("no", commands.Reply(False))
        case Choosing():
            yield from (replace(option.intent, key=WHICH + option.intent.key) for option in pending.options)
        case CountingDown():
            yield Intent("wait", commands.Wait())
