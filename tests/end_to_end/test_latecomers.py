from playwright.sync_api import expect

from tests.end_to_end.pages import inspect, tap
from tests.end_to_end.stills import Still
from tests.hosting import TABLE, Hosted, awkward_at


def test_a_latecomer_to_foto_feud_takes_the_robots_seat_with_one_tap(pages):
    table = Hosted("Maria", game="feud")
    table.do(TABLE, "start")
    table.do("Zed", "join", name="Zed")
    page = Still(pages, table, "Zed", 320, 568).page
    expect(page.locator(".latecomer")).to_contain_text("You're in the next game.")
    inspect(page, "late-to-feud")
    with page.expect_response("**/api/move"):
        tap(page, "Take Robo's seat")
    assert table.seating() == ["Maria", "Zed"]


def test_a_latecomer_picks_a_team_for_the_next_round(pages):
    table = awkward_at("guess")
    table.do("Zed", "join", name="Zed")
    zed = Still(pages, table, "Zed", 320, 568)
    inspect(zed.page, "late-to-awkward")
    zed.page.get_by_text("Pick a team or a seat").click()
    with zed.page.expect_response("**/api/move"):
        tap(zed.page, "Team up with Tom")
    expect(zed.show().locator(".latecomer")).to_contain_text("You team up with Tom next round.")
