"""Stages the three moments of Awkward Family Photos that `partyhost hear --ask` is about."""

from pathlib import Path
from typing import TYPE_CHECKING, Literal

from msgspec.structs import asdict, replace

from host.app.application import Application
from host.app.errors import Mistake
from host.app.resources import built_in_deck
from host.dialogue import wording
from host.dialogue.commands import Reply
from host.dialogue.conversation.signals import Doubted, Guessed, Understood
from host.dialogue.host import Host
from host.dialogue.narration.story import tag
from host.dialogue.understanding.grammar import Meaning
from host.games.awkward import AWKWARD
from host.games.awkward.moves import Favorite, Guess
from host.games.awkward.state import Answer, Awkward, Round
from host.games.game import Move, NotAllowed
from host.party import names
from host.party.loop import InstantLoop
from host.party.state import Match, Party, Person, Seat
from host.party.store import Store
from speech.recognition.grammar import Heard

if TYPE_CHECKING:
    from speech.recognition.ear import Ear

Ask = Literal["favorite", "author", "yes-no"]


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
    app = Application(InstantLoop(), store, deck)
    if ask == "yes-no":
        guess = next(m for m, (intent, *_) in app.host.listening().intents.items() if intent.key == "guess")
        app.host.on_heard(Heard(verdict="confirm", meanings=(guess,)))
    return app


def hear_in_round(host: Host, path: Path, ear: "Ear", played: Path | None = None) -> dict[str, object]:
    """Returns what the first utterance that counts would mean. The round stays as it is."""
    from speech.recognition.turns import standing

    grammar = host.listening().grammar
    timed = list(ear.hear_over(path, played, grammar) if played else enumerate(ear.hear_file(path, grammar)))
    utterances = [heard for _, heard in timed]
    # She makes a guess only while she is silent and waiting for the game's answer.
    may_guess = host.conversation.is_idle and not played
    counted = [
        (at, line)
        for (at, _), heard in zip(timed, standing(utterances), strict=True)
        if (line := _outcome(host, heard if may_guess else replace(heard, guesses=())))
    ]
    ignored: dict[str, object] = {"verdict": "ignore", "meaning": None, "words": ""}
    first = counted[0][1] if counted else ignored
    retracted = sum(one.retracts for one in utterances)
    every: dict[str, object] = (
        {"all": [{"at": round(at, 2)} | line for at, line in counted]} if played else {}
    )
    return first | ({"retracted": retracted} if retracted else {}) | every


def _outcome(host: Host, heard: Heard[Meaning]) -> dict[str, object] | None:
    signals = host.interpret(heard)
    found = [one for one in signals if isinstance(one, Understood | Doubted | Guessed) and one.options]
    if not found:
        return None
    more = [*(one.options[0] for one in found[1:]), *getattr(found[0], "more", ())]
    first, *rest = (_plain_meaning(option.move, host.party) for option in (found[0].options[0], *more))
    asks = not isinstance(found[0], Understood) or found[0].options[0].checked
    line = {
        "verdict": "confirm" if asks else "act",
        "meaning": first,
        "words": heard.words or heard.transcript,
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
