"""Pages keep pace with the voice."""

import re
from pathlib import Path

import pytest

import host
from host.dialogue import wording
from host.games import GAMES
from tests.hosting import FOUR, TABLE, Hosted, awkward_at


def test_no_page_shows_a_result_before_the_narrator_reaches_it():
    table = awkward_at("lock")
    table.send(TABLE, "lock")
    assert table.state.phase == "place"
    authors = [table.name(answer.author) for answer in table.state.round.answers]
    seen = 0
    while not table.host.narrator.idle:
        view = table.view("Tom")
        game = view["match"]["game"]
        shown = [answer for answer in game["answers"] if answer["author"]]
        if len(shown) > seen:
            assert shown[-1 if len(shown) < 3 else 0]["text"] in table.said[-2]
        seen = len(shown)
        assert not game["chips"] or seen == len(authors)
        assert view["host"]["caption"] == table.said[-1]
        table.loop.run(0.2)
    assert seen == 3


def test_a13_a_move_ahead_of_the_narrator_is_refused_and_skipping_jumps_to_the_end():
    table = awkward_at("write")
    for name in table.writers:
        table.send(name, "write", text=name)
    assert table.view(table.mover)["game_moves"] == {}
    assert table.refused(table.mover, "favorite", answer=1) == "stale"
    table.send("Tom", "hurry")
    assert len(table.view()["match"]["game"]["answers"]) == 3
    assert table.send(table.mover, "favorite", answer=1)["ok"]


def test_an_answer_sent_during_the_question_shows_at_once_and_cuts_nothing_short():
    table = awkward_at("roll")
    table.send(TABLE, "roll")
    while table.view()["match"]["game"]["phase"] != "write":
        table.loop.run(0.1)
    table.send(table.writers[0], "write", text="quick")
    assert table.view(table.writers[0])["match"]["game"]["my_answer"] == "quick"
    table.listen()
    assert "type an answer" in table.said[-1]
    assert table.view(table.writers[0])["match"]["game"]["my_answer"] == "quick"


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("begin", ["start", "teach"])
def test_pages_and_the_grammar_can_be_built_at_every_line_and_no_button_gives_the_ending_away(game, begin):
    table = Hosted(game=game)
    for _ in range(3):
        table.do(TABLE, "add_bot")
    table.send(TABLE, begin)
    while table.party.playing or not table.host.narrator.idle:
        view = table.view()
        table.host.listening()
        if view["match"] and view["match"]["winners"] is None:
            assert not {"start", "teach", "move_up"} & {move["type"] for move in view["party_moves"]}
        table.loop.run(1)


def test_the_pitch_is_for_the_first_game_only():
    table = Hosted(*FOUR)
    for _ in range(2):
        table.do(TABLE, "start")
        table.do(TABLE, "end_game")
    assert sum("secretly type" in line for line in table.said) == 1


@pytest.mark.parametrize("game", GAMES)
def test_every_refusal_has_its_words(game):
    root = Path(host.__file__).parent
    files = [*root.glob("party/*.py"), *root.glob("dialogue/**/*.py"), *root.glob(f"games/{game}/*.py")]
    source = "".join(file.read_text("utf-8") for file in files)
    reasons = set(
        re.findall(r'(?:NotAllowed\(|require\(.*, )"([a-z_]+)"(?:\)$|, \w+=)', source, re.MULTILINE)
    )
    assert len(reasons) > 30
    assert all(wording.find(f"refusals.{reason}", game) for reason in reasons)


@pytest.mark.parametrize(("space", "spoken"), [("B4", "banana 4"), ("A1", "apple 1")])
def test_a_space_is_told_by_its_snack(space, spoken):
    table = awkward_at("place")
    told = len(table.lines)
    table.do(TABLE, "place", space=space)
    assert f"takes {spoken}," in table.lines[told].spoken
