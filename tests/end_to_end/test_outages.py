"""Taps and pictures outlast a host that is away, and a page says what has gone wrong."""

import json
import signal

from playwright.sync_api import expect

from tests.end_to_end.pages import inspect, reload, tap
from tests.end_to_end.staged import hosted
from tests.games.feud.hosted import feud_party
from tests.hosting import Hosted, awkward_at

OUT_OF_REACH = "Can't reach the host"


def lose_moves(page):
    page.route("**/api/move", lambda route: route.abort())


def test_taps_made_while_the_host_hangs_arrive_in_order_one_at_a_time(pages, tmp_path):
    table = awkward_at("favorite")
    with hosted(table, tmp_path) as host:
        page, watcher = pages.seated(host, table.mover), pages.table(host)
        tap(watcher, "Menu")
        expect(page.locator("button.body")).to_have_count(3)
        page.wait_for_function("() => [...document.images].every((image) => image.complete)")
        sent = []
        page.on("request", lambda request: request.post_data and sent.append(json.loads(request.post_data)))
        # The page's own timers keep the time, so a slow machine delays the notice and the deadline alike.
        watcher.evaluate("""() => { window.inTenSeconds = () => new Promise((resolve) => {
            const notice = () => document.querySelector("dialog [role=alert]")?.innerText;
            setInterval(() => notice() && resolve(notice()), 50);
            setTimeout(() => resolve(notice() ?? ""), 10_000);
        }) }""")
        host.process.send_signal(signal.SIGSTOP)
        try:
            watcher.evaluate("() => { window.noticed = inTenSeconds() }")
            for answer in (1, 2, 1, 3):
                page.locator("button.body").nth(answer - 1).click()
            assert OUT_OF_REACH in watcher.evaluate("noticed")
            expect(page.get_by_role("alert")).to_contain_text("Your 4 taps are kept")
            inspect(page, "outage")
            assert len({envelope["id"] for envelope in sent}) == 1
        finally:
            host.process.send_signal(signal.SIGCONT)
        expect(page.locator(".answer.favorite .number")).to_have_text("3")
        for one in (page, watcher):
            expect(one.get_by_role("alert")).to_have_count(0)
        assert list({one["id"]: one["move"]["answer"] for one in sent}.values()) == [1, 2, 1, 3]


def test_guesses_outlast_a_long_outage_and_a_reload(pages, tmp_path):
    table = awkward_at("guess")
    with hosted(table, tmp_path) as host:
        page = pages.seated(host, table.mover, prepare=lambda page: page.clock.install())
        lose_moves(page)
        for number, name in enumerate(table.writers[:2]):
            page.locator("button.body").nth(number).click()
            page.locator(".suspects").get_by_role("button", name=name).click()
        for _ in range(30):
            with page.expect_event("requestfailed", lambda request: request.url.endswith("/move")):
                page.clock.fast_forward(2000)
        reload(page)
        expect(page.get_by_role("alert")).to_contain_text("Your 2 taps are kept")
        page.unroute("**/api/move")
        guessed = [table.seat(name) for name in table.writers[:2]]
        host.wait(lambda: [answer["guess"] for answer in host.game["answers"][:2]] == guessed)
        expect(page.get_by_role("alert")).to_have_count(0)


def test_a_tap_that_came_too_late_is_reported_until_it_is_dismissed(pages, tmp_path):
    table = awkward_at("roll")
    with hosted(table, tmp_path) as host:
        page = pages.seated(host, table.mover, prepare=lambda page: page.clock.install())
        lose_moves(page)
        tap(page, "Roll")
        tap(page, "Repeat")
        host.send(type="roll")
        page.clock.fast_forward(60_000)
        with page.expect_response(lambda reply: reply.url.endswith("/move") and reply.ok):
            page.unroute("**/api/move")
        page.clock.fast_forward(60_000)
        expect(page.get_by_text(OUT_OF_REACH)).to_have_count(0)
        expect(page.get_by_role("alert")).to_contain_text(
            "An earlier tap didn't count. The game has moved on"
        )
        inspect(page, "too-late")
        tap(page, "OK")
        expect(page.get_by_role("alert")).to_have_count(0)

        # A late "skip ahead" or "yes" would be taken for an answer to something else.
        lose_moves(page)
        page.evaluate(
            "import('/static/party.js').then(({ send }) => void send({ type: 'reply', yes: true }))"
        )
        page.clock.fast_forward(60_000)
        expect(page.get_by_text("the moment has passed")).to_be_visible()


def test_a_slow_idea_does_not_replace_what_was_typed_meanwhile(pages, tmp_path):
    table = awkward_at("write")
    with hosted(table, tmp_path) as host:
        page = pages.seated(host, table.writers[0])
        lose_moves(page)
        tap(page, "Get an idea")
        page.get_by_role("textbox").fill("my own")
        expect(page.get_by_text(OUT_OF_REACH)).to_be_visible()
        page.unroute("**/api/move")
        tap(page, "How will Pixie say it?")
        expect(page.get_by_text("Pixie will say")).to_be_visible()
        expect(page.get_by_role("textbox")).to_have_value("my own")


def test_a_photo_on_its_way_says_so_and_one_that_failed_is_fetched_again(pages, tmp_path):
    table, held = awkward_at("roll"), []
    with hosted(table, tmp_path) as host:
        page = pages.seated(
            host, "Maria", prepare=lambda page: page.route("**/full?*", lambda one: held.append(one), times=1)
        )
        expect(page.get_by_text("Developing")).to_be_visible()
        expect(page.locator(".photo img")).to_have_css("opacity", "0")
        held[0].abort()
        expect(page.get_by_text("Developing")).to_have_count(0)
        assert page.locator(".photo img").evaluate("(image) => image.naturalWidth")


def test_a_puzzle_piece_that_failed_is_fetched_again(pages, tmp_path):
    with hosted(Hosted(party=feud_party(maria="0-0 0-2 1-0 take-0")), tmp_path) as host:
        page = pages.seated(
            host, "Maria", prepare=lambda page: page.route("**/puzzle?*", lambda r: r.abort())
        )
        piece = page.locator("[data-card='0-0'] .piece")
        expect(piece).to_be_visible()
        picture = f"/{host.game['pictures'][0]}/puzzle"
        page.wait_for_event("requestfailed", lambda request: picture in request.url)
        with page.expect_response(lambda reply: picture in reply.url and reply.ok) as arrival:
            page.unroute("**/puzzle?*")
        assert arrival.value.url.split("?")[1] in piece.get_attribute("style")
