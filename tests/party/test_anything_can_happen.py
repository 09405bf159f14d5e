"""People join, leave and are skipped, the host restarts, and stale moves arrive, in any order."""

import tempfile
from pathlib import Path

import msgspec
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from host.games import GAMES
from host.party import moves, offers, rules
from host.party.moves import Request
from host.party.state import HOST, TABLE, prompt_id
from tests import hosting
from tests.hosting import Hosted
from tests.sizes import in_full

NAMES = [f"Guest {letter}" for letter in "ABCDEFGHIJ"]
picks = st.integers(0, 10_000)


def pick(items, number):
    return items[number % len(items)]


class Application(RuleBasedStateMachine):
    @initialize(game=st.sampled_from(list(GAMES)), people=st.integers(1, 8), seed=picks)
    def begin(self, game, people, seed):
        self.scratch = tempfile.TemporaryDirectory()
        self.table = Hosted(*NAMES[:people], folder=Path(self.scratch.name), seed=seed, game=game)
        self.table.do(hosting.TABLE, "start")
        self.sent, self.days, self.kept = [], 1, {}

    def teardown(self):
        if hasattr(self, "table"):
            self.table.store.close()
            self.scratch.cleanup()

    def send(self, who, move, /, **fields):
        envelope = self.table.envelope(who, move, **fields)
        self.sent.append((who, envelope))
        assert self.table.post(who, envelope).status_code in (200, 409)

    def someone(self, number):
        phones = [*NAMES, *(f"{name} again" for name in NAMES)]
        return pick(
            [hosting.TABLE, *(who for who in phones if self.table.party.owner(hosting.phone(who)))], number
        )

    @rule(name=st.sampled_from(NAMES), phone=st.booleans())
    def arrive(self, name, phone):
        self.send(name, "join", name=name) if phone else self.send(hosting.TABLE, "add_person", name=name)

    @rule(who=picks, which=picks)
    def tap_any_party_button(self, who, which):
        who = self.someone(who)
        move = dict(pick(self.table.view(who)["party_moves"], which))
        self.send(who, move.pop("type"), **move)

    @rule(which=picks, kind=st.sampled_from(["remove", "skip"]))
    def lose_someone(self, which, kind):
        if found := [dict(move) for move in self.table.view()["party_moves"] if move["type"] == kind]:
            move = pick(found, which)
            self.send(hosting.TABLE, move.pop("type"), **move)

    @rule(who=picks, which=picks, kind=st.sampled_from(["pair", "unpair", "claim", "admit"]))
    def regroup(self, who, which, kind):
        who = self.someone(who)
        if found := [dict(move) for move in self.table.view(who)["party_moves"] if move["type"] == kind]:
            move, best = pick(found, which), self.best_score()
            self.send(who, move.pop("type"), **move)
            assert self.best_score() == best

    def best_score(self):
        match = self.table.party.match
        return max(match.game.scores(match.state).values(), default=0) if match and not match.lesson else None

    @rule(name=st.sampled_from(NAMES))
    def knock(self, name):
        self.send(f"{name} again", "knock", name=name)

    @rule(turns=st.integers(1, 16))
    def play(self, turns):
        for _ in range(turns):
            self.table.listen()
            if (match := self.table.party.playing) and match.prompt.waiting:
                seat = match.prompt.waiting[0]
                move = match.game.bot(match.state, seat, self.table.app.resources.content[match.name])
                request = Request(HOST, move, prompt_id(match), seat)
                reply = self.table.loop.call(lambda request=request: self.table.host.submit(request)).result()
                assert reply.ok or self.table.party.paused

    @rule(which=picks)
    def send_an_old_move_again(self, which):
        if self.sent:
            who, envelope = pick(self.sent, which)
            assert self.table.post(who, envelope | {"id": f"again{len(self.sent)}{which}"}).status_code in (
                200,
                409,
            )

    @rule(seconds=st.sampled_from([1, 40]))
    def wait(self, seconds):
        self.table.loop.run(seconds)

    @rule()
    def sleep_on_it(self):
        request = Request(HOST, moves.NewEvening(f"2031-01-{self.days:02}"))
        self.days += 1
        self.table.loop.call(lambda: self.table.host.submit(request)).result()

    @rule()
    def the_pages_catch_up(self):
        self.table.listen()
        assert self.table.party.paused or self.table.host.narrator.shown == self.table.party.match

    @rule()
    def restart(self):
        before = self.table.party
        self.table.store.close()
        self.table = Hosted(folder=Path(self.scratch.name))
        assert msgspec.json.encode(self.table.party) == msgspec.json.encode(before)
        self.table.loop.post(self.table.host.teller.greet)

    @invariant()
    def the_albums_only_grow_and_only_tonight(self):
        now = {game.number: game for game in self.table.store.keepsakes()}
        for number, old in self.kept.items():
            new = now[number]
            assert (new.evening, new.pages[: len(old.pages)]) == (old.evening, old.pages)
            assert old.winners in ((), new.winners)
            assert new == old or new.evening == self.table.party.evening
        self.kept = now

    @invariant()
    def a_phone_has_one_seat(self):
        party = self.table.party
        phones = [*(person.phone for person in party.people if person.phone), *party.knocks.values()]
        assert len(phones) == len(set(phones))

    @invariant()
    def every_page_can_be_drawn_and_the_table_can_go_on(self):
        table = self.table
        for number in range(3):
            assert table.get(self.someone(number)).status_code == 200
        table.host.listening()
        party, resources = table.party, table.app.resources
        if party.paused:
            party, _ = rules.apply(party, Request(TABLE, moves.Resume()), resources)
        if (match := party.playing) is None:
            has_phone = any(person.phone for person in party.people)
            assert not has_phone or moves.Start() in offers.party_moves(party, TABLE, resources)
        elif not match.prompt.waiting:
            assert moves.AddBot() in offers.party_moves(party, TABLE, resources)
        elif not match.lesson:
            assert set(match.state.seats) <= {seat.id for seat in party.seats}
            for seat in match.prompt.waiting:
                assert match.game.moves(match.state, seat)
                assert moves.Skip(seat) in offers.party_moves(party, TABLE, resources)


@pytest.mark.parametrize("evenings", [12, *in_full(40)])
def test_the_party_goes_on(evenings):
    size = settings(derandomize=True, deadline=None, max_examples=evenings, stateful_step_count=40)
    run_state_machine_as_test(Application, settings=size)
