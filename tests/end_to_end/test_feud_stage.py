"""Foto Feud's pages show what is happening, to the table and to the player it happens to."""

from playwright.sync_api import expect

from tests.end_to_end.pages import inspect, tap
from tests.end_to_end.stills import Still
from tests.games.feud.hosted import feud_party
from tests.hosting import TABLE, Hosted

NOTE_FLIGHTS = """() => {
    const animate = Element.prototype.animate;
    window.flown = [];
    Element.prototype.animate = function (...all) {
        flown.push(this.dataset.card);
        return animate.apply(this, all);
    };
}"""


def game(**layout):
    table = Hosted(party=feud_party(**layout))
    table.listen()
    return table


def test_a_theft_is_seen_on_the_table_screen_and_its_victim_is_told_and_reacts(pages):
    table = game(maria="0-0 0-1 2-0 take-0", tom="1-0 1-1 0-2 3-0")
    screen = Still(pages, table, TABLE, 1280, 720, reduced_motion="no-preference")
    screen.page.evaluate(NOTE_FLIGHTS)
    table.send("Maria", "play_take", card="0-2")
    page = screen.show()
    expect(page.locator(".headline h2")).to_contain_text("Maria robbed Tom!")
    expect(page.get_by_role("group", name="Tom's cards")).to_contain_text("Robbed!")
    assert "0-2" in page.evaluate("flown")

    page.evaluate("document.getAnimations().forEach((one) => one.cancel())")
    page.emulate_media(reduced_motion="reduce")
    page.evaluate("flown = []")
    inspect(page, "feud-table-theft")
    table.listen()
    expect(screen.show().locator(".headline h2")).to_contain_text("Tom's turn")
    expect(page.locator(".stamp")).to_have_count(0)
    assert page.evaluate("flown") == []

    # This phone was away when it happened.
    phone = Still(pages, table, "Tom", 320, 568).page
    expect(phone.locator(".news")).to_contain_text("Maria stole your beach!")
    expect(phone.locator(".news")).to_be_in_viewport(ratio=1)
    inspect(phone, "feud-phone-robbed")
    with phone.expect_response("**/api/move"):
        tap(phone, "Grr")
    expect(screen.show().locator(".reactions")).to_have_text("😠Tom")
    table.loop.run(3.1)
    expect(screen.show().locator(".reactions")).to_be_empty()


def test_the_table_screen_keeps_the_last_turn_on_show_and_ends_on_the_whole_picture(pages):
    table = game(tom="1-1 1-2 1-3 3-1", deck="5-1")
    screen = Still(pages, table, TABLE, 1280, 720)
    table.do("Maria", "draw")
    table.do("Maria", "exchange", card="1-0")
    spotlight = screen.show().locator(".spotlight")
    expect(spotlight).to_contain_text("Maria drew")
    expect(spotlight.get_by_role("figure", name="Kept")).to_be_visible()
    expect(spotlight.get_by_role("figure", name="Discarded")).to_contain_text("wedding")
    inspect(screen.page, "feud-table-recap")
    table.do("Tom", "take_last")
    table.do("Tom", "exchange", card="3-1")
    expect(screen.show().locator(".winning .piece")).to_have_count(4)
    expect(screen.page.locator(".winning")).to_contain_text("The wedding")
    inspect(screen.page, "feud-table-won")
