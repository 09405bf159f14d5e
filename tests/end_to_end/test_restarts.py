"""Open pages keep following the host, through restarts, views that they cannot draw and files that fail."""

import signal

import pytest
from playwright.sync_api import expect

from tests.end_to_end.pages import button, change_views, tap
from tests.end_to_end.running import RunningHost
from tests.hosting import token

PICTURES_ARE_WHOLE = "() => [...document.images].every((image) => image.complete && image.naturalWidth)"


@pytest.fixture
def host(tmp_path):
    with RunningHost(tmp_path / "data", "--no-audio") as host:
        yield host


def rename_maria(host, name):
    person = host.view_of(token("Maria"))["me"]["person"]
    assert host.send(type="rename", person=person, name=name)["ok"]


def assert_whole_and_alive(page):
    """There is one copy of the screen, and a sheet opens, which takes both an update and an effect."""
    expect(page.locator("main")).to_have_count(1)
    tap(page, "Menu")
    expect(page.get_by_role("dialog")).to_be_visible()
    tap(page, "Close")
    expect(page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.parametrize("damage", ['view.join.url = ""', "delete view.me", "view.seats = null"])
def test_a_page_draws_the_next_good_view_after_a_bad_one(host, pages, damage):
    host.send(token("Maria"), type="join", name="Maria")
    for page, name in [(pages.table(host), "Mary"), (pages.seated(host, "Maria"), "Marie")]:
        expect(button(page, "Menu")).to_be_visible()
        change_views(page, damage)
        rename_maria(host, "Unseen")
        expect(page.get_by_text("One moment")).to_be_visible()
        change_views(page, "")
        rename_maria(host, name)
        expect(page.locator(".people")).to_contain_text(name)
        assert_whole_and_alive(page)
    assert pages.errors
    assert all(str(error).startswith("TypeError") for error in pages.errors)
    pages.errors.clear()


@pytest.mark.parametrize(
    "broken",
    ["HTMLDialogElement.prototype.showModal", "window.encodeURIComponent"],
    ids=["in an effect", "in an update"],
)
def test_a_page_recovers_from_an_error_that_a_tap_causes(host, pages, broken):
    phone = pages.phone(host, "Maria")
    host.send(type="hurry")
    host.wait_for_quiet()  # No new view will come to the rescue.
    phone.evaluate(f"""() => {{
        const real = {broken};
        {broken} = () => {{ {broken} = real; throw new Error("just once"); }};
    }}""")
    with phone.expect_console_message(lambda message: "just once" in message.text):
        phone.get_by_role("button", name="Menu").dispatch_event("click")
    assert_whole_and_alive(phone)
    assert len(pages.errors) == 1
    pages.errors.clear()


@pytest.mark.parametrize(
    "file",
    ["ui.js", "styles/all.css", "games/feud/cards.js", "games/feud/style.css", "games/awkward/style.css"],
)
def test_a_page_that_was_loading_when_the_host_stopped_comes_back(host, pages, file):
    refused = []

    def refuse(route):
        refused.append(route.request.url)
        route.abort()

    def lose_the_file_and_then_the_host(page):
        page.route(f"**/static/{file}", refuse, times=1)
        page.route(f"{host.on_another_name(host.base)}/", refuse, times=1)

    table = pages.table(host, prepare=lose_the_file_and_then_the_host)
    table.wait_for_event("load")
    assert len(refused) == 2
    host.send(token("Maria"), type="join", name="Maria")
    expect(table.locator(".people")).to_contain_text("Maria")
    assert_whole_and_alive(table)


def test_a_picture_that_failed_is_fetched_again_when_the_host_is_back(host, pages):
    table = pages.table(host, prepare=lambda page: page.route("**/api/qr*", lambda r: r.abort()))
    table.wait_for_function("() => document.querySelector('.invitation img')?.complete")
    assert not table.evaluate(PICTURES_ARE_WHOLE)
    host.stop(signal.SIGKILL)
    table.unroute("**/api/qr*")
    host.start()
    table.wait_for_function(PICTURES_ARE_WHOLE)


@pytest.mark.parametrize("restarts", [2, pytest.param(20, marks=pytest.mark.full)])
def test_every_page_follows_the_host_through_restarts(tmp_path, pages, devices, restarts):
    """The first half are in the lobby and the rest in a game, by Ctrl-C and by a kill in turn."""
    with RunningHost(tmp_path / "data", env=devices.env) as host:
        for name in ("Maria", "Tom", "Priya"):
            host.send(token(name), type="join", name=name)
        table, maria, tom = pages.table(host), pages.seated(host, "Maria"), pages.seated(host, "Tom")
        tap(tom, "Menu")
        shows_her_name = [table.locator(".people, .scores"), maria.locator("header"), tom.locator("dialog")]
        for page in (table, maria, tom):
            expect(page.locator("header")).to_be_visible()
            page.evaluate("window.neverReloaded = true")
        for restart in range(restarts):
            if restart == restarts // 2:
                assert host.send(type="start")["ok"]
            host.stop(signal.SIGKILL if restart % 2 else signal.SIGINT)
            for page in (table, maria, tom):
                expect(page.get_by_text("Can't reach the host")).to_be_visible()
            host.start()
            host.wait(lambda: host.view["host"]["speaker"] and host.view["host"]["microphone"], "sound")
            rename_maria(host, name := f"Maria {restart}")
            for place in shows_her_name:
                expect(place).to_contain_text(name)
                expect(place.page.get_by_text("Can't reach the host")).to_have_count(0)
                place.page.wait_for_function(PICTURES_ARE_WHOLE)
        assert all(page.evaluate("window.neverReloaded") for page in (table, maria, tom))
