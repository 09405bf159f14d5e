"""Both games are played with Tab, Enter and the names that a screen reader gives, and nothing else."""

import re

import pytest
from playwright.sync_api import expect

from tests.end_to_end.stills import Still
from tests.games.feud.hosted import feud_party
from tests.hosting import FOUR, Hosted

MOST_TABS = 150
HAS_FOCUS = "(element) => element === document.activeElement"


class Keyboard(Still):
    """One page stands for each player's phone in turn."""

    def __init__(self, pages, table):
        for person in table.party.people:
            table.do(person.name, "prefer", descriptions=True)
        super().__init__(pages, table, "Maria", 390, 664)

    def control(self, name, role="button"):
        return self.page.get_by_role(role, name=re.compile(name, re.IGNORECASE)).first

    def offers(self, name):
        return self.control(name).count() > 0

    def tab_to(self, name, role="button"):
        wanted = self.control(name, role).element_handle(timeout=10_000)
        for _ in range(MOST_TABS):
            if wanted.evaluate(HAS_FOCUS):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {name}")

    def press(self, name):
        self.tab_to(name)
        self.page.keyboard.press("Enter")

    def move(self, name, role="button", typing=""):
        self.tab_to(name, role)
        self.page.keyboard.type(typing)
        with self.page.expect_response("**/api/move") as sent:
            self.page.keyboard.press("Enter")
        assert sent.value.json()["ok"]
        self.table.listen()
        self.show()

    def hand_to_mover(self):
        self.show(who=self.table.mover)


def play_round(keys):
    table = keys.table
    keys.hand_to_mover()
    keys.move("^Roll!")
    described = table.view()["cards"][table.view()["match"]["game"]["card"]]["description"]
    expect(keys.page.get_by_role("img", name=described)).to_be_attached()
    for name in table.writers:
        keys.show(who=name)
        keys.move("Your answer", "textbox", typing=f"by {name}")
    keys.hand_to_mover()
    keys.move(f"by {table.writers[0]}")
    for answer in table.view()["match"]["game"]["answers"]:
        if not keys.offers("Lock it in"):
            keys.move(f"^{answer['text'].removeprefix('by ')}$")
    keys.move("Lock it in")
    if keys.offers("You choose"):
        keys.press(r"^[A-H]\d, the")
        keys.move("Place it on")


def play_turn(keys):
    """Takes whatever is said to match, and gives up a card of which the description has only one."""
    keys.hand_to_mover()
    if keys.offers("^Draw|^Pick up"):
        keys.move(
            "^Pick up.*It matches [23]" if keys.offers("^Pick up.*It matches [23]") else "^Draw|^Pick up"
        )
    elif keys.offers("No swap|Put it here"):
        keys.move("No swap|Put it here")
    else:
        step = keys.page.get_by_role("status").filter(has_text="You got").text_content()
        hand = keys.page.get_by_text("You have").text_content()
        spare = re.findall(r"(?:piece of the|the card|two pieces of the) (.+?)(?:,| and |\.)", hand)
        wanted = [name for name in reversed(spare) if name not in step]
        if keys.offers("^Discard") and not (wanted and "It matches" in step):
            keys.move("^Discard")
        else:
            keys.move(f"^Swap it for {re.escape(wanted[0]) if wanted else ''}")


def started(pages, game):
    keys = Keyboard(pages, Hosted(*FOUR, game=game, laps="thirty"))
    keys.move("Start the game")
    return keys


def test_a_round_of_awkward_family_photos(pages):
    keys = started(pages, "awkward")
    play_round(keys)
    assert sum(keys.table.view()["match"]["scores"].values()) == 2


def test_the_first_turns_of_foto_feud(pages):
    keys = started(pages, "feud")
    while len(keys.table.state.recaps) < 4:
        play_turn(keys)
    assert {recap.seat for recap in keys.table.state.recaps} == set(keys.table.state.seats)


def test_foto_feud_is_won_by_a_draw_a_theft_and_a_fetched_discard(pages):
    layout = feud_party(maria="0-0 bring-0 2-0 take-0", tom="1-0 1-1 0-2 3-0", deck="0-1", row="0-3 8-3")
    table = Hosted(party=layout)
    keys = Keyboard(pages, table)
    keys.move("^Draw")
    expect(keys.page.get_by_role("status").filter(has_text="It matches 1 of yours")).to_be_attached()
    keys.move("Swap it for picnic")
    for action, target in (("I'll Take That", "Steal"), ("Bring It Back", "Bring back")):
        table.pass_over("Tom", "Priya")
        keys.show()
        keys.press(f"Play {action}")
        expect(keys.control(f"^{target}")).to_be_focused()
        keys.move(f"{target} beach.*It matches")
    expect(keys.page.get_by_role("heading", name="Maria won!")).to_be_visible()


@pytest.mark.full
@pytest.mark.parametrize(("game", "play"), [("awkward", play_round), ("feud", play_turn)])
def test_a_whole_game(pages, game, play):
    keys = started(pages, game)
    while not keys.table.view()["match"]["winners"]:
        play(keys)
    expect(keys.page.get_by_role("heading", name="won!")).to_be_visible()
