"""Both games are comfortable at twice the size on the narrowest phone."""

import pytest
from playwright.sync_api import expect

from tests.end_to_end.pages import cut_words, inspect, keep_picture, tap
from tests.end_to_end.stills import Still
from tests.games.feud.hosted import feud_party
from tests.hosting import TABLE, Hosted, awkward_at

NAMES = ("Grandma Gertrude", "Tom", "Priya", "Jo")
PHONE = (320, 568)
TEXT_PX = "(element) => parseFloat(getComputedStyle(element).fontSize)"
TOO_WIDE = "() => document.documentElement.scrollWidth > innerWidth"


class LargePhone(Still):
    def __init__(self, pages, how):
        self.how = how
        super().__init__(pages, Hosted(*NAMES), "Tom", *PHONE)  # He has a seat in every scene.
        self.show(who=NAMES[0])
        if how == "browser":
            session = self.page.context.new_cdp_session(self.page)
            session.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})

    def show(self, table=None, who=None):
        if self.how == "switch":
            (table or self.table).send(who or self.who, "prefer", large_text=True)
        return super().show(table, who)

    def look(self, name, *in_sight):
        """Every word is whole, and these things are on the screen without any scrolling."""
        expect(self.page.locator("html.large")).to_be_attached()
        self.page.faults += [(name, cut) for cut in cut_words(self.page)]
        keep_picture(self.page, f"large-{self.how}-{name}")
        assert not self.page.evaluate(TOO_WIDE), name
        for thing in in_sight:
            expect(thing).to_be_in_viewport(ratio=0.99, timeout=2000)


@pytest.fixture(params=["switch", "browser"])
def phone(request, pages):
    return LargePhone(pages, request.param)


def named(page, name):
    return page.get_by_role("button", name=name).first


def test_awkward_family_photos_shows_each_step_whole(phone):
    page = phone.page
    phone.look("lobby", named(page, "Start the game"))
    table = awkward_at("roll", NAMES)
    phone.show(table, table.mover)
    phone.look("roll", named(page, "Roll!"))

    table = awkward_at("write", NAMES)
    phone.show(table, table.writers[0])
    phone.look("write", page.locator(".question"), page.get_by_role("textbox"), named(page, "Send it"))
    assert page.get_by_role("textbox").evaluate(TEXT_PX) >= 32
    assert page.locator("header").bounding_box()["height"] < PHONE[1] / 8

    table = awkward_at("favorite", NAMES)
    phone.show(table, table.mover)
    phone.look("favorite", page.locator(".answer").first)
    table.do(TABLE, "favorite", answer=1)
    phone.show()
    phone.look("guess", *page.locator(".suspects button").all())
    expect(page.locator(".answer:visible")).to_have_count(1)
    phone.show(table, table.writers[0])
    named(page, "Play along").dispatch_event("click")
    phone.look("hunch", page.locator(".answer-caption"), page.locator(".hunch-names button").first)

    table = awkward_at("lock", NAMES)
    phone.show(table, table.mover)
    phone.look("lock")
    table.send(TABLE, "lock")
    while not any(answer["author"] for answer in table.view()["match"]["game"]["answers"]):
        table.loop.run(0.2)
    phone.show()
    phone.look("reveal", page.locator(".answer-caption"), page.locator(".unmasked"))
    table.listen()
    phone.show()
    phone.look("place", named(page, "You choose"))
    table.do(TABLE, "place")
    table.do(TABLE, "end_game")
    phone.show()
    phone.look("over", page.locator(".finale h2"))
    for opener in ("Menu", "Easier to see", "Board"):
        named(page, opener).dispatch_event("click")
        page.get_by_role("dialog").wait_for()
        phone.look(opener, named(page, "Close"))


def test_the_longest_question_and_its_answer_box_start_in_sight(phone):
    table = awkward_at("write", NAMES)
    longest = max(table.view(table.mover)["match"]["game"]["menu"], key=len)
    number = table.view(table.mover)["match"]["game"]["menu"].index(longest) + 1
    table.send(table.mover, "new_question", number=number)
    table.listen()
    page = phone.show(table, table.writers[0])
    expect(page.locator(".question")).to_contain_text(longest)
    phone.look("longest", page.locator(".question"), page.get_by_role("textbox"))


def test_foto_feud_shows_one_thing_at_a_time(phone):
    table = Hosted(party=feud_party(maria="0-0 0-2 2-0 take-0", deck="5-1 swap-0"))
    table.listen()
    page = phone.show(table, "Maria")
    toms = page.get_by_role("group", name="Tom's cards")
    phone.look("feud-turn", named(page, "Draw"), named(page, "Take the last"))
    expect(toms).to_be_hidden()
    named(page, "Other cards").dispatch_event("click")
    expect(toms).to_be_visible()
    phone.look("feud-others")
    named(page, "Play I'll Take That").dispatch_event("click")
    phone.look("feud-steal", named(page, "Steal wedding"), named(page, "Never mind"))
    table.do("Maria", "draw")
    phone.show()
    phone.look("feud-hold", page.locator(".held"), named(page, "Discard"), named(page, "Swap it for"))
    table.do("Maria", "discard")
    table.do("Tom", "draw")
    phone.show(who="Tom")
    phone.look("feud-swap", named(page, "No swap"))
    table.do(TABLE, "end_game")
    phone.show()
    phone.look("feud-over", page.locator(".finale h2"))


def test_the_rarer_moments_keep_their_words_whole_and_their_buttons_in_sight(pages):
    phone = LargePhone(pages, "browser")
    page = phone.page
    named(page, "Change game or players").dispatch_event("click")
    page.get_by_text("Options").dispatch_event("click")
    phone.look("next-game")
    named(page, "Close").dispatch_event("click")
    for game in ("awkward", "feud"):
        table = Hosted(*NAMES, game=game)
        table.do(TABLE, "teach")
        phone.show(table)
        phone.look(f"lesson-{game}", named(page, "Next"))

    table = awkward_at("write", NAMES)
    for name in table.writers:
        table.send(name, "write", text="the neighbors have moved away, and they left no forwarding address")
    while not table.view()["match"]["game"]["answers"]:
        table.loop.run(0.2)
    phone.show(table)
    phone.look("reading", page.locator(".answer-caption"))
    table.listen()
    table.hears("end the game", then=3)
    phone.show()
    phone.look("asking", named(page, "Yes"), page.locator(".caption"))
    named(page, "Menu").dispatch_event("click")
    named(page, "End the game").dispatch_event("click")
    phone.look("warning", named(page, "Cancel"), page.get_by_role("alertdialog").locator(".danger"))

    table = Hosted(party=feud_party(maria="0-0 0-2 2-0 bring-0 | 5-1", row="0-3 8-3"))
    table.listen()
    named(page, "Cancel").dispatch_event("click")
    phone.show(table, "Maria")
    page.keyboard.press("Escape")
    phone.look("two-puzzles", named(page, "Draw"))
    named(page, "Play Bring It Back").dispatch_event("click")
    phone.look("bring", named(page, "Bring back"))
    phone.show(who="Nobody")
    phone.look("join", page.get_by_label("Your name"))


def test_the_switch_is_found_from_the_lobby_and_changes_only_ones_own_phone(pages):
    table = Hosted(*NAMES)
    still = Still(pages, table, "Tom", *PHONE)
    tap(still.page, "Easier to see or read")
    inspect(still.page, "switches")
    with still.page.expect_response("**/api/move"):
        still.page.get_by_role("switch", name="Large text").click()
    expect(still.show().get_by_role("switch", name="Large text")).to_be_checked()
    assert still.page.locator("html").evaluate(TEXT_PX) == 32
    assert still.show(who="Jo").locator("html").evaluate(TEXT_PX) == 17
