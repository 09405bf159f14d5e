"""Games, people and settings are changed in people's own words."""

import pytest

from tests.hosting import FOUR, TABLE, Hosted, awkward_at


def test_choosing_a_game_leads_on_to_it():
    table = Hosted(*FOUR)
    assert table.says("Pixie, let's play Foto Feud") == "Foto Feud it is. Ready to start?"
    table.says("Yes please", then=5)
    assert table.party.playing.name == "feud"


def test_switching_games_ends_this_one_and_offers_the_other():
    table = awkward_at("roll")
    assert table.says("Can we play Foto Feud instead?") == "Shall I end this game, and switch to Foto Feud?"
    table.says("Yes", then=6)
    table.listen()
    assert table.said[-2:] == ["Foto Feud it is.", "Ready to start?"]
    assert not any("Want another" in line for line in table.said)
    table.says("Sure", then=5)
    assert table.party.playing.name == "feud"


def test_people_are_added_and_teamed_up_by_voice():
    table = Hosted("Maria", "Tom")
    assert table.says("Can you add Uncle Dmitri?") == "Shall I add Uncle Dmitri?"
    assert Hosted(*FOUR).says("Pixie, add Uncle Tom") == "Shall I add Uncle Tom?"
    table.says("Yes")
    table.says("Pixie, Tom will play together with Maria")
    assert table.seating() == ["Maria & Tom", "Uncle Dmitri"]
    assert table.says("Who has joined?") == "We have Maria & Tom and Uncle Dmitri."


@pytest.mark.parametrize("said", ["Pixie, end the game", "Tom has to go home now", "Let's go on without {}"])
@pytest.mark.parametrize("objection", [None, "silence", "no", "wait", "the organizer's button"])
def test_t4_ending_removing_and_skipping_are_asked_about_and_get_a_beat(said, objection):
    table = awkward_at("roll")
    before = table.party
    assert table.says(said.format(table.mover)).startswith("Shall I ")
    if objection != "silence":
        table.says("no" if objection == "no" else "yes")
    assert table.party == before
    if objection == "wait":
        table.says("wait")
    elif objection == "the organizer's button":
        assert table.view("Maria")["host"]["pending"]["kind"] == "beat"
        table.do("Maria", "wait")
    table.loop.run(30)
    assert (table.party == before) == bool(objection)


@pytest.mark.parametrize(
    ("said", "setting", "value"),
    [
        ("You're a little too quiet", "volume", "1.25"),
        ("You're a little too loud", "volume", "0.7"),
        ("You're talking much too fast", "speed", "0.85"),
        ("You're talking much too slowly", "speed", "1.15"),
        ("Softer", "volume", "0.7"),
        ("Less chatter, please", "talk", "brief"),
        ("Can we have the children's questions?", "menu", "kids"),
    ],
)
def test_settings_are_changed_in_the_right_direction(said, setting, value):
    table = Hosted(*FOUR)
    table.says(f"Pixie, {said}")
    assert table.view()["settings"][setting] == value


def test_asking_how_the_game_works_starts_the_lesson_but_asking_its_length_chooses_nothing():
    table = Hosted(*FOUR)
    assert "minutes" in table.says("How long does photo feud take?")
    assert table.party.next_game.name == "awkward"
    table.says("How does this game work?", then=1)
    assert table.party.match.lesson


@pytest.mark.parametrize("said", ["Let's keep on playing", "Where were we?", "We're ready to get started"])
def test_in_a_pause_any_wish_to_play_resumes(said):
    table = awkward_at("roll")
    table.do(TABLE, "pause")
    table.says(said)
    assert not table.party.paused
    assert table.party.playing
