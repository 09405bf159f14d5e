"""No slip, and no trick, costs anyone their chips, their secret, or their seat."""

import time

import pytest

from host.app import hosting
from tests.hosting import FOUR, TABLE, Hosted, awkward_at

FIVE = (*FOUR, "Ray")


@pytest.mark.parametrize("scorer_joins", [True, False])
def test_t1_a_new_team_keeps_the_better_score(scorer_joins):
    table = awkward_at("roll", FIVE)
    scorer, other = table.writers[:2]
    table.play_round(favorite=scorer)
    table.listen()
    person, partner = (scorer, other) if scorer_joins else (other, scorer)
    table.do(person, "pair", person=table.person(person), partner=table.person(partner))
    assert table.seat(scorer) == table.seat(other)
    assert table.view()["match"]["scores"][table.seat(scorer)] == 1


def test_t1_during_a_game_a_bystander_cannot_team_up_someone_with_no_phone():
    table = Hosted(*FOUR)
    table.do("Tom", "add_person", name="Nana")
    table.do(TABLE, "start")
    pair = {"person": table.person("Nana"), "partner": table.person("Jo")}
    assert table.refused("Tom", "pair", **pair) == "organizer_only"
    table.do("Jo", "pair", **pair)


def test_ar12_a_skipped_writer_is_told_and_can_come_back_before_the_reading():
    table = awkward_at("write", FIVE)
    late, *others = table.writers
    table.do(TABLE, "skip", seat=table.seat(late))
    assert table.view(late)["match"]["game"]["skipped"] == [table.seat(late)]
    table.do(late, "write", text="wait for me")
    for name in others:
        table.do(name, "write", text=f"by {name}")
    assert "wait for me" in [answer.text for answer in table.state.round.answers]


def test_t5_last_round_during_a_reveal_means_the_round_that_the_table_sees():
    table = awkward_at("roll")
    table.play_round()
    assert table.view()["match"]["game"]["phase"] == "reveal"
    told = len(table.said)
    table.do("Tom", "last_round")
    assert table.party.match.over
    assert len(table.state.scored) == 1
    heard = " ".join(table.said[told:])
    assert "Was it" in heard
    assert "that was the last round" in heard
    assert "roll" not in heard.replace("roller", "")


def test_the_first_move_after_a_night_asleep_starts_a_new_evening(monkeypatch):
    table = awkward_at("roll")
    table.loop.call(lambda: hosting._greet(table.app)).result()
    monkeypatch.setattr(time, "time", lambda now=time.time: now() + 20 * 3600)
    assert table.send(TABLE, "roll")["reason"] == "paused"
    assert table.party.dormant_since is not None


def test_after_a_kill_during_a_reveal_the_table_hears_who_wrote_what(tmp_path):
    table = awkward_at("roll", folder=tmp_path)
    writers = table.writers
    table.play_round()
    table.store.close()
    table = Hosted(folder=tmp_path)
    table.loop.post(table.host.teller.greet)
    table.listen()
    for name in writers:
        assert f"“round 1 by {name.lower()}” was {name}." in table.said


@pytest.mark.parametrize("claims_in", ["roll", "write"])
def test_t6_a_second_tab_on_a_phoneless_teammates_seat_shows_no_answer(claims_in):
    table = Hosted(*FOUR)
    table.do("Tom", "add_person", name="Nana")
    table.do("Tom", "pair", person=table.person("Nana"), partner=table.person("Tom"))
    table.do(TABLE, "start")
    table.pass_over("Tom")
    for phase in ("roll", "write"):
        if phase == claims_in:
            table.do("second tab", "knock", name="Nana")
            table.do("Maria", "admit", person=table.person("Nana"), yes=True)
        if phase == "roll":
            table.do(TABLE, "roll")
    table.do("Tom", "write", text="my secret")
    assert b"my secret" in table.get("Tom").data
    assert b"my secret" not in table.get("second tab").data


@pytest.mark.parametrize("refuses", [True, False])
def test_t6_a_present_organizer_has_half_a_minute_to_keep_their_seat(refuses):
    table = Hosted(*FOUR)
    maria = table.person("Maria")
    table.do("Tom's other tab", "knock", name="Maria")
    assert table.send("Tom", "admit", person=maria, yes=True)["ok"]
    table.loop.run(25)
    assert table.view("Maria")["vouched_for"] == maria
    if refuses:
        table.do("Maria", "admit", person=maria, yes=False)
    table.loop.run(10)
    loser, winner = ("Tom's other tab", "Maria") if refuses else ("Maria", "Tom's other tab")
    assert table.view(winner)["me"]["organizes"]
    assert ("weren't let in" if refuses else "another phone") in table.view(loser)["why"]


@pytest.mark.parametrize("move", ["seal", "write"])
def test_t3_a_lent_phone_forgets_its_owners_answer(move):
    table = Hosted(*FOUR)
    table.do("Tom", "add_person", name="Nana")
    table.do(TABLE, "start")
    table.pass_over("Tom", "Nana")
    table.do(TABLE, "roll")
    table.do("Tom", "write", text="my secret")
    table.do("Tom", move, **({"seat_of": "Nana", "text": "hers"} if move == "write" else {}))
    assert b"my secret" not in table.get("Tom").data


def test_t3_someone_with_no_phone_is_not_told_to_look_at_theirs():
    table = Hosted(*FOUR)
    table.do("Tom", "add_person", name="Nana")
    table.do(TABLE, "start")
    table.pass_over("Nana")
    table.do(TABLE, "roll")
    for name in set(table.writers) - {"Nana"}:
        table.do(name, "write", text=f"by {name}")
    table.loop.run(40)
    assert table.said[-1].startswith("Nana needs a phone.")


def test_a_phone_is_told_the_truth_about_its_seat():
    table = Hosted(*FOUR)
    for _ in range(2):
        table.do("new phone", "knock", name="Tom")
    table.do("Maria", "remove", person=table.person("Jo"))
    assert "taken out" in table.view("Jo")["why"]
    table.do("Priya", "claim")
    table.do("Maria", "hand_over", person=table.person("Maria"))
    assert table.said[-1] == "Sorry, Priya. The organizer is staying on."
