"""Nothing is thrown away unsaid: a tap and a spoken move get the same warning, and only a true one."""

import pytest

from tests.games.feud.hosted import feud_party
from tests.hosting import FOUR, TABLE, Hosted, awkward_at

FIVE = (*FOUR, "Ray")
ANSWERS = "This round's answers will be thrown away."


def writing(sent=2, people=FIVE):
    table = awkward_at("roll", people)
    table.earn("Ray" if "Ray" in people else "Jo")
    table.pass_over("Ray")
    table.do(TABLE, "roll")
    for name in table.writers[::-1][:sent]:
        table.do(name, "write", text=f"by {name}")
    return table


@pytest.mark.parametrize("sent", [1, 2])
def test_leaving_names_the_chips_and_the_answer(sent):
    table = writing(sent)
    assert table.warned("Ray", "remove", person=table.person("Ray")) == (
        "You'll leave the party. Ray will lose one chip. The answer that they sent will be thrown away."
    )


@pytest.mark.parametrize("phase", ["write", "favorite", "lock"])
@pytest.mark.parametrize("move", ["remove", "skip"])
def test_losing_the_roller_loses_the_answers_by_tap_and_by_voice(phase, move):
    table = writing() if phase == "write" else awkward_at(phase)
    roller = table.mover
    if (phase, move) != ("write", "skip"):  # Only someone who is being waited for can be skipped aloud.
        assert ANSWERS in table.says(f"{roller} is going home." if move == "remove" else f"Skip {roller}.")
        table.hears("no")
    fields = {"person": table.person(roller)} if move == "remove" else {"seat": table.seat(roller)}
    assert ANSWERS in table.warned(TABLE, move, **fields)


def test_a_new_photo_warns_only_when_answers_are_in():
    assert writing(sent=0).warned(TABLE, "new_photo") == ""
    assert writing().warned(TABLE, "new_photo") == ANSWERS
    assert writing().hears("different photo") == f"{ANSWERS} Shall I change the photo?"


def test_a_warning_that_has_grown_since_it_was_read_is_given_again():
    table = writing(sent=0)
    move = {"person": table.person(table.mover)}
    first = table.send(TABLE, "remove", accepts="", **move)["message"]
    assert "This round will start again." in first
    table.do(table.writers[0], "write", text="just in time")
    assert ANSWERS in table.send(TABLE, "remove", accepts=first, **move)["message"]


def test_no_play_is_warned_of_though_it_bumps_a_chip_or_wins():
    table = awkward_at("lock")
    table.do(TABLE, "last_round")
    assert table.warned(TABLE, "lock") == table.warned(TABLE, "place") == ""
    assert table.party.match.over


def test_a_warning_during_a_reveal_does_not_tell_who_earned_the_chip():
    warnings = set()
    for favorite in ("Ray", "Jo"):
        table = awkward_at("roll", FIVE)
        table.pass_over("Ray", "Jo")
        table.play_round(favorite)
        warnings.add(table.send("Ray", "remove", person=table.person("Ray"), accepts="")["message"])
        assert (
            table.refused("Ray", "pair", person=table.person("Ray"), partner=table.person("Jo")) == "too_soon"
        )
    assert len(warnings) == 1


def test_finishing_on_most_chips_is_the_organizers_and_is_asked_about():
    table = writing(sent=0, people=("Maria", "Tom", "Jo"))
    assert "too few players" in table.warned("Jo", "remove", person=table.person("Jo"))
    assert table.refused("Tom", "last_round") == "organizer_only"
    assert table.warned("Maria", "last_round") == "That ends the game."


def test_in_a_lesson_a_leaver_takes_no_answers_along():
    table = Hosted(*FOUR)
    table.do(TABLE, "teach")
    table.do(TABLE, "roll")
    table.do("Tom", "write", text="stays")
    assert table.warned(TABLE, "remove", person=table.person("Maria")) == "Maria will leave the party."
    assert table.warned(TABLE, "stop_teaching") == ANSWERS


def test_in_foto_feud_a_leaver_is_told_of_their_cards():
    table = Hosted(party=feud_party(maria="0-0 0-1 2-0 3-3", tom="1-0 1-1 0-2 4-1"))
    assert table.warned(TABLE, "remove", person="Tom") == "Tom will leave the party. Tom will lose 4 cards."
    assert table.warned(TABLE, "remove", person="Maria").endswith("That ends the game.")


def test_whoevers_answer_a_partner_replaces_is_told():
    table = Hosted(*FIVE)
    table.do("Ray", "pair", person=table.person("Ray"), partner=table.person("Jo"))
    table.do(TABLE, "start")
    table.pass_over("Jo")
    table.do(TABLE, "roll")

    def replaced():
        return [table.view(name)["me"]["replaced_by"] for name in ("Jo", "Ray")]

    for name, expected in (("Jo", [None, None]), ("Ray", ["Ray", None]), ("Jo", [None, "Jo"])):
        table.do(name, "write", text=f"by {name}")
        assert replaced() == expected
    table.do(TABLE, "new_photo")
    assert replaced() == [None, None]


def test_a_guest_is_offered_only_the_choices_that_are_theirs():
    table = Hosted(*FOUR)
    offered = [m["choice"] for m in table.view("Tom")["party_moves"] if m.get("setting") == "filter"]
    assert "on" in offered
    assert "off" not in offered
