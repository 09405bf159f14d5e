"""Playing with no screen, with no microphone, and with someone who has wandered off."""

import re
from itertools import product

import pytest

from host.dialogue import wording
from host.dialogue.commands import Tell
from host.dialogue.wording.schema import as_list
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


def test_a_roller_who_has_wandered_off_is_offered_a_way_round_once():
    table = awkward_at("roll")
    roller, told = table.mover, len(table.said)
    table.loop.run(3600)
    assert table.said[told:] == [
        f"{roller}, say “roll,” or tap the die.",
        f"We're still waiting for {roller}. Shall I go on without them?",
    ]
    assert table.mover == roller


def test_two_silent_writers_are_skipped_on_a_yes():
    table = awkward_at("write", people=(*FOUR, "Nana"))
    *quick, slow, slower = table.writers
    for name in quick:
        table.do(name, "write", text=name)
    while not table.host.conversation.pending:
        table.loop.run(1)
    assert f"waiting for {slow} and {slower}" in table.said[-1]
    table.hears("yes", then=40)
    assert (table.state.phase, table.writers) == ("favorite", quick)


@pytest.mark.parametrize("game", [None, *GAMES])
def test_with_no_microphone_no_line_says_say(game):
    """The two that are left out can only follow speech, or are about her own speaking."""
    for key, entry in wording.lines(game).items():
        for text in (*as_list(entry.say), *as_list(entry.brief), *entry.flavor, entry.first, entry.note):
            text = re.sub(r"<[^|]*\|([^>]*)>", r"\1", text or "")
            assert key in ("talk.rowdy", "talk.confirm") or not re.search(
                r"(?i)(?<!can )(?<!no )\bsay\b", text
            ), key


def test_with_no_microphone_she_points_to_the_buttons():
    table = Hosted(*FOUR)
    table.host.on_microphone(False)
    table.do(TABLE, "start")
    assert table.said[-1] == f"{table.mover}, you're the roller. Tap the die."
