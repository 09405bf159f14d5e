"""Playing with no screen."""

import re
from itertools import product

import pytest

from host.dialogue.commands import Tell
from host.games import GAMES
from tests.games.feud.hosted import feud_party
from tests.hosting import BOXED, FOUR, TABLE, Hosted, awkward_at, deck


@pytest.mark.parametrize("how", ["asked", "no table screen"])
def test_each_photo_is_described_and_good_spaces_are_offered(how):
    table = Hosted(*FOUR)
    table.hears("we can't see the screen") if how == "asked" else table.host.on_table_screen(False)
    table.do(TABLE, "start")
    assert deck().card(table.state.round.card).description in table.said
    table = awkward_at("place", screen="none")
    assert (
        len(re.findall(r"(apple|banana|cherry|donut|egg|fries|grape|honey) \d", " ".join(table.said[-3:])))
        == 3
    )
    assert not any("Try " in line for line in awkward_at("place").said)


def test_a_hand_is_read_when_its_owner_has_to_choose_and_a_match_is_announced():
    table = Hosted(party=feud_party(maria="0-0 0-1 1-0 2-0", row="0-2"))
    first, second, third = (deck().card(picture).name for picture in table.state.pictures[:3])
    assert f"The last discard is the {first}, and Maria has two of those." in table.hears(
        "we can't see the screen"
    )
    assert table.hears("take the last one").endswith(
        f"That makes three of the {first}! Maria has two of the {first}, the {second} and the {third}. "
        "Swap it for what?"
    )


@pytest.mark.parametrize(("game", "begin"), [*product(GAMES, ["start"]), *product(BOXED, ["teach"])])
def test_every_question_has_an_answer_at_every_line(game, begin):
    table = Hosted(game=game, screen="none")
    for _ in range(3):
        table.do(TABLE, "add_bot")
    table.send(TABLE, begin)
    asked = 0
    while table.party.playing or not table.host.narrator.idle:
        moment = table.host.teller.moment
        for intent in table.host.listening().offered:
            if isinstance(intent.move, Tell):
                asked += 1
                assert table.host._answers.answer(intent.move, moment), intent
        table.loop.run(2)
    assert asked > (500 if game in BOXED else 0)
