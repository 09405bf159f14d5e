"""`partyhost hear`: what the host would make of recordings.

A real host is put at that point of a game, so the phrases and thresholds are those of a live one.
"""

import json
from contextlib import closing
from pathlib import Path
from typing import Annotated, Literal

import typer
from msgspec.structs import asdict, replace

from host.app.application import Application, built_in_deck
from host.cli import options
from host.cli.options import Mistake
from host.dialogue import wording
from host.dialogue.commands import Reply
from host.dialogue.narration.story import tag
from host.games.awkward import AWKWARD
from host.games.awkward.moves import Favorite, Guess
from host.games.awkward.state import Answer, Awkward, Round
from host.games.game import Move, NotAllowed
from host.party import names
from host.party.loop import InstantLoop
from host.party.state import Match, Party, Person, Seat
from host.party.store import Store
from speech import models
from speech.recognition.grammar import Heard

Ask = Literal["favorite", "author", "yes-no"]


def hear(
    context: typer.Context,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Recordings, such as WAV or FLAC.")],
    ask: Annotated[Ask, typer.Option(help="What the host has just asked.")],
    players: Annotated[str, typer.Option(metavar="A,B,C", help="Who could have written an answer.")],
    answers: Annotated[int, typer.Option(min=2, max=5, metavar="N", help="How many answers were read.")],
    engine: options.Engine = None,
    data_dir: options.DataDir = None,
    offline: options.Offline = False,
) -> None:
    """Print, as one JSON line each, what the host would make of recordings."""
    from speech.recognition.ear import Ear
    from speech.recognition.turns import standing

    common = options.common(context, data_dir, offline)
    app = table_at(ask, players.split(","), answers)
    listening = app.host.hearing.listening()
    for problem in models.fetch_missing(voice="pyttsx3", engine=engine, offline=common.offline):
        typer.echo(problem, err=True)
    with closing(Ear(engine)) as ear:
        typer.echo(ear.description, err=True)
        for file in files:
            utterances = ear.hear_file(file, listening.grammar)
            heard = next((h for h in standing(utterances) if h.verdict != "ignore"), Heard(verdict="ignore"))
            meanings = [_plain(listening.intents[m][0].move, app.host.party) for m in heard.meanings]
            line = {"file": str(file), "verdict": heard.verdict, "meaning": meanings[0] if meanings else None}
            extras = {"more": meanings[1:], "retracted": sum(one.retracts for one in utterances)}
            print(json.dumps(line | {"words": heard.words} | {k: v for k, v in extras.items() if v}))


def table_at(ask: Ask, players: list[str], answers: int) -> Application:
    party = Party(seed=0)
    for number, name in enumerate(players):
        try:
            seat = Seat(f"s{number}", 0, (Person(f"p{number}", names.checked(party, name)),))
        except NotAllowed as refusal:
            problem = wording.load("party")["refusals"][refusal.reason].format(**refusal.values)
            raise Mistake(f"--players has {name!r}: {problem}") from refusal
        party = replace(party, seats=(*party.seats, seat))
    suspects = tuple(seat.id for seat in party.seats)
    deck = built_in_deck()
    cards = tuple(card.id for card in deck.cards("blue"))
    written = tuple(Answer(suspects[n % len(suspects)], "") for n in range(answers))
    state = Awkward(
        seed=0,
        seats=("roller", *suspects),
        roller="roller",
        suspects=suspects,
        menu=("",),
        board=cards,
        pile=cards[1:],
        phase="favorite" if ask == "favorite" else "guess",
        round=Round(cards[0], 1, answers=written, read=answers, favorite=None if ask == "favorite" else 1),
    )
    store = Store(None)
    roller = Seat("roller", 0, party.seats[0].people)  # adds no name to listen for
    store.save(replace(party, seats=(*party.seats, roller), match=Match(AWKWARD.name, 1, state)))
    app = Application(InstantLoop(), store, deck)
    if ask == "yes-no":
        hearing = app.host.hearing
        guess = next(m for m, (intent, *_) in hearing.listening().intents.items() if intent.key == "guess")
        hearing.on_heard(Heard(verdict="confirm", meanings=(guess,)))
    return app


def _plain(move: Move, party: Party) -> dict[str, object]:
    match move:
        case Favorite(answer):
            return {"answer": answer}
        case Guess(author, number):
            return ({"answer": number} if number else {}) | {"player": party.seat(author).name}
        case Reply(yes):
            return {"yes": yes}
    return {"command": tag(move), **asdict(move)}
