"""Everything that can be said at one moment: the party's own intents, the game's, and replies."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations

from msgspec.structs import replace

from host.dialogue import commands, wording
from host.dialogue.conversation.signals import Option
from host.dialogue.conversation.states import Choosing, Confirming, CountingDown, Pending
from host.dialogue.wording.schema import IntentPhrases
from host.games import GAMES
from host.games.game import Intent
from host.party import moves, offers
from host.party.change import Resources
from host.party.losses import losses
from host.party.moves import Request
from host.party.state import SETTINGS, VOICE, Moment

# An intent whose key starts with this is said by the `which` phrases of the rest of the key.
WHICH = "which:"
YES, NO = Intent("yes", commands.Reply(True)), Intent("no", commands.Reply(False))
_FINAL = (moves.Start, moves.StartFresh, moves.Skip, moves.Remove, moves.EndGame)


def intents_at(moment: Moment, pending: Pending | None) -> list[Intent]:
    found = [*_about_the_host(moment), *_about_the_party(moment), *_about_the_game(moment)]
    found += [*_questions(moment), *_about_people(moment)]
    is_asked = not pending and any(answering(found, moment))
    return [*found, *_replies(pending), *([YES, NO] if is_asked else [])]


def phrases_of(intent: Intent, moment: Moment) -> IntentPhrases:
    book = wording.phrases(intent.game or moment.game_name)
    found = book.intents.get(intent.key.removeprefix(WHICH), _NO_PHRASES)
    return IntentPhrases(found.which) if intent.key.startswith(WHICH) else found


_NO_PHRASES = IntentPhrases()


def kinds_of(intent: Intent, moment: Moment) -> list[str]:
    """Returns the kinds of example that can mean it."""
    return (
        [f"choose {intent.game}"]
        if intent.key == "choose"
        else phrases_of(intent, moment).examples or [intent.key]
    )


def answering(intents: list[Intent], moment: Moment) -> tuple[Intent | None, Intent | None]:
    """Returns what "yes" and "no" would mean as answers to the moment's own question."""
    ask = moment.shown.prompt.ask if moment.shown else "lobby"
    yes = next((intent for intent in intents if ask in phrases_of(intent, moment).yes_to), None)
    return yes, next((intent for intent in intents if ask in phrases_of(intent, moment).no_to), None)


def option_for(intent: Intent, moment: Moment, resources: Resources) -> Option:
    """Tries the move on the rules, to see whether it is legal and how much harm a mishearing would do."""
    move = intent.move
    if isinstance(move, commands.Command):
        return Option(intent)
    request = Request(VOICE, move, moment.prompt)
    if (after := offers.rehearse(moment.party, request, resources)) is None:
        return Option(intent, legal=False)
    lost = tuple(losses(moment, request, resources, intent.then))
    if not isinstance(move, moves.PartyMove):
        return Option(intent, final=not after.undo, checked=bool(lost), losses=lost)
    # A new name is easily misheard, and a change of teams during a game cannot be undone.
    regroups = isinstance(move, moves.Pair | moves.Unpair) and moment.party.playing is not None
    drastic = isinstance(move, moves.Skip | moves.Remove | moves.EndGame) or regroups
    # To start fresh is an answer to her own question about that game.
    checked = drastic or isinstance(move, moves.AddPerson) or (bool(lost) and move != moves.StartFresh())
    # While a reveal is still being told, the last round is the one that has just been played.
    ends_now = move == moves.LastRound(True) and moment.has_yet_to_see(moment.party.match)
    return Option(intent, final=drastic or ends_now or isinstance(move, _FINAL), checked=checked, losses=lost)


def _about_the_host(moment: Moment) -> Iterator[Intent]:
    party = moment.party
    yield from (Intent("repeat", commands.Repeat()), Intent("help", commands.Help()))
    yield from (Intent("question", commands.Question()), Intent("hello", commands.Hello()))
    yield from (Intent("options", commands.Options()), Intent("why", commands.Why()))
    yield from (Intent("slower", moves.Adjust("speed", -1)), Intent("faster", moves.Adjust("speed", 1)))
    yield from (Intent("quieter", moves.Adjust("volume", -1)), Intent("louder", moves.Adjust("volume", 1)))
    for mode in SETTINGS["hearing"]:
        if mode != party.setting("hearing"):
            yield Intent(f"hear_{mode}", moves.Choose("hearing", mode))
    yield from (Intent(talk, moves.Choose("talk", talk)) for talk in SETTINGS["talk"])
    yield from (Intent(f"music_{choice}", moves.Choose("music", choice)) for choice in SETTINGS["music"])
    yield Intent("no_screen", moves.Choose("screen", "none"))
    if party.setting("screen") == "none":
        yield Intent("screen", moves.Choose("screen", "auto"))
    if moment.caught_up:
        chatty = party.setting("talk") == "chatty"
        yield Intent("hush", moves.Choose("talk", "brief") if chatty else commands.Tell("hush"))
    else:
        yield from (Intent("hurry", commands.Hurry()), Intent("hush", commands.Hurry()))


def _about_the_party(moment: Moment) -> Iterator[Intent]:
    party, shown = moment.party, moment.shown
    game = party.next_game
    if party.dormant_since is not None:
        yield Intent("start_fresh", moves.StartFresh())
    for setting, choices in game.settings.choices.items():
        yield from (Intent(f"set_{setting}_{c}", moves.Choose(setting, c), game=game.name) for c in choices)
    others = [name for name in GAMES if name != game.name]
    if shown is None or shown.over:
        yield from (Intent("teach", moves.Teach()), Intent("start", moves.Start()))
        yield Intent("add_bot", moves.AddBot())
        yield from (Intent(f"choose_{side}", moves.Choose("side", side)) for side in SETTINGS["side"])
        yield from (Intent("choose", moves.Choose("game", name), game=name) for name in GAMES)
        yield from (Intent("other_game", moves.Choose("game", name)) for name in others)
        return
    if shown.lesson:
        yield from (Intent("next", moves.TurnPage(1)), Intent("back", moves.TurnPage(-1)))
        yield Intent("stop_teaching", moves.StopTeaching())
    else:
        yield Intent("teach", commands.Tell("rules"))
        yield Intent("end_game", moves.EndGame())
        for name in others:
            switch = Intent("other_game", moves.EndGame(), {"title": wording.plain("title", name)})
            switch = replace(switch, then=(moves.Choose("game", name),))
            yield from (switch, replace(switch, key="choose", game=name))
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
    for number, _ in enumerate(moment.readings, 1):
        yield Intent("read_again", commands.ReadAgain(number))
    party, mover = moment.party, shown.prompt.mover
    if moment.caught_up and not shown.over and not party.paused and mover and not party.seat(mover).bot:
        yield from shown.game.intents(shown.state)


def _questions(moment: Moment) -> Iterator[Intent]:
    """The wording says which facts can be asked for: `ask_X`, with `ask_X_of` a seat or `ask_X_card`."""
    shown, game = moment.shown, moment.game_or_next.name
    for topic in wording.topics(game):
        yield Intent(f"topic_{topic.id}", commands.Ask(game, topic.id), game=game)
    yield from other_games_topics(game)
    subjects = {"of": list(shown.game.scores(shown.state)), "card": shown.played} if shown else {}
    for key in (keys := wording.phrases(moment.game_name).intents):
        fact, _, kind = key.removeprefix("ask_").rpartition("_")
        if key.startswith("ask_") and kind in ("of", "card"):
            yield from (Intent(key, commands.Tell(fact, about)) for about in subjects.get(kind, ()))
        elif key.startswith("ask_"):
            yield Intent(key, commands.Tell(key[4:], _speaker(moment) if f"{key}_of" in keys else None))


@cache
def other_games_topics(game: str) -> tuple[Intent, ...]:
    """These have no phrases in this game's wording, so the ear's search does not grow by them."""
    own = {topic.id for topic in wording.topics(game)}
    asks = (commands.Ask(other, topic.id) for other in GAMES for topic in wording.topics(other))
    return tuple(Intent(f"topic_{ask.topic}", ask) for ask in asks if ask.topic not in own)


def _speaker(moment: Moment) -> str | None:
    """A game takes "I" for the mover. Robots ask nothing, so on their turn it is the next person to play."""
    party, shown = moment.party, moment.shown
    if not shown or not (mover := shown.prompt.mover) or not party.seat(mover).bot:
        return None
    seats = list(shown.game.scores(shown.state))
    at = seats.index(mover) if mover in seats else 0
    return next((seat for seat in seats[at:] + seats[:at] if not party.seat(seat).bot), None)


def _about_people(moment: Moment) -> Iterator[Intent]:
    party, shown = moment.party, moment.shown
    yield from (Intent("remove", moves.Remove(person.id)) for person in party.people)
    people = [person for person in party.people if not person.bot]
    yield from (Intent("pair", moves.Pair(b.id, a.id)) for a, b in combinations(people, 2))
    yield from (Intent("unpair", moves.Unpair(p.id)) for p in people if party.seat_of(p).people[1:])
    if shown and not shown.over and not shown.lesson and moment.caught_up:
        yield from (Intent("skip", moves.Skip(seat)) for seat in shown.prompt.waiting)


def _replies(pending: Pending | None) -> Iterator[Intent]:
    match pending:
        case Confirming():
            yield from (YES, NO)
        case Choosing():
            yield from (replace(option.intent, key=WHICH + option.intent.key) for option in pending.options)
        case CountingDown():
            yield Intent("wait", commands.Wait())
        case None:
            yield Intent("hold_on", commands.Wait())
