"""The tutorial is the first laugh: everyone has a part, and a slip ends nothing."""

import pytest

from tests.hosting import FOUR, TABLE, Hosted


def teaching(*people, **settings):
    table = Hosted(*people, **settings)
    table.do(TABLE, "teach")
    return table


def game(table):
    return table.view()["match"]["game"]


def write_all(table):
    for seat in game(table)["still_writing"]:
        table.do(table.name(seat), "write", text=f"by {table.name(seat)}")


def test_the_familys_answers_go_through_to_a_kind_reveal_and_no_chip_changes_hands():
    table = teaching(*FOUR)
    table.do("Maria", "roll")
    write_all(table)
    table.do("Maria", "favorite", answer=1)
    authors = [answer.author for answer in table.state.game.round.answers]
    for number in (1, 2):
        table.do("Maria", "guess", answer=number, author=authors[number])
    table.do("Maria", "lock")
    heard = " ".join(table.said)
    assert all(f"Good guess, but it was {name}!" in heard for name in FOUR[1:])
    assert "sneaky bunch" in heard
    assert sorted(game(table)["chips"].values()) == sorted([authors[0], *[table.seat("Maria")] * 2])
    before = game(table)["chips"]
    table.do("Maria", "place")
    assert before.items() < game(table)["chips"].items()


@pytest.mark.parametrize("count", [2, 6, 7, 9])
def test_everyone_at_the_table_has_a_part(count):
    people = "ABCDEFGHI"[:count]
    table = teaching(*people)
    table.do(TABLE, "roll")
    assert {table.seat(name) for name in people} <= {game(table)["roller"], *game(table)["writers"]}


def test_passing_over_a_step_keeps_the_answers_that_are_in():
    table = teaching(*FOUR)
    table.do("Maria", "roll")
    table.do("Tom", "write", text="keep me")
    assert "sent yet by Priya and Jo, so a robot will write" in table.hears("skip", then=1)
    assert "A robot wrote for Priya and Jo." in table.hears("yes")
    assert "keep me" in [answer["text"] for answer in game(table)["answers"]]


def test_skipping_one_learner_leaves_the_others_to_write():
    table = teaching(*FOUR)
    table.do("Maria", "roll")
    table.do("Maria", "skip", seat=table.seat("Tom"))
    assert game(table)["still_writing"] == [table.seat("Priya"), table.seat("Jo")]


@pytest.mark.parametrize("writers", [["Tom"], ["Tom", "Priya", "Jo"]])
@pytest.mark.parametrize("steps_back", [1, 2])
def test_going_back_says_a_step_again_and_keeps_the_familys_answers(writers, steps_back):
    table = teaching(*FOUR)
    table.do("Maria", "roll")
    for name in writers:
        table.do(name, "write", text=f"by {name}")
    before, told = table.state, len(table.said)
    for _ in range(steps_back):
        assert table.send("Jo", "turn_page", by=-1, accepts="") == {"ok": True}
    assert game(table)["chapter"] == max(1, before.chapter + 1 - steps_back)
    table.loop.run(60)
    assert table.state == before
    assert any("Everyone else makes up an answer" in line for line in table.said[told:])


def test_a_robot_takes_the_part_of_a_learner_who_leaves():
    table = teaching(*FOUR)
    table.do("Maria", "remove", person=table.person("Maria"))
    table.loop.run(30)
    assert game(table)["phase"] == "write"


def test_stealing_the_wrong_card_means_another_try():
    table = teaching("Maria", game="feud")
    while game(table)["chapter"] < 5:
        table.do("Maria", "turn_page", by=1)
    table.do("Maria", "play_take", card="3-0")
    assert "That's a win" not in " ".join(table.said)
    assert (game(table)["chapter"], table.view()["match"]["mover"]) == (5, table.seat("Maria"))
    table.do("Maria", "play_take", card="0-3")
    assert "That's a win" in table.said[-1]
