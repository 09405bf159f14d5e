import io
import itertools
import json
import re
from pathlib import Path
from random import Random

import pytest
import soundfile
from msgspec.structs import replace

import companion_web
from host.dialogue import wording
from host.games.awkward import AWKWARD, pieces
from host.games.awkward.answers import LONGEST_ANSWER, even_out, has_word
from tests.games.awkward.table import AwkwardTable
from tests.hosting import FOUR, TABLE, awkward_at

CONTENT = wording.content()["awkward"]
PAGE = Path(companion_web.__file__).parent / "static/games/awkward"


def buildable(pictures):
    """Every answer that a phone could build from this part of its view."""
    picks = itertools.product(*(tray["pieces"] for tray in pictures["trays"]))
    words = [{slot: word for piece in pick for slot, word in piece["words"].items()} for pick in picks]
    return {frame.format_map(one) for one in words for frame in pictures["frames"]}


def test_every_question_has_a_form_and_every_form_a_question():
    asked = [question["text"] for menu in CONTENT["menus"].values() for question in menu]
    forms = [pieces.forms_by_question()[text] for text in asked]
    assert {len(some) for some in forms} == {1, 2}
    assert set(itertools.chain(*forms, pieces.stock().general_forms)) == set(pieces.stock().forms)


@pytest.mark.parametrize("form", pieces.stock().forms)
def test_two_or_three_pictures_make_a_clean_answer_that_looks_typed(form):
    chance = Random(1)
    for _ in range(40):
        deal = pieces.deal_form(form, chance)
        assert len(deal.trays) in (2, 3)
        assert {frame.count("{") for frame in deal.frames} == {len(deal.trays)}
        for answer in (deal.answer(chance) for _ in range(3)):
            assert even_out(answer) == answer
            assert len(answer) <= LONGEST_ANSWER
            assert not has_word(answer, CONTENT["rude"])
            assert not re.search(r"\b(a (?!unicorn)[aeiou]|(a|an|the|my) (a|an|the)\b)", answer)


def test_the_page_has_exactly_the_pictures_that_are_used():
    scripts = "".join(path.read_text(encoding="utf-8") for path in PAGE.glob("*.js"))
    faces = (PAGE.parents[1] / "ui.js").read_text(encoding="utf-8")
    drawn = {chr(int(path.stem, 16)) for path in (PAGE / "pictures").glob("*.svg")}
    dealt = {picture for kind in pieces.stock().kinds.values() for picture in kind.pieces}
    assert dealt | set(re.findall(r'(?:of|picture)="(.)"', scripts)) <= drawn
    assert drawn <= dealt | set(scripts + faces)


@pytest.mark.parametrize("own_question", [False, True])
def test_ideas_and_robots_use_the_rounds_pictures_about_half_of_the_time(own_question):
    table = AwkwardTable()
    if own_question:
        table.set(menu=("What is Uncle Al thinking?",) * 20)
    table.roll()
    state, seat = table.state, table.state.writers[0]
    built = buildable(AWKWARD.view(state, seat)["pictures"])
    ideas = [AWKWARD.writing.idea(state, CONTENT, Random(seed)) for seed in range(60)]
    robots = [AWKWARD.bot(replace(state, seed=seed), seat, CONTENT).text for seed in range(60)]
    for answers in (ideas, robots):
        assert 15 < sum(answer in built for answer in answers) < 45


def test_the_deal_is_the_same_for_everyone_and_tells_nothing_of_the_seed():
    table = AwkwardTable()
    table.roll()
    deal = AWKWARD.view(table.state, None)["pictures"]
    for seed, seat in enumerate(table.state.seats):
        assert AWKWARD.view(replace(table.state, seed=seed), seat)["pictures"] == deal


def test_ar10_nobody_else_can_tell_who_built_an_answer_or_had_it_whispered():
    def given_out(builder):
        table, log = awkward_at("write"), []
        child = table.writers[builder]
        built = min(buildable(table.view(child)["match"]["game"]["pictures"]))
        typed = iter(["Soup!", "an onion"])
        assert table.send(child, "prefer", pictures=True, whisper=True)["ok"]
        before = [table.get(who).data for who in FOUR if who != child]
        sound = table.get(child, "/api/whisper", "POST", json.dumps({"text": built})).data
        assert soundfile.info(io.BytesIO(sound)).duration > 0.5
        assert [table.get(who).data for who in FOUR if who != child] == before
        for name in table.writers:
            table.do(name, "write", text=built if name == child else next(typed))
            log.append((table.loop.now(), table.get(table.mover).data, table.get(TABLE).data))
        assert any(built in line for line in table.said)
        return log, table.said

    assert given_out(builder=0) == given_out(builder=2)
