"""Nothing is lost by one tap, or by two on the same spot."""

from contextlib import closing

from playwright.sync_api import expect

from host.photos.library import Library
from tests.end_to_end.pages import button, inspect, tap
from tests.end_to_end.running import RunningHost
from tests.end_to_end.staged import hosted
from tests.end_to_end.stills import Still
from tests.hosting import FOUR, TABLE, Hosted, awkward_at, token
from tests.pictures import jpeg

PHONES = [(320, 568), (430, 932), (568, 320)]
# Returns the spots, all over the screen, where a tap is followed by a "Yes" that is near it or live at once.
SPOTS_UNDER_YES = """async ([message, textSize]) => {
    const { warn } = await import("/static/page.js");
    document.documentElement.style.fontSize = textSize;
    const bad = [];
    for (let y = 30; y < innerHeight; y += 50) for (const x of [innerWidth / 2, innerWidth - 40]) {
        dispatchEvent(new PointerEvent("pointerup", { clientX: x, clientY: y }));
        const answered = warn(message, "Yes, remove Grandpa");
        while (!document.querySelector(".warning[open]")) await new Promise((go) => setTimeout(go));
        const [cancel, yes] = document.querySelectorAll(".warning button");
        const { left, right, top, bottom } = yes.getBoundingClientRect();
        const isNear = x > left - 24 && x < right + 24 && y > top - 24 && y < bottom + 24;
        if (isNear || !yes.disabled || top < 0 || bottom > innerHeight) bad.push([x, y]);
        cancel.click();
        await answered;
    }
    return bad;
}"""


def warning(page):
    return page.get_by_role("alertdialog")


def tap_and_tap_again(page, control):
    """The second tap is too late to be ignored as half of a double tap. It leaves no warning open."""
    control.click(trial=True)
    box = control.bounding_box()
    spot = box["x"] + box["width"] * 0.8, box["y"] + box["height"] / 2
    page.wait_for_timeout(750)
    page.touchscreen.tap(*spot)
    expect(warning(page)).to_be_visible()
    words = warning(page).inner_text()
    page.wait_for_timeout(900)
    page.touchscreen.tap(*spot)
    if warning(page).count():
        page.keyboard.press("Escape")
    expect(warning(page)).to_have_count(0)
    return words


def test_yes_is_never_under_the_finger_wherever_that_is(pages, tmp_path):
    with hosted(Hosted(*FOUR), tmp_path) as host:
        page = pages.seated(host, "Maria")
        expect(button(page, "Menu")).to_be_visible()
        for width, height in PHONES:
            page.set_viewport_size({"width": width, "height": height})
            for sentences, text_size in [(1, ""), (6, "150%")]:
                message = "The answers so far will be thrown away. " * sentences
                assert page.evaluate(SPOTS_UNDER_YES, [message, text_size]) == [], (
                    width,
                    sentences,
                    text_size,
                )


def test_a_second_tap_on_the_same_spot_loses_nothing_and_yes_makes_the_move(pages, tmp_path):
    table = awkward_at("write", (*FOUR, "Ray"))
    leaver = next(name for name in table.writers if name != "Maria")
    table.do(leaver, "write", text="soup")
    with hosted(table, tmp_path) as host:
        page = pages.seated(host, "Maria", width=320, height=568)
        sent = []
        page.on("request", lambda request: request.post_data and sent.append(request.post_data_json))
        assert "Yes, " in tap_and_tap_again(page, button(page, "Different photo"))
        tap(page, "Menu")
        assert "Yes, " in tap_and_tap_again(page, button(page, "End the game"))
        page.get_by_role("dialog").locator(".people").get_by_role("button", name=leaver).click()
        assert leaver in tap_and_tap_again(page, button(page, "Remove from the party"))
        assert [envelope["accepts"] for envelope in sent] == [""] * 3
        expect(page.get_by_role("alert")).to_have_count(0)

        tap(page, "Remove from the party")
        expect(warning(page)).to_be_visible()
        inspect(page, "warning")
        page.go_back()
        expect(warning(page)).to_have_count(0)
        assert len(host.view_of(host.table_token)["seats"]) == 5
        tap(page, "Remove from the party")
        tap(page, "Yes, ")
        host.wait(lambda: len(host.view["seats"]) == 4)
        expect(page.get_by_role("dialog")).to_have_count(1)


def test_a_warning_is_given_again_when_there_is_more_to_lose(pages, tmp_path):
    table = awkward_at("write", (*FOUR, "Ray"))
    leaver = table.writers[-1]
    with hosted(table, tmp_path) as host:
        page = pages.seated(host, leaver)
        tap(page, "Menu")
        page.get_by_role("dialog").locator(".people").get_by_role("button", name=leaver).click()
        tap(page, "Leave the party")
        first = warning(page).locator("p").inner_text()
        assert host.send(token(leaver), type="write", text="soup")["ok"]
        assert "answer" not in first
        assert "answer" in tap_and_tap_again(page, button(page, "Yes, "))
        assert len(host.view_of(host.table_token)["seats"]) == 5


def test_removing_a_photo_is_asked_about_in_the_same_way(pages, tmp_path):
    with RunningHost(tmp_path / "data", "--no-audio") as host:
        host.send(token("Maria"), type="join", name="Maria")
        assert host.request("/api/photos", token("Maria"), jpeg(1, (320, 240)))[0] == 200
        page = pages.seated(host, "Maria")
        tap(page, "Add your own photos")
        assert "Yes, remove it" in tap_and_tap_again(page, button(page, "Remove"))
        tap(page, "Remove")
        expect(page.locator(".own-photo")).to_have_count(1)
        tap(page, "Yes, remove it")
        expect(page.locator(".own-photo")).to_have_count(0)


def test_removing_the_photo_in_play_says_what_the_round_would_lose(pages, tmp_path):
    with closing(Library(tmp_path / "photos")) as library:
        table = Hosted(*FOUR, library=library)
        assert table.get("Maria", "/api/photos", "POST", jpeg(1, (320, 240))).json["ok"]
        table.do(TABLE, "start")
        table.do(TABLE, "roll")
        page = Still(pages, table, "Maria", 390, 664).page
        tap(page, "Menu")
        tap(page, "Add your own photos")
        expect(page.locator(".own-photo")).to_have_count(1)
        table.do(table.writers[0], "write", text="soup")
        (photo,) = table.get("Maria", "/api/photos").json["photos"]
        assert "answer" in photo["warning"]
        tap(page, "Remove")
        expect(warning(page)).to_contain_text(photo["warning"])
        page.close()  # It must ask for no picture once the library is closed.


def test_drafts_outlive_back_next_and_skip_in_the_tutorial(pages, tmp_path):
    table = Hosted(*FOUR)
    table.do("Maria", "add_person", name="Nana")
    table.do(TABLE, "teach")
    table.do(TABLE, "roll")
    with hosted(table, tmp_path) as host:
        slow, quick = pages.seated(host, "Tom"), pages.seated(host, "Jo")
        box = slow.get_by_role("textbox")
        box.fill("half a tho")
        tap(slow, "Back")
        expect(box).to_have_count(0)
        tap(slow, "Next")
        host.hurry_to(lambda: host.game["chapter"] == 2 and host.game["phase"] == "write")
        expect(box).to_have_value("half a tho")
        assert "Tom" in tap_and_tap_again(quick, button(quick, "Next"))

        for name in ("Tom", "Jo"):
            assert host.send(type="skip", seat=table.seat(name))["ok"]
        host.hurry_to(lambda: table.seat("Jo") not in host.game["still_writing"])
        expect(quick.get_by_text("A practice answer stands in")).to_be_visible()
        expect(button(slow, "Keep the old one")).to_be_visible()
        expect(box).to_have_value("half a tho")

        tap(quick, "Pass it to Nana")
        tap(quick, "I'm Nana")
        quick.get_by_role("textbox").fill("knitt")
        assert "knitt" not in quick.evaluate("JSON.stringify([localStorage, sessionStorage])")
        for label in (
            "Menu",
            "Show the table screen",
            "Menu",
            "Back to my phone",
            "Pass it to Nana",
            "I'm Nana",
        ):
            tap(quick, label)
        expect(quick.get_by_role("textbox")).to_have_value("knitt")
