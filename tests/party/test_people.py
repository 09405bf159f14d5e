"""Joining, pairs, the organizer, and people with no phone."""

import pytest

from tests.hosting import FOUR, TABLE, Hosted, awkward_at

CROWD = [f"Guest {letter}" for letter in "ABCDEFGHIJKLMNOPQRS"]


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        *[
            ("", "empty_name"),
            (" \u200b\n", "empty_name"),
            ("x" * 17, "long_name"),
            ("🎉!", "unsayable_name"),
        ],
        *[("Zoë", "name_taken"), (" ZOE ", "name_taken"), ("z.o.e", "name_taken"), ("Robo", "bot_name")],
    ],
)
def test_a_bad_name_is_refused_with_its_cause(name, reason):
    table = Hosted("Zoë")
    table.do(TABLE, "add_bot")
    assert table.refused("newcomer", "join", name=name) == reason


def test_a_name_is_text_in_any_script_and_holds_no_terminal_codes():
    table = Hosted("李明", "{name} $& %s")
    table.do("third", "join", name="\x1b[31mRed\x07")
    assert table.seating() == ["李明", "{name} $& %s", "[31mRed"]
    assert "{name} $& %s" in table.said[1]


def test_a1_the_side_changes_the_pictures_and_no_rule():
    blue, red = (awkward_at("roll", side=side).state for side in ("blue", "red"))
    assert not set(blue.board) & set(red.board)
    assert (blue.roller, blue.photo_space) == (red.roller, red.photo_space)


def test_two_people_get_a_bot_which_waits_for_a_person_to_answer():
    table = Hosted("Maria", "Tom")
    assert table.view()["proposal"] == ["Robo"]
    table.do("Tom", "start")
    table.pass_over("Robo")
    table.do(TABLE, "roll")
    table.loop.run(600)
    assert table.state.round.answers == ()
    table.do(next(name for name in table.writers if name != "Robo"), "write", text="me first")
    table.loop.run(60)
    assert table.state.phase == "favorite"


@pytest.mark.parametrize("people", range(7, 19))
def test_a29_ar7_t1_a_big_table_is_fitted_to_six_seats(people):
    table = Hosted(*CROWD[:people])
    table.do(TABLE, "start")
    sizes = [len(seat.people) for seat in table.party.seats]
    assert (len(sizes), sum(sizes)) == (6, people)
    assert max(sizes) <= (2 if people <= 12 else 3)
    assert len({seat.color for seat in table.party.seats} & set(range(8))) == 6


def test_t1_those_without_a_phone_pair_first_and_with_someone_who_has_one():
    table = Hosted()
    for name in ("Nana", "Theo"):
        table.do(TABLE, "add_person", name=name)
    for name in CROWD[:6]:
        table.do(name, "join", name=name)
    assert table.view()["proposal"] == ["Guest E & Nana", "Guest F & Theo"]


def test_the_party_has_a_limit():
    assert Hosted(*CROWD[:18]).refused("one more", "join", name="Late") == "party_full"


def test_ar7_a_pair_shares_an_answer_and_either_name_is_a_guess_for_both():
    table = Hosted(*FOUR, "Sam")
    table.do("Sam", "pair", person=table.person("Sam"), partner=table.person("Jo"))
    table.do(TABLE, "start")
    table.pass_over("Jo")
    table.do(TABLE, "roll")
    table.do("Sam", "write", text="ours")
    assert table.view("Jo")["match"]["game"]["my_answer"] == "ours"
    for seat in table.state.still_writing:
        table.do(table.name(seat), "write", text=seat)
    table.hears("number one")
    table.hears("number one is Sam")
    assert table.state.round.guesses == {1: table.seat("Jo")}


def test_t1_pairing_waits_for_the_next_round_and_a_seat_lasts_while_one_stays():
    pairing = {"person": "p1", "partner": "p3"}
    assert awkward_at("write").refused("Maria", "pair", **pairing) == "between_rounds_only"
    table = awkward_at("roll")
    toms_seat = table.seat("Tom")
    table.do("Maria", "pair", **pairing)
    table.do("Tom", "remove", person=table.person("Tom"))
    assert table.seat("Maria") == toms_seat
    assert toms_seat in table.state.seats
    table.do(TABLE, "end_game")
    table.do("Jo", "start")
    assert table.seating() == ["Maria", "Priya", "Jo"]


def test_ar22_a_latecomer_waits_for_the_next_round_and_partners_someone_at_a_full_table():
    table = awkward_at("place", CROWD[:6])
    table.do("Late", "join", name="Late")
    assert table.seat("Late") not in table.state.seats
    table.do(TABLE, "place")
    assert table.seat("Late") in table.state.seats
    assert table.seating()[-1] == "Guest F & Late"


def test_t2_the_first_to_join_organizes_and_so_does_the_table_screen():
    table = Hosted(*FOUR)
    assert table.refused("Tom", "move_up", seat=table.seat("Jo")) == "organizer_only"
    table.do("Maria", "move_up", seat=table.seat("Jo"))
    table.do(TABLE, "move_up", seat=table.seat("Jo"))
    table.do("Tom", "start")
    assert [table.name(seat) for seat in table.state.seats] == ["Maria", "Jo", "Tom", "Priya"]
    for move, fields in [
        ("end_game", {}),
        ("remove", {"person": "p1"}),
        ("skip", {"seat": table.state.roller}),
    ]:
        assert table.refused("Tom", move, **fields) == "organizer_only"
    table.do("Maria", "hand_over", person=table.person("Tom"))
    table.do("Tom", "remove", person=table.person("Tom"))
    assert table.party.organizer == table.person("Maria")


@pytest.mark.parametrize(("refuses", "organizer"), [(True, "Maria"), (False, "Tom")])
def test_t2_a_claim_succeeds_unless_refused_within_half_a_minute(refuses, organizer):
    table = Hosted(*FOUR)
    table.send("Tom", "claim")
    table.loop.run(29)
    assert table.party.organizer == table.person("Maria")
    if refuses:
        table.send("Maria", "hand_over", person=table.person("Maria"))
    table.loop.run(2)
    assert table.party.organizer == table.person(organizer)


def test_ar20_the_organizer_may_replace_the_photo_but_not_make_the_rollers_other_moves():
    table = awkward_at("roll")
    organizer, other = table.writers[:2]
    table.do(TABLE, "hand_over", person=table.person(organizer))
    assert table.refused(other, "new_photo", seat_of=table.mover) == "not_your_seat"
    assert table.refused(organizer, "roll", seat_of=table.mover) == "not_your_seat"
    table.do(organizer, "new_photo", seat_of=table.mover)
    assert table.state.flips == 2


def test_a28_nothing_is_timed():
    for phase in ("write", "favorite", "guess"):
        table = awkward_at(phase)
        before = table.party
        table.loop.run(24 * 3600)
        assert table.party == before


def test_a_game_with_secret_answers_needs_one_phone():
    table = Hosted()
    table.do(TABLE, "add_person", name="Nana")
    assert table.refused(TABLE, "start") == table.refused(TABLE, "teach") == "needs_a_phone"
    table.do(TABLE, "choose", setting="game", choice="feud")
    table.do(TABLE, "start")


def test_someone_whose_name_the_voice_can_only_guess_is_asked_how_it_sounds():
    table = Hosted("Tom", "דוד")
    assert [table.view(name)["me"]["unsure_name"] for name in ("Tom", "דוד")] == [False, True]
    table.do("דוד", "respell", person=table.person("דוד"), say="Dah-veed")
    assert not table.view("דוד")["me"]["unsure_name"]
