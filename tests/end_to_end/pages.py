"""Phones and the table screen in a real browser."""

import os
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from host.party.names import LONGEST_NAME
from tests.hosting import token

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
CUT_WORDS = Path(__file__).with_name("cut_words.js").read_text(encoding="utf-8")
TOO_WIDE = """([textSize, width]) => {
    document.documentElement.style.fontSize = textSize;
    const wide = [...document.querySelectorAll("body :is(button, a, p, h1, h2, li, input, textarea, .card)")]
        .filter((element) => element.getBoundingClientRect().right > width + 4)
        .filter((element) => !element.closest(".zoom-frame, .unseen"));
    document.documentElement.style.fontSize = "";
    return wide.map((element) => element.outerHTML.slice(0, 120));
}"""
WAIT_IF_JUST_TAPPED = """async (element) => {
    if (!window.lastTap) addEventListener("pointerup", (event) => { window.lastTap = event; }, true);
    const { clientX, clientY, timeStamp } = window.lastTap ??= { timeStamp: -Infinity };
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const isNear = Math.hypot((left + right) / 2 - clientX, (top + bottom) / 2 - clientY) < 100;
    const willScroll = top < 70 || bottom > innerHeight - 110;
    const wait = timeStamp + 720 - performance.now();
    if ((isNear || willScroll) && wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
}"""


class Pages:
    def __init__(self, browser):
        self._browser = browser
        self._contexts = []
        self.errors = []

    def open(self, url, width=390, height=664, prepare=None, **options):
        """`prepare` is given the page before it loads anything."""
        # Animations that never end would take the machine's cores from the voice.
        options = {"reduced_motion": "reduce", "viewport": {"width": width, "height": height}} | options
        context = self._browser.new_context(**options)
        context.set_default_timeout(60_000)
        self._contexts.append(context)
        page = context.new_page()
        page.faults = self.errors  # reported together, when the test ends
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("console", self._note_caught_error)
        page.on("dialog", lambda dialog: self.errors.append(dialog.message))
        if prepare:
            prepare(page)
        page.goto(url)
        return page

    def _note_caught_error(self, message):
        """A page recovers from an error in drawing, so only its console tells of one."""
        if message.type == "error" and urlsplit(message.location["url"]).path == "/static/recovery.js":
            self.errors.append(message.text)

    def table(self, host, **options):
        return self.open(host.on_another_name(host.table_url), 1280, 720, **options)

    def phone(self, host, name=None, **size):
        page = self.open(host.on_another_name(host.join_url), is_mobile=True, has_touch=True, **size)
        if name:
            page.get_by_label("Your name").fill(name)
            tap(page, "Join the party")
            expect(page.locator("header")).to_contain_text(name)
        return page

    def seated(self, host, name, **size):
        """The phone of someone whom the test put into the saved party."""
        origin = host.on_another_name(host.base)
        storage = {
            "cookies": [],
            "origins": [{"origin": origin, "localStorage": [{"name": "token", "value": token(name)}]}],
        }
        return self.open(origin, is_mobile=True, has_touch=True, storage_state=storage, **size)

    def close(self):
        for context in self._contexts:
            context.close()
        assert not self.errors, "\n".join(map(str, self.errors))


def unhurried(click):
    """A page ignores a quick second tap on one spot, so a test that means it waits as a person would."""

    def wait_and_click(locator, **options):
        locator.evaluate(WAIT_IF_JUST_TAPPED)
        click(locator, **options)

    return wait_and_click


def button(page, name):
    return page.get_by_role("button", name=name).first


def tap(page, name):
    button(page, name).click()


def reload(page):
    """A sheet that has just closed takes its entry out of the history, and that would cancel a reload."""
    page.wait_for_function("() => history.state !== 'sheet' || document.querySelector('dialog[open]')")
    page.reload()


def open_options(page):
    tap(page, "Menu")
    page.get_by_text("Options").click()


def change_views(page, change):
    """From now on the page gets each view as `change` leaves it. This is JavaScript, given `view`."""
    page.evaluate(f"""() => {{
        window.realJson ??= Response.prototype.json;
        Response.prototype.json = async function () {{
            const view = await realJson.call(this);
            if (view.host) {{ {change} }}
            return view;
        }};
    }}""")


def write(page, text):
    page.get_by_role("textbox").fill(text)
    tap(page, "Send it")
    expect(page.get_by_role("textbox")).to_have_count(0)


def keep_picture(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"{name}.png"))


def cut_words(page):
    return page.evaluate(CUT_WORDS, LONGEST_NAME)


def inspect(page, name):
    """Nothing is too wide, no word is cut, and axe-core finds nothing. SCREENSHOTS=DIR keeps a picture."""
    page.wait_for_function("() => [...document.images].every((image) => image.complete)")
    keep_picture(page, name)
    page.faults += [(name, cut) for cut in cut_words(page)]
    width = page.viewport_size["width"]
    for size in ["", "200%"] if width < 500 else [""]:
        page.faults += [(name, size, wide) for wide in page.evaluate(TOO_WIDE, [size, width])]
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    found = page.evaluate("axe.run({ resultTypes: ['violations'] }).then((all) => all.violations)")
    page.faults += [
        (name, v["id"], node["html"], node["failureSummary"]) for v in found for node in v["nodes"]
    ]
