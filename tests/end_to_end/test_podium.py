"""The table screen ends on a podium."""

from playwright.sync_api import expect

from tests.end_to_end.pages import change_views, inspect
from tests.end_to_end.stills import Still
from tests.hosting import FOUR, TABLE, Hosted

AWARDS = ("favorite", "crowd", "mind_reader", "table_reader", "mystery", "laugh")


def test_seats_that_tie_share_a_step_and_a_seat_with_nothing_has_none(pages):
    table = Hosted(*FOUR)
    table.do(TABLE, "start")
    table.earn("Tom", "Maria", "Tom", "Priya")
    table.do(TABLE, "end_game")
    screen = Still(pages, table, TABLE, 1280, 720)
    page = screen.page
    steps = page.locator(".podium").get_by_role("img")
    expect(steps).to_have_count(2)
    expect(steps.first).to_have_accessible_name("Tom")
    assert set(steps.last.get_attribute("aria-label").split(", ")) == {"Maria", "Priya"}
    for awards in (AWARDS[:5], AWARDS):
        names = {award: ["Priya"] for award in awards}
        change_views(page, f"view.match.award_names = {names}")
        expect(screen.show().locator(".awards li")).to_have_count(len(awards))
        inspect(page, f"podium-{len(awards)}")
        assert page.locator(".awards").evaluate("(list) => list.scrollHeight <= list.clientHeight + 1")
