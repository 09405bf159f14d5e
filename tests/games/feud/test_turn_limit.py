"""The turn limit can be changed when people first hear of it, which is late in a game."""

from msgspec.structs import replace

from tests.games.feud.hosted import feud_party
from tests.hosting import TABLE, Hosted


def late_in_a_game(lap):
    party = feud_party()
    state = replace(party.match.state, lap=lap)
    return Hosted(party=replace(party, match=replace(party.match, state=state)))


def pass_a_lap(table):
    for _ in table.state.seats:
        table.do(TABLE, "skip", seat=table.state.player)


def test_fr22_the_limit_is_lifted_after_her_warning():
    table = late_in_a_game(30)
    assert table.view()["match"]["game"]["turns_left"] == 1
    table.do("Tom", "choose", setting="laps", choice="endless")
    pass_a_lap(table)
    assert (table.state.winners, table.view()["match"]["game"]["turns_left"]) == (None, None)


def test_fr22_put_back_after_the_thirtieth_turn_it_ends_the_game_with_that_lap():
    table = late_in_a_game(30)
    table.do("Tom", "choose", setting="laps", choice="endless")
    pass_a_lap(table)
    table.do("Tom", "choose", setting="laps", choice="thirty")
    assert table.view()["match"]["game"]["turns_left"] == 1
    pass_a_lap(table)
    assert table.state.winners
