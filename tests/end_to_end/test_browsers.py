"""What differs between browsers: iPhones' typing aids, and the features that old ones lack."""

import re
from importlib.resources import files

import pytest
from playwright.sync_api import expect

from tests.end_to_end.pages import button, inspect, tap
from tests.end_to_end.running import RunningHost
from tests.hosting import token

# As in Safari, where the property is true or false and the attribute is "on" or "off".
IPHONE_AUTOCORRECT = """Object.defineProperty(HTMLElement.prototype, "autocorrect", {
    get() { return this.getAttribute("autocorrect") !== "off"; },
    set(on) { this.setAttribute("autocorrect", on ? "on" : "off"); },
})"""
AIDS = "(box) => [box.autocorrect, box.spellcheck, box.getAttribute('writingsuggestions') !== 'false']"
# The parts of the table screen that overlap one another, or reach out of the stage.
MISPLACED = """() => {
    const stage = document.querySelector("main").getBoundingClientRect();
    const parts = [...document.querySelectorAll(".photo, .board, .question, .hand, .discards, .side")]
        .map((part) => [part.className, part.getBoundingClientRect()]).filter(([, box]) => box.height);
    const overlap = (a, b) =>
        Math.min(a.right, b.right) - Math.max(a.left, b.left) > 8 &&
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 8;
    return parts.filter(([, box]) =>
        box.width < 100 || box.top < stage.top - 8 || box.bottom > stage.bottom + 8 ||
        box.right > stage.right || parts.some(([, other]) => other !== box && overlap(box, other))
    ).map(([name]) => name);
}"""


@pytest.fixture
def host(tmp_path):
    with RunningHost(tmp_path / "data", "--no-audio") as host:
        yield host


def reach(host, phase):
    host.hurry_to(lambda: host.game["phase"] == phase)


def test_typing_aids_are_on_for_ones_own_answer_alone(host, pages):
    phone = pages.open(
        host.on_another_name(host.base), prepare=lambda page: page.add_init_script(IPHONE_AUTOCORRECT)
    )
    for label, text in [("Party code", host.code), ("Your name", "Maria")]:
        assert phone.get_by_label(label).evaluate(AIDS) == [False] * 3
        phone.get_by_label(label).fill(text)
    tap(phone, "Join the party")
    expect(phone.locator("header")).to_contain_text("Maria")
    for name in ["Nana", "Theo"]:
        host.send(type="add_person", name=name)
    host.send(type="start")
    reach(host, "roll")
    if host.seat(host.game["roller"])["name"] == "Maria":
        assert host.send(type="skip", seat=host.game["roller"])["ok"]
        host.hurry_to(lambda: host.seat(host.game["roller"])["name"] != "Maria" and host.view["game_moves"])
    host.send(type="roll")
    reach(host, "write")
    assert phone.get_by_label("Your answer").evaluate(AIDS) == [True] * 3
    phone.get_by_label("Your answer").fill("soup")
    tap(phone, "Send it")
    tap(phone, "Pass it to")
    tap(phone, "I'm ")
    assert phone.get_by_role("textbox").evaluate(AIDS) == [False] * 3


@pytest.mark.parametrize(
    "ageing",
    [
        "delete window.HTMLDialogElement",
        "CSS.supports = (property) => property !== 'aspect-ratio'",
        "for (const name of ['HTMLDialogElement', 'CSS', 'fetch', 'Promise']) window[name] = undefined",
    ],
    ids=["iOS 15.3", "Chrome 87", "before modules"],
)
def test_an_old_browser_is_told_so_and_is_sent_no_module(host, pages, ageing):
    asked = []

    def age(page):
        page.on("request", lambda request: asked.append(request.url.rsplit("/", 1)[1]))
        # Playwright needs some of what is taken away, so it comes back once the page has started.
        page.add_init_script(f"""{{
            const kept = {{ CSS, fetch, Promise }};
            {ageing};
            addEventListener("load", () => Object.assign(window, kept));
        }}""")

    phone = pages.phone(host, prepare=age)
    expect(phone.get_by_role("heading", name="This browser is too old")).to_be_visible()
    expect(phone.get_by_text("iOS 15.4 or later")).to_be_visible()
    assert [name for name in asked if name.endswith(".js")] == ["start.js"]
    inspect(phone, "phone-too-old")


def test_the_script_that_tells_an_old_browser_has_no_syntax_newer_than_es5():
    script = (files("companion_web") / "static/start.js").read_text(encoding="utf-8")
    code = re.sub(r'//.*|"[^"\n]*"', "0", script)
    assert not re.findall(r"=>|`|\?[.?]|\.\.\.|,\s*\)|\b(?:const|let|class|async|import|of)\b", code)


def without_newer_css(page):
    """A browser drops what it cannot read, so misspelling what the oldest ones lack has the same effect."""

    def misspell(route):
        response = route.fetch(url=route.request.url.replace("party.test", "127.0.0.1"))
        css = re.sub(r"(?<=\d)(cq[a-z]+|dvh)|container-type|:has|(?<=: )clip", r"\g<0>x", response.text())
        route.fulfill(response=response, body=css)

    page.route("**/*.css", misspell)


@pytest.mark.full
def test_the_oldest_browsers_lay_out_both_games(host, pages):
    for name in ["Maria", "Tom", "Priya", "Jo", "Nana", "Theo"]:
        host.send(token(name), type="join", name=name)
    table = pages.table(host, prepare=without_newer_css)
    phone = pages.seated(host, "Maria", prepare=without_newer_css)

    def look(name, awaited):
        expect(table.locator(awaited).first).to_be_visible()
        inspect(table, f"oldest-table-{name}")
        inspect(phone, f"oldest-phone-{name}")
        assert table.evaluate(MISPLACED) == [], name

    host.send(type="start")
    look("opening", ".stage-board")
    reach(host, "roll")
    host.send(type="roll")
    reach(host, "write")
    look("write", ".writers")
    for number, seat in enumerate(host.game["writers"]):
        host.send(token(host.seat(seat)["name"]), type="write", text=f"answer {number}")
    reach(host, "favorite")
    look("favorite", ".answers")
    host.send(type="end_game")
    host.hurry_to(lambda: host.send(type="choose", setting="game", choice="feud")["ok"])
    host.send(type="start")
    host.hurry_to(lambda: host.view["game_moves"])
    look("feud", ".hand")
    expect(button(phone, "Cards")).to_be_visible()
