"""Tutorials, rules answers, and the host as company."""

import re

import pytest

from host.dialogue import wording
from host.dialogue.commands import Ask
from tests.games.awkward.test_picture_answers import buildable
from tests.games.feud.hosted import feud_party
from tests.hosting import BOXED, FOUR, TABLE, Hosted, awkward_at


def chapter(table):
    return table.view()["match"] and table.view()["match"]["game"]["chapter"]


@pytest.mark.parametrize("game", BOXED)
def test_with_nobody_joined_a_tutorial_plays_through_by_itself(game):
    table = Hosted(game=game)
    table.send(TABLE, "teach")
    table.loop.run()
    assert "all there is to it" in table.said[-2]
    assert (table.party.match, table.party.seats) == (None, ())


@pytest.mark.parametrize("game", BOXED)
@pytest.mark.parametrize("people", [1, 2, 9])
def test_next_back_repeat_and_skip_work_at_every_step(game, people, tmp_path):
    table = Hosted(*"ABCDEFGHI"[:people], game=game, folder=tmp_path)
    table.hears("teach us", then=1)
    while not chapter(table):  # A crowd is told its teams first.
        table.loop.run(1)
    for step in range(2, 7):
        opening = table.hears("next", then=0.1)
        if "a robot will write for them" in opening:
            table.hears("yes", then=0.1)
            table.loop.run(5)
            opening = table.hears("repeat", then=0.1)
        assert chapter(table) == step
        table.hears("back", then=0.1)
        assert chapter(table) == step - 1
        table.send("A", "turn_page", by=1)
        assert table.hears("repeat", then=0.1) == opening
        assert Hosted(folder=tmp_path).party == table.party
    table.hears("stop the lesson")
    assert table.party.match is None
    table.do("A", "start")
    assert not any("This is" in line for line in table.said)  # the pitch, which the lesson has made


def test_a_learner_is_held_to_the_step_and_the_real_game_still_gives_first_time_help():
    table = Hosted("Maria", game="feud")
    table.send("Maria", "teach")
    table.loop.run(60)
    assert table.refused("Maria", "take_last") == "not_in_this_step"
    table.do("Maria", "stop_teaching")
    table.send("Maria", "start")
    table.loop.run(120)
    assert any("say “draw,” or “take the last one.”" in line for line in table.said)


@pytest.mark.parametrize("game", BOXED)
def test_each_of_25_rules_questions_has_three_phrasings_and_the_same_answer_as_the_help_page(game):
    table = Hosted(*FOUR, game=game)
    topics = table.get("Tom", "/api/help").json[game]
    assert len(topics) >= 25
    listening = table.host.listening()
    for topic in topics:
        assert sum(Ask(game, topic["id"]) in meaning for meaning in listening.grammar.phrases.values()) >= 3
        reply = table.hears(topic["question"].replace("Foto", "photo"))
        assert reply.startswith(topic["answer"])
        assert ("my ruling" in reply) == topic.get("ours", False)


def test_the_host_says_when_it_does_not_know():
    table = awkward_at("write")
    assert table.says("What is the capital of Peru?") == ""
    assert table.hears("I have a question") == "Go ahead."
    assert table.says("What is the capital of Peru?").startswith("I don't know")


def test_what_can_i_do_gives_the_legal_moves_and_why_explains_the_last_chip_or_refusal():
    feud = Hosted(party=feud_party(maria="0-0 take-0"))
    assert feud.hears("what can I do") == "Maria can draw, take the last discard or steal a card."
    feud.hears("bring back the pumpkin")
    assert "each need their own card" in feud.hears("why")
    table = awkward_at("place")
    assert "guessed every author" in table.hears("why")


def test_a_blind_player_can_hear_the_photo_described():
    table = awkward_at("write")
    assert table.hears("describe the photo") == table.view()["cards"][table.state.round.card]["description"]


def bots_play(game, seats, seed, **settings):
    table = Hosted(seed=seed, game=game, **settings)
    for _ in range(seats):
        table.do(TABLE, "add_bot")
    table.send(TABLE, "start")
    table.loop.run()
    return table


@pytest.mark.parametrize("game", BOXED)
def test_no_flavor_line_comes_twice_in_a_game_and_brief_mode_has_none(game):
    flavors = [line for entry in wording.lines(game).values() for line in entry.flavor]
    patterns = [re.sub(r"\\\{.*?\\\}", ".+", re.escape(line)) for line in flavors]
    chatty, brief = bots_play(game, 6, seed=2), bots_play(game, 6, seed=2, talk="brief")
    counts = [sum(bool(re.fullmatch(pattern, line)) for line in chatty.said) for pattern in patterns]
    assert max(counts) == 1
    assert sum(counts) > 3
    assert not any(re.fullmatch(pattern, line) for pattern in patterns for line in brief.said)


def test_the_host_notices_streaks_comebacks_and_near_wins_and_ends_with_awards_and_chimes():
    tables = [bots_play("awkward", 4, seed) for seed in range(4)]
    said = " ".join(line for table in tables for line in table.said)
    for remark in ("is on a roll", "A first chip for", "one chip from winning", "Most favorites:"):
        assert remark in said
    table = tables[0]
    favorites = [past.answer(past.favorite).author for past in table.state.scored]
    for seat in table.view()["match"]["awards"].get("favorite", ()):
        assert favorites.count(seat) == max(map(favorites.count, favorites))
    assert {line.sound for line in table.lines} >= {"chip", "win"}


def test_a_respelled_name_changes_the_voice_and_the_ear_but_not_the_captions():
    table = Hosted("Siobhan", "Tom", "Jo")
    table.do("Siobhan", "respell", person=table.person("Siobhan"), say="shiv awn")
    table.do("Tom", "say_name", person=table.person("Siobhan"))
    assert (table.lines[-1].text, table.lines[-1].spoken) == ("Siobhan.", "shiv awn.")


def test_slower_and_louder_work_at_any_time_up_to_a_limit():
    table = awkward_at("guess")
    assert table.hears("slower") == "Slower, like this."
    replies = [table.hears("louder") for _ in range(3)]
    assert replies[-1] == "That's as far as I go."
    assert (table.party.setting("speed"), table.party.setting("volume")) == ("0.85", "1.5")


def test_an_idea_is_for_one_phone_alone_and_comes_from_the_bots_pool():
    table = awkward_at("write")
    before, said = table.get(TABLE).data, list(table.said)
    ideas = {table.send(table.writers[0], "idea")["message"] for _ in range(20)}
    menu = wording.content()["awkward"]["menus"]["classic"]
    assert len(ideas) > 3
    game = table.view()["match"]["game"]
    written = next(q for q in menu if q["text"] == game["question"])["ideas"]
    assert ideas <= set(written) | buildable(game["pictures"])
    assert (table.get(TABLE).data, table.said) == (before, said)


def test_the_last_writer_gets_one_gentle_nudge():
    table = awkward_at("write")
    *quick, slow = table.writers
    for name in quick:
        table.do(name, "write", text=name)
    told = len(table.said)
    table.loop.run(3600)
    nudge, way_on = table.said[told:]
    assert nudge.startswith(f"No rush, {slow}.")
    assert way_on == f"We're still waiting for {slow}. Shall I go on without them?"


@pytest.mark.parametrize(
    ("settings", "refused"),
    [
        ({}, True),
        ({"menu": "cheeky"}, True),
        ({"filter": "with_kids"}, False),
        ({"menu": "kids", "filter": "with_kids"}, True),
        ({"menu": "kids", "filter": "off"}, False),
    ],
)
def test_the_family_filter_is_on_until_loosened_and_tells_only_the_writer(settings, refused):
    table = awkward_at("write", **settings)
    writer = table.writers[0]
    assert table.send(writer, "write", text="oh SH111T")["ok"] != refused
    assert table.send(writer, "write", text="a classic grass assistant")["ok"]
    assert table.hears("why") == "Nothing needs explaining yet."


def test_repeat_in_a_lesson_keeps_what_has_been_written():
    table = Hosted(*FOUR)
    table.send(TABLE, "teach")
    table.loop.run(60)
    table.do("Maria", "roll")
    table.do("Tom", "write", text="keep me")
    assert table.view()["match"]["game"]["question"] in table.hears("repeat")
    assert table.view("Tom")["match"]["game"]["my_answer"] == "keep me"


def test_a_learner_can_answer_as_soon_as_the_box_shows():
    table = Hosted("Maria")
    table.send(TABLE, "teach")
    while table.view()["match"]["game"]["phase"] != "write":
        table.loop.run(0.1)
    assert table.send("Maria", "write", text="quick")["ok"]
