"""The family filter is on until the organizer loosens it, and anyone can tighten it at any time (T2)."""

import pytest

from tests.hosting import FOUR, TABLE, Hosted, awkward_at

RUDE = "a shit sandwich"


def tighten(table, who="Tom"):
    assert table.send(who, "choose", setting="filter", choice="on", accepts="")["ok"]


def with_a_rude_answer_from_everyone(**settings):
    table = awkward_at("write", filter="off", **settings)
    for name in table.writers:
        assert table.send(name, "write", text=f"{RUDE} for {name}")["ok"]
    return table


@pytest.mark.parametrize("menu", ["classic", "kids", "cheeky"])
def test_it_is_on_whatever_questions_a_guest_picks(menu):
    table = Hosted(*FOUR)
    table.do("Tom", "choose", setting="menu", choice=menu)
    table.do(TABLE, "start")
    table.do(TABLE, "roll")
    assert table.refused(table.writers[0], "write", text=RUDE) == "rude_answer"


def test_only_the_organizer_loosens_it_by_any_route():
    table = Hosted(*FOUR, menu="kids")
    for choice in ("off", "with_kids"):
        assert table.refused("Tom", "choose", setting="filter", choice=choice) == "organizer_only"
    table.do("Maria", "choose", setting="filter", choice="with_kids")
    assert table.refused("Tom", "choose", setting="menu", choice="cheeky") == "organizer_only"
    table.says("Pixie, use the cheeky questions")
    assert table.view()["settings"]["menu"] == "kids"
    table.do("Maria", "choose", setting="menu", choice="cheeky")
    table.do("Tom", "choose", setting="filter", choice="on")


def test_the_organizer_can_loosen_it_in_a_game_and_a_voice_can_tighten_it():
    table = awkward_at("write")
    table.do("Maria", "choose", setting="filter", choice="off")
    table.do(table.writers[0], "write", text=RUDE)
    assert "I'll keep it clean." in table.hears("keep it clean")
    assert table.state.round.answers == ()


def test_an_answer_that_was_sent_goes_back_to_its_writer_alone():
    table = awkward_at("write", filter="off")
    rude, polite, _ = table.writers
    table.do(rude, "write", text=RUDE)
    table.do(polite, "write", text="a cheese sandwich")
    tighten(table)
    table.listen()
    assert [answer.text for answer in table.state.round.answers] == ["a cheese sandwich"]
    assert [who for who in (*FOUR, TABLE) if table.view(who)["me"]["sent_back"]] == [rude]
    table.do(rude, "write", text="a ham sandwich")
    assert not table.view(rude)["me"]["sent_back"]


@pytest.mark.parametrize("seconds", [0, 5, 9])
def test_the_reading_goes_on_with_bleeps_and_every_answer_is_read(seconds):
    table = with_a_rude_answer_from_everyone()
    table.loop.run(seconds)
    assert table.view()["match"]["game"]["phase"] == "reading"
    read = len(table.view()["match"]["game"]["answers"])
    told = len(table.said)
    tighten(table)
    while not table.host.narrator.idle:
        assert b"shit" not in table.get(TABLE).data
        table.loop.run(0.3)
    after = " ".join(table.said[told:])
    assert "shit" not in after
    assert after.count("a bleep sandwich") == 3 - max(0, read - 1)
    assert len(table.view()["match"]["game"]["answers"]) == 3
    table.do(TABLE, "favorite", answer=1)


def test_neither_an_undo_nor_a_reveal_brings_the_word_back():
    table = with_a_rude_answer_from_everyone()
    table.listen()
    table.do(TABLE, "favorite", answer=1)
    tighten(table)
    table.do(TABLE, "undo")
    assert b"shit" not in table.get(TABLE).data

    table = with_a_rude_answer_from_everyone()
    table.listen()
    table.do(TABLE, "favorite", answer=1)
    for number, answer in enumerate(table.state.round.answers, 1):
        table.do(TABLE, "guess", answer=number, author=answer.author)
    table.send(TABLE, "lock")
    told = len(table.said)
    tighten(table)
    assert [answer["author"] for answer in table.view()["match"]["game"]["answers"]] == [None] * 3
    table.listen()
    assert "shit" not in " ".join(table.said[told:])
    assert table.view()["match"]["game"]["phase"] == "place"


def test_a_lesson_is_tightened_too():
    table = Hosted(*FOUR, filter="off")
    table.do(TABLE, "teach")
    tighten(table)
    table.listen()
    table.do("Maria", "roll")
    assert table.refused("Tom", "write", text=RUDE) == "rude_answer"
