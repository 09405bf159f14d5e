"""The lobby shows who is here and one thing to do, and the rest is a tap away."""

from playwright.sync_api import expect

from tests.end_to_end.pages import inspect, tap
from tests.end_to_end.stills import Still
from tests.hosting import FOUR, TABLE, Hosted

CONTROLS = ":is(button, a, select, summary, input):visible"


def test_the_lobby_has_few_controls_and_the_rest_are_behind_one_of_them(pages):
    table = Hosted(*FOUR)
    for who, size, controls in ((TABLE, (1280, 720), 4), ("Tom", (390, 664), 8)):
        page = Still(pages, table, who, *size).page
        expect(page.locator(".people li")).to_have_count(4)
        expect(page.locator(CONTROLS)).to_have_count(controls)
        expect(page.locator(".primary")).to_have_text("Start the game")
        expect(page.locator(".primary")).to_be_in_viewport(ratio=1)
        inspect(page, f"lobby-{who}")
    tap(page, "Change game or players")
    sheet = page.get_by_role("dialog")
    for name in ("Foto Feud", "Teach us", "Maria", "Add someone with no phone", "Add a robot"):
        expect(sheet.get_by_role("button", name=name)).to_be_visible()
    sheet.get_by_text("Options").click()
    expect(sheet.get_by_label("Music")).to_have_value("on")
    inspect(page, "lobby-options")


def test_tapping_anothers_name_offers_to_team_up_with_them(pages):
    table = Hosted(*FOUR)
    page = Still(pages, table, "Tom", 390, 664).page
    tap(page, "Change game or players")
    page.get_by_role("dialog").get_by_role("button", name="Priya").click()
    with page.expect_response("**/api/move"):
        tap(page, "Join Priya as a team")
    assert "Priya & Tom" in table.seating()
