"""Who wrote an answer stays secret until the roller has locked every guess."""

from itertools import permutations

import pytest

from host.dialogue.commands import Ask, Describe, Help, Options, ReadAgain, Score, Tell
from host.dialogue.narration.answers import Answers
from host.dialogue.narration.script import Script
from host.dialogue.narration.story import Story
from tests.hosting import FOUR, TABLE, Hosted, awkward_at, deck

QUESTIONS = (Ask, Describe, Help, Options, ReadAgain, Score, Tell)


def every_answer(table):
    """What the host would reply just now to each question that it listens for, about anyone."""
    answers, moment = Answers(Story(Script(deck())), table.app.resources), table.host.teller.moment
    asked = [one.move for one in table.host.listening().offered if isinstance(one.move, QUESTIONS)]
    if moment.shown:
        asked += [
            Tell(fact, seat) for fact in moment.shown.game.talk.facts for seat in moment.shown.state.seats
        ]
    assert len(asked) > 50
    return [(question, answers.answer(question, moment)) for question in asked]


def everything_given_out(texts, seed):
    """Every byte that the roller and the table screen are sent, and every line with its time."""
    table = Hosted(*FOUR, seed=seed)
    table.do(TABLE, "add_person", name="Nana")
    table.do(TABLE, "start")
    table.pass_over("Nana")
    roller, log = table.mover, []
    publish = table.loop.after_each

    def watch():
        publish()
        responses = [table.get(who) for who in (roller, TABLE)]
        log.append((table.loop.now(), [(sorted(r.headers), r.data) for r in responses], tuple(table.said)))
        log.append(table.host.listening().grammar)
        log.append(every_answer(table))

    table.loop.after_each = watch
    table.do(roller, "roll")
    lender = table.writers[0]
    for name, text in zip(table.writers, texts, strict=True):
        table.do(lender if name == "Nana" else name, "write", text=text, seat_of=name)
    table.hears("number two")
    table.hears("read number three again")
    for name in table.writers[:3]:
        table.hears(name)
    table.hears("undo")
    table.do(roller, "guess", author=table.seat("Nana"), answer=1)
    table.do(roller, "guess", author=table.seat(lender))
    log.append(table.hears("lock it in"))
    before_the_lock = list(log)
    table.loop.run(30)
    return before_the_lock, log


@pytest.mark.parametrize(("seed", "last"), [(1, "A much longer answer 🐐"), (2, "goat")])
def test_ar10_games_that_differ_in_who_wrote_what_are_identical_until_the_lock(seed, last):
    orders = list(permutations(["GOAT!", "soup", "an onion", last]))
    hidden, whole = everything_given_out(orders[0], seed)
    assert any("soup" in str(entry) for entry in hidden)
    for order in (orders[7], orders[16]):
        other_hidden, other_whole = everything_given_out(order, seed)
        assert other_hidden == hidden
        assert other_whole != whole


@pytest.mark.parametrize("phase", ["favorite", "guess", "lock"])
def test_ar23_playing_along_changes_nothing_that_anyone_else_gets(phase):
    def given_out(plays_along):
        table, log = awkward_at(phase), []
        me, *others = table.writers
        move = {"answer": 1} if phase == "favorite" else {"answer": 1, "author": table.seat(others[0])}
        table.send(TABLE, "favorite" if phase == "favorite" else "guess", **move)  # She is talking meanwhile.
        for number in (1, 2, 3):
            if plays_along:
                table.send(me, "hunch", answer=number, author=table.seat(others[number % 2]))
                table.send(me, "funniest", answer=number)
            log.append([table.get(who).data for who in (*others, table.mover, TABLE)])
            table.loop.run(0.7)
        assert bool(table.view(me)["play_along"]["authors"]) == plays_along
        return log, table.said, every_answer(table)

    assert given_out(plays_along=True) == given_out(plays_along=False)


def test_a_token_opens_its_own_seats_answer_and_no_other():
    table = awkward_at("write")
    writer, other, _ = table.writers
    table.do(writer, "write", text="xyzzy")
    assert [who for who in (*FOUR, TABLE, "stranger") if b"xyzzy" in table.get(who).data] == [writer]
    for who in (other, table.mover, TABLE):
        assert table.refused(who, "write", text="forged", seat_of=writer) == "not_your_seat"


def test_changing_an_answer_shows_nowhere_else():
    table = awkward_at("write")
    table.do(table.writers[0], "write", text="one")
    before = table.get(table.mover).headers["X-Version"]
    table.do(table.writers[0], "write", text="two")
    assert table.get(table.mover).headers["X-Version"] == before


def test_t3_a_borrowed_answer_is_sealed_and_the_rollers_phone_is_not_lent():
    table = awkward_at("roll")
    table.do(table.writers[0], "add_person", name="Nana")
    table.do(TABLE, "roll")
    assert "Pass a phone to Nana" in table.said[-1].replace("pass", "Pass")
    lender, other = [name for name in table.writers if name != "Nana"][:2]
    assert table.refused(table.mover, "write", text="x", seat_of="Nana") == "not_your_seat"
    table.do(lender, "write", text="xyzzy", seat_of="Nana")
    assert not any(b"xyzzy" in table.get(who).data for who in (*FOUR, TABLE))
    assert table.refused(other, "write", text="forged", seat_of="Nana") == "not_your_seat"


def test_taking_over_a_seat_needs_approval_and_never_shows_its_answer():
    table = awkward_at("write")
    writer = next(name for name in table.writers if name != "Maria")
    table.do(writer, "write", text="xyzzy")
    table.do("new phone", "knock", name=writer.upper())
    assert table.view("new phone") == {"stranger": True, "knocking": True}
    assert table.refused("third phone", "knock", name=writer) == "already_knocking"
    assert table.refused("new phone", "admit", person=table.person(writer), yes=True) == "not_seated"
    assert table.refused(writer, "admit", person=table.person(writer), yes=True) == "organizer_only"
    table.do("Maria", "admit", person=table.person(writer), yes=True)
    assert table.view("new phone")["me"]["seat"] == table.seat(writer)
    assert b"xyzzy" not in table.get("new phone").data
    assert table.view(writer)["stranger"]
