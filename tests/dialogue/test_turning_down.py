"""A request to be rid of something is never taken for a request for it."""

import pytest

from tests.hosting import FOUR, TABLE, Hosted, awkward_at

FILTER_OFF = ["turn the filter off", "filter off", "no filter", "can you disable the filter?"]


@pytest.mark.parametrize("words", [*FILTER_OFF, "we don't need the filter"])
def test_t2_a_filter_that_is_off_stays_off(words):
    table = Hosted(*FOUR, filter="off")
    table.says(f"Pixie, {words}", then=4)
    assert table.view()["settings"]["filter"] == "off"
    assert not table.host.conversation.pending


@pytest.mark.parametrize("words", FILTER_OFF)
def test_t2_a_voice_cannot_loosen_the_filter_and_is_told_who_can(words):
    table = awkward_at("write")
    assert table.says(f"Pixie, {words}") == "The organizer can do that on their phone, under Options."
    assert table.view()["settings"]["filter"] == "on"


@pytest.mark.parametrize("words", ["no swearing", "get rid of the swearing", "turn the filter back on"])
def test_turning_down_rude_words_is_asking_for_the_filter(words):
    table = Hosted(*FOUR, filter="off")
    table.says(f"Pixie, {words}")
    assert table.view()["settings"]["filter"] == "on"


@pytest.mark.parametrize(
    ("setting", "before", "words", "after"),
    [
        ("menu", "cheeky", "no cheeky questions", "classic"),
        ("menu", "kids", "turn off the kids questions", "classic"),
        ("menu", "classic", "no, the cheeky questions", "cheeky"),
        ("side", "red", "no more red photos", "blue"),
        ("hearing", "name", "turn off name first", "open"),
    ],
)
def test_a_setting_that_is_turned_down_gives_way_to_its_opposite(setting, before, words, after):
    table = Hosted(*FOUR, **{setting: before})
    if table.says(f"Pixie, {words}", then=4).endswith("?"):
        table.says("Yes")
    assert table.view()["settings"][setting] == after


@pytest.mark.parametrize("words", ["no more robots", "get rid of the robot", "no tutorial"])
def test_what_has_no_opposite_is_left_undone(words):
    table = Hosted(*FOUR)
    before = table.party
    table.says(f"Pixie, {words}", then=4)
    assert (table.party.seats, table.party.match) == (before.seats, None)


def test_t5_the_last_round_can_be_cancelled():
    table = awkward_at("write")
    table.do(TABLE, "last_round")
    if table.says("Pixie, cancel the last round", then=4).endswith("?"):
        table.says("Yes")
    assert not table.state.last_round
