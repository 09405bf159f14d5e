"""A whole host in this process, on an instant clock, reached the way that pages and voices reach it."""

import functools
import hashlib
import json
import secrets

import numpy as np
import pytest
from msgspec import to_builtins

from companion_web.app import create_app
from host.api.page_api import PageApi
from host.app.application import Application
from host.app.resources import built_in_deck
from host.dialogue.understanding.decider import Decider
from host.dialogue.understanding.decision import Decision
from host.dialogue.understanding.kinds import Classifier
from host.dialogue.understanding.proposals import typed
from host.games import GAMES
from host.party.loop import InstantLoop
from host.party.moves import NewEvening, Request
from host.party.state import HOST, Party, party_settings
from host.party.store import Links, Store
from host.photos.decks import Decks
from speech import models
from speech.audio.samples import HEARING_RATE
from speech.language.embedder import Embedder
from speech.language.words import words
from speech.recognition.ear import STEP
from speech.recognition.heard import EarReport
from speech.worker import Worker

CODE, TABLE = "ACFH", "table"
deck = functools.cache(built_in_deck)


@functools.cache
def classifier():
    if not models.find("minilm"):
        pytest.skip("the MiniLM model is not installed")
    worker = Worker("MiniLM", "builtins:object")
    return Classifier(Embedder(lambda: worker))


def token(who):
    return who.encode().hex().ljust(32, "x")


def phone(who):
    return hashlib.sha256(token(who).encode()).hexdigest()


def party_with(seed=1, **settings):
    own = {
        game.name: {name: choice for name, choice in settings.items() if name in game.settings.choices}
        for game in GAMES.values()
    }
    general = {name: choice for name, choice in settings.items() if name in party_settings()}
    return Party(seed=seed, settings=general, game_settings={game: own[game] for game in own if own[game]})


class Hosted:
    """People are named by their names. Each has one phone, whose token follows from the name."""

    def __init__(self, *people, folder=None, seed=1, party=None, library=None, questions=(), **settings):
        self.store = Store(folder)
        if self.store.idle_seconds() == float("inf"):
            self.store.save(party or party_with(seed, **settings))
        self.said, self.lines = [], []
        cards = Decks(deck(), library) if library else deck()
        self.loop = InstantLoop()
        self.app = Application(self.loop, self.store, cards, self._saying, questions)
        self.app.join_url = f"http://party.test/{CODE}"
        self.host = self.app.host
        self.web = create_app(PageApi(self.app, Links(CODE, token(TABLE)), library)).test_client()
        for name in people:
            self.do(name, "join", name=name)

    def _saying(self, line):
        self.said += [line.text] * bool(line.text)
        self.lines.append(line)

    @property
    def party(self):
        return self.host.party

    @property
    def state(self):
        return self.party.match.state

    def get(self, who, path="/api/view", method="GET", data=None):
        headers, query = {"Authorization": f"Bearer {token(who)}"}, "&" if "?" in path else "?"
        return self.web.open(f"{path}{query}token={token(who)}", method=method, data=data, headers=headers)

    def view(self, who=TABLE):
        return self.get(who).json

    def post(self, who, body):
        body = body if isinstance(body, bytes) else json.dumps(body)
        return self.web.post("/api/move", data=body, headers={"Authorization": f"Bearer {token(who)}"})

    def envelope(self, who, move, /, *, seat_of=None, accepts=None, **fields):
        move = {"type": move, **fields} if isinstance(move, str) else to_builtins(move)
        seat = self.seat(seat_of) if seat_of else None
        return {
            "id": secrets.token_hex(8),  # A saved party remembers the ids of an earlier host's moves.
            "prompt": self.app.page_state.scene.moment.prompt,
            "code": CODE,
            "seat": seat,
            "move": move,
            **({} if accepts is None else {"accepts": accepts}),
        }

    def send(self, who, move, /, **fields):
        """Sends a move without waiting for the narrator. Returns the reply."""
        return self.post(who, self.envelope(who, move, **fields)).json

    def do(self, who, move, /, **fields):
        reply = self.send(who, move, **fields)
        assert reply == {"ok": True}
        self.listen()

    def refused(self, who, move, /, **fields):
        before = self.party
        reply = self.send(who, move, **fields)
        assert self.party == before
        assert not reply["ok"]
        assert reply["message"]
        return reply["reason"]

    def warned(self, who, move, /, **fields):
        """Sends a move as a page does, and goes ahead with it. Returns the warning, if there was one."""
        before, reply = self.party, self.send(who, move, accepts="", **fields)
        if not reply["ok"]:
            assert (reply["reason"], self.party) == ("would_lose", before)
            assert reply["label"].startswith("Yes, ")
            assert self.send(who, move, accepts=reply["message"], **fields) == {"ok": True}
        self.listen()
        return reply.get("message", "")

    def play_round(self, favorite=None):
        """The roller guesses everything wrong, so the only chip goes to the favorite."""
        self.do(TABLE, "roll")
        for name in self.writers:
            self.do(name, "write", text=f"round {len(self.state.scored) + 1} by {name}")
        authors = [answer.author for answer in self.state.round.answers]
        self.do(TABLE, "favorite", answer=authors.index(self.seat(favorite)) + 1 if favorite else 1)
        for number in range(1, len(authors)):
            self.do(TABLE, "guess", answer=number, author=authors[number])
        assert self.send(TABLE, "lock")["ok"]

    def earn(self, *names):
        """Each of these people in turn writes the favorite."""
        for name in names:
            self.pass_over(self.name(self.seat(name)))
            self.play_round(name)
            self.listen()

    def next_evening(self, date):
        self.loop.call(lambda: self.host.submit(Request(HOST, NewEvening(date)))).result()

    def listen(self):
        """Lets the narrator finish."""
        self.loop.run(0)
        while not self.host.narrator.idle:
            self.loop.run(0.1)

    def decision(self, *phrases, verdict="act", retracts=0):
        """What the decider would make of these fixed phrases, said in one breath. Others are ignored."""
        context = self.host.context()
        now = context.listening
        meanings = [now.grammar.phrases.get(words(phrase)) for phrase in phrases]
        moves = tuple(context.options(now.intents[meaning]) for meaning in meanings if meaning)
        return Decision(verdict if moves else "ignore", moves, " ".join(phrases), retracts)

    def decides(self, *decisions, then=None):
        """Returns what the host says in reply, within `then` seconds or until it has finished."""
        already = len(self.said)
        for decision in decisions:
            self.loop.post(functools.partial(self.host.on_decision, decision))
        self.listen() if then is None else self.loop.run(then)
        return " ".join(self.said[already:])

    def hears(self, phrase, verdict="act", then=None):
        return self.decides(self.decision(phrase, verdict=verdict), then=then)

    @functools.cached_property
    def decider(self):
        self.host.on_microphone(True, transcribes=True)
        return Decider(classifier())

    def says(self, text, then=None):
        """Like `hears`, but for any words at all, through the real classifier and decision."""
        report = EarReport([typed(text)])
        return self.decides(*self.decider.decide(report, self.host.context(), self.loop.now()), then=then)

    def overhears(self, ear, sound, played=None, then=None):
        """Sound at the hearing rate goes through a real ear and the decision, and time passes as it plays."""
        already, began = len(self.said), self.loop.now()
        self.host.on_microphone(True, transcribes=ear.transcribes)
        self.weighed, sound = [], np.pad(sound, (0, HEARING_RATE)).astype(np.float32)
        decider = Decider(Classifier(Embedder(ear.worker)), self.weighed.append)
        if played is not None:  # It is her voice alone, or else the mixer's two columns.
            played = played if played.ndim == 2 else np.stack([played, played], axis=1)
            played = np.pad(played, ((0, len(sound)), (0, 0)))
        ear.reset(new_room=True)
        for at in range(0, len(sound), STEP):
            context, piece = self.host.context(), sound[at : at + STEP]
            output = None if played is None else played[at : at + len(piece)]
            report = ear.feed(piece, context.listening.grammar, output)
            self.host.on_talking(report.room.talking)
            self.decides(*decider.decide(report, context, began + report.now), then=len(piece) / HEARING_RATE)
        self.decides(then=then)
        return " ".join(self.said[already:])

    def person(self, name):
        return next(person for person in self.party.people if person.name == name).id

    def seat(self, name):
        return self.party.seat_of(self.party.person(self.person(name))).id

    def name(self, seat):
        return self.party.seat(seat).people[0].name

    def seating(self):
        return [seat.name for seat in self.party.seats]

    def pass_over(self, *names):
        while self.mover in names:
            self.do(TABLE, "skip", seat=self.party.match.prompt.mover)

    @property
    def mover(self):
        return self.name(self.party.match.prompt.mover)

    @property
    def writers(self):
        return [self.name(seat) for seat in self.state.writers]


# These games are held to more than the contract: a tutorial, 25 rulings, flavor, translations and docs.
BOXED = ("awkward", "feud")
FOUR = ("Maria", "Tom", "Priya", "Jo")


def awkward_at(phase, people=FOUR, **options):
    """A game of Awkward Family Photos, played up to a phase. Everyone's answer names its author."""
    table = Hosted(*people, **options)
    table.do(TABLE, "start")
    if phase != "roll":
        table.do(TABLE, "roll")
    if phase not in ("roll", "write"):
        for name in table.writers:
            table.do(name, "write", text=f"by {name}")
    if phase in ("guess", "lock", "place"):
        table.do(TABLE, "favorite", answer=1)
    if phase in ("lock", "place"):
        for number, answer in enumerate(table.state.round.answers, 1):
            table.do(TABLE, "guess", answer=number, author=answer.author)
    if phase == "place":
        table.do(TABLE, "lock")
    return table
