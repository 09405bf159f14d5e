"""Stages the three moments of Awkward Family Photos that `partyhost hear --ask` is about."""

from pathlib import Path
from typing import TYPE_CHECKING, Literal

from msgspec.structs import asdict, replace

from host.app.application import Application
from host.app.errors import Mistake
from host.app.resources import built_in_deck
from host.dialogue import wording
from host.dialogue.commands import Reply
from host.dialogue.host import Host
from host.dialogue.narration.story import tag
from host.dialogue.understanding.decision import Decision
from host.games.awkward import AWKWARD
from host.games.awkward.moves import Favorite, Guess
from host.games.awkward.state import Answer, Awkward, Round
from host.games.game import Move, NotAllowed
from host.party import names
from host.party.loop import InstantLoop
from host.party.state import Match, Party, Person, Seat
from host.party.store import Store

if TYPE_CHECKING:
    from host.app.hearing import Hearing

Ask = Literal["favorite", "author", "yes-no"]
ASKING_S = 3.0


def table_at(ask: Ask, players: list[str], answers: int) -> Application:
    party = Party(seed=0)
    for number, name in enumerate(players):
        try:
            seat = Seat(f"s{number}", 0, (Person(f"p{number}", names.checked(party, name)),))
        except NotAllowed as refusal:
            problem = wording.plain(f"refusals.{refusal.reason}", **refusal.values)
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
    app = Application(loop := InstantLoop(), store, deck)
    if ask == "yes-no":
        guess = next(intent for intent in app.host.listening().offered if intent.key == "guess")
        app.host.on_decision(Decision("confirm", (app.host.context().options([guess]),)))
        loop.run(ASKING_S)
    return app


def hear_in_round(
    host: Host, path: Path, hearing: "Hearing", played: Path | None = None
) -> dict[str, object]:
    """Returns what the first thing said that counts would mean. The round stays as it is."""
    context, retracted = host.context(), 0
    counted: list[tuple[float, Decision]] = []
    for report, decisions in hearing.of_recording(path, lambda: context, context.talk.spoke_at, played):
        for decision in decisions:
            if decision.retracts and counted:
                at, last = counted.pop()
                retracted, kept = retracted + decision.retracts, last.moves[: -decision.retracts]
                counted += [(at, replace(last, moves=kept))] * bool(kept)
            counted += [(report.now, decision)] * (decision.verdict in ("act", "confirm"))
    lines = [(at, _outcome(decision, host.party)) for at, decision in counted]
    first: dict[str, object] = lines[0][1] if lines else {"verdict": "ignore", "meaning": None, "words": ""}
    every: dict[str, object] = {"all": [{"at": round(at, 2)} | line for at, line in lines]} if played else {}
    return first | ({"retracted": retracted} if retracted else {}) | every


def _outcome(decision: Decision, party: Party) -> dict[str, object]:
    first, *rest = (_plain_meaning(options[0].move, party) for options in decision.moves)
    asks = decision.verdict == "confirm" or decision.moves[0][0].checked or decision.moves[0][1:]
    line: dict[str, object] = {
        "verdict": "confirm" if asks else "act",
        "meaning": first,
        "words": decision.words,
    }
    return line | ({"more": rest} if rest else {})


def _plain_meaning(move: Move, party: Party) -> dict[str, object]:
    match move:
        case Favorite(answer):
            return {"answer": answer}
        case Guess(author, number):
            return ({"answer": number} if number else {}) | {"player": party.seat(author).name}
        case Reply(yes):
            return {"yes": yes}
    return {"command": tag(move), **asdict(move)}
