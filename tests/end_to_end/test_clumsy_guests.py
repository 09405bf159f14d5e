"""Double taps, Back, and pages that must tell the truth, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.end_to_end.pages import button, inspect, reload, tap, write
from tests.end_to_end.staged import hosted
from tests.games.feud.hosted import feud_party
from tests.hosting import FOUR, TABLE, Hosted, awkward_at, token

CLICKS = "window.clicks = 0; document.addEventListener('click', () => window.clicks++)"


def double_tap(page, control, gap_ms=250):
    page.wait_for_timeout(750)
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] * 0.8, box["y"] + box["height"] / 2)
        page.wait_for_timeout(gap_ms)


def test_a_double_tap_goes_through_no_question_and_each_can_be_cancelled(pages, tmp_path):
    table = awkward_at("write")
    with hosted(table, tmp_path) as host:
        page = pages.seated(host, "Maria")
        tap(page, "Menu")
        for name in ("End the game", "Skip", "Maria organizer", "Leave the party"):
            if name == "Maria organizer":
                tap(page, name)
                continue
            double_tap(page, page.get_by_role("dialog").last.get_by_role("button", name=name).first)
            expect(page.get_by_role("alertdialog")).to_be_visible()
            inspect(page, f"sure-{name}")
            tap(page, "Cancel")
        assert (len(host.view["seats"]), host.game["phase"], host.game["skipped"]) == (4, "write", [])
        for sheets in (1, 0):
            page.go_back()
            expect(page.get_by_role("dialog")).to_have_count(sheets)
        expect(page.locator("header")).to_contain_text("Maria")


def test_a_double_tap_on_a_favorite_makes_no_guess(pages, tmp_path):
    table = awkward_at("favorite")
    with hosted(table, tmp_path) as host:
        page = pages.seated(host, table.mover)
        double_tap(page, page.locator(".answer .body").nth(1))
        host.wait(lambda: host.game["favorite"] == 2)
        expect(page.locator(".answer").first.locator(".suspects")).to_be_visible()
        assert not any(answer["guess"] for answer in host.game["answers"])


def every_phase(name):
    if name == "lobby":
        return Hosted(*FOUR)
    if name.startswith("feud"):
        table = Hosted(party=feud_party(maria="0-0 0-2 1-0 take-0", row="8-3", deck="2-2"))
        if name == "feud-held":
            table.do(TABLE, "draw")
        return table
    table = awkward_at("place" if name == "over" else name)
    if name == "over":
        table.do(TABLE, "end_game")
    return table


@pytest.mark.full
@pytest.mark.parametrize(
    "phase", ["lobby", "roll", "write", "favorite", "guess", "lock", "place", "over", "feud", "feud-held"]
)
def test_every_button_of_every_phase_takes_a_double_tap_as_one(pages, tmp_path, phase):
    table = every_phase(phase)
    with hosted(table, tmp_path) as host:
        who = table.writers[0] if phase == "write" else table.mover if table.party.playing else "Maria"
        page = pages.seated(host, who)
        page.route("**/api/move", lambda route: route.fulfill(json={"ok": True}))  # The phase must stay.
        for in_menu in (False, True):
            buttons = page.locator(f"{'dialog' if in_menu else 'body'} button:visible:not(.space ~ .space)")
            number = 0
            while True:
                page.evaluate("localStorage.removeItem('language')")  # One of the buttons is "Español".
                reload(page)
                expect(button(page, "Menu")).to_be_visible()
                if in_menu:
                    tap(page, "Menu")
                    expect(button(page, "Repeat")).to_be_visible()
                if number >= buttons.count():
                    break
                page.evaluate(CLICKS)
                buttons.nth(number).evaluate("(one) => one.scrollIntoView({block: 'center'})")
                double_tap(page, buttons.nth(number), 120)
                assert page.evaluate("clicks") == 1, (in_menu, number)
                number += 1
            assert number > 1


def test_writers_are_told_the_truth(pages, tmp_path):
    table = Hosted(*FOUR, "Ray", "Sue")
    table.do("Sue", "pair", person=table.person("Sue"), partner=table.person("Ray"))
    table.do("Jo", "add_person", name="Nana")
    table.do(TABLE, "start")
    table.pass_over("Ray", "Jo", "Nana")
    table.do(TABLE, "roll")
    with hosted(table, tmp_path) as host:
        ray, jo = pages.seated(host, "Ray"), pages.seated(host, "Jo")
        ray.get_by_role("textbox").fill("half a jo")
        host.send(token("Sue"), type="write", text="ours")
        expect(ray.get_by_text("Your partner has sent one")).to_be_visible()
        expect(ray.get_by_role("textbox")).to_have_value("half a jo")
        inspect(ray, "partner-sent")
        tap(ray, "Keep theirs")
        tap(ray, "Change it")
        tap(ray, "Keep theirs")
        expect(ray.get_by_text("Your partner sent one for you both")).to_be_visible()

        jo.get_by_role("textbox").fill("slow but sure")
        host.send(type="skip", seat=table.seat("Jo"))
        expect(jo.get_by_text("You were skipped")).to_be_visible()
        expect(jo.get_by_role("textbox")).to_have_value("slow but sure")
        tap(jo, "How will Pixie say it?")
        expect(jo.get_by_text("Pixie will say: “slow but sure”")).to_be_visible()
        inspect(jo, "skipped")
        tap(jo, "Send it")
        expect(button(jo, "Pass it to Nana")).to_be_in_viewport(ratio=1)
        inspect(jo, "lend")
        tap(jo, "Pass it to Nana")
        tap(jo, "I'm Nana")
        write(jo, "knitting")
        expect(jo.get_by_text("Sealed!")).to_be_visible()
        host.send(type="new_photo")
        expect(jo.get_by_text("Nana needs a new answer")).to_be_visible()


def test_a_draft_does_not_reach_the_next_person_on_that_phone(pages, tmp_path):
    table = awkward_at("write", (*FOUR, "Ray"))
    leaver = table.writers[-1]
    with hosted(table, tmp_path) as host:
        page = pages.seated(host, leaver)
        page.get_by_role("textbox").fill("my secret")
        host.send(type="remove", person=table.person(leaver))
        expect(page.get_by_text("You were taken out of the party")).to_be_visible()
        page.wait_for_function("() => !JSON.stringify(localStorage).includes('my secret')")


def test_a_tap_beside_a_sheet_closes_it_unless_something_has_been_typed(pages, tmp_path):
    with hosted(Hosted(*FOUR), tmp_path) as host:
        page = pages.seated(host, "Maria")
        tap(page, "Change game or players")
        tap(page, "Add someone with no phone")
        for typed, sheets in [("Great Aunt Ed", 2), ("", 1)]:
            page.get_by_label("Their name").fill(typed)
            page.wait_for_timeout(750)
            page.touchscreen.tap(195, 100)
            expect(page.get_by_role("dialog")).to_have_count(sheets)


def test_requests_and_failed_uploads_show_wherever_the_organizer_is(pages, tmp_path):
    with hosted(Hosted(*FOUR), tmp_path) as host:
        maria, tom = pages.seated(host, "Maria"), pages.seated(host, "Tom")
        expect(button(tom, "Menu")).to_be_visible()
        tap(maria, "Menu")
        maria.locator("dialog .invitation").scroll_into_view_if_needed()
        host.send(token("Tom"), type="claim")
        refuse = maria.get_by_role("dialog").get_by_role("button", name="Refuse")
        expect(refuse).to_be_in_viewport()
        inspect(maria, "request-over-menu")
        refuse.click()
        expect(tom.get_by_text("Maria is staying on")).to_be_visible()

        held = []
        tom.route("**/api/photos?*", lambda route: held.append(route))
        tap(tom, "Add your own photos")
        tom.get_by_label("From the gallery").set_input_files(
            {"name": "a.jpg", "mimeType": "", "buffer": b"no"}
        )
        tap(tom, "Close")
        expect(tom.get_by_role("dialog")).to_have_count(0)
        held[0].continue_()
        expect(tom.get_by_text("Not added")).to_be_in_viewport()

        tom.route("**/api/help", lambda route: route.abort())
        tap(tom, "Menu")
        tap(tom, "How to play")
        expect(button(tom, "Try again")).to_be_visible()


def test_a_crowd_fits_the_table_screen_and_everyone_can_be_told_apart(pages, tmp_path):
    names = [
        "Uncle Barnabas",
        "Uncle Bernard",
        "Sam",
        "Sara",
        "Sally",
        "Great Aunt Edna",
        "Jo",
        "Ray",
    ]
    table = Hosted(*names, game="feud")
    with hosted(table, tmp_path) as host:
        screen = pages.table(host)
        for number in range(10):
            host.send(type="add_person", name=f"Cousin {'ABCDEFGHIJ'[number]}ddie")
        expect(screen.locator(".people li")).to_have_count(18)
        expect(button(screen, "Start the game")).to_be_in_viewport(ratio=1)
        assert len(set(screen.locator(".people .chip").all_inner_texts())) == 18
        inspect(screen, "eighteen")
        for seat in host.view["seats"][8:]:
            host.send(type="remove", person=seat["people"][0]["id"])
        host.send(type="start")
        host.hurry_to(lambda: host.view["match"] and host.view["match"]["mover"])
        watcher = next(name for name in names if table.seat(name) != host.view["match"]["mover"])
        phone = pages.seated(host, watcher)
        is_cut = (
            "(all) => all.filter((one) => one.scrollWidth > one.clientWidth + 1).map((one) => one.innerText)"
        )
        for page, name in ((screen, "eight-seats"), (phone, "eight-hands")):
            expect(page.locator(".badge").first).to_be_visible()
            inspect(page, name)
            assert page.locator(".scores bdi, .badge span").evaluate_all(is_cut) == []
        phone.evaluate("scrollTo(0, 300)")
        prompt = host.view["prompt"]
        host.send(type="draw")
        host.hurry_to(lambda: host.view["prompt"] != prompt)
        phone.wait_for_timeout(500)
        assert phone.evaluate("scrollY") > 200
