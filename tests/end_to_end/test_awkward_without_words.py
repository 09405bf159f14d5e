"""Every tap here finds its button by a picture, as someone who cannot read would."""

from playwright.sync_api import expect

from tests.end_to_end.pages import inspect
from tests.end_to_end.stills import Still
from tests.hosting import TABLE, awkward_at

NOTE_SOUNDS = """() => {
    const play = HTMLMediaElement.prototype.play;
    HTMLMediaElement.prototype.play = function () {
        window.player = this;
        return play.call(this);
    };
}"""


def showing(page, picture):
    return page.locator(f"button:has(img[src$='/{ord(picture):04X}.svg'])")


def press(still, locator):
    """A key is not taken for a double tap, and shows that the button can be reached without a finger."""
    with still.page.expect_response("**/api/move"):
        locator.first.press("Enter")
    still.table.listen()
    still.show()


def build(page):
    expect(page.locator(".tile")).to_have_count(6)
    page.locator(".tile").first.press("Enter")
    while not page.locator(".built").count():
        expect(page.locator(".tile").first).to_be_focused()
        page.locator(".tile").first.press("Enter")
    return page.locator(".built").inner_text()


def answer_of(table, name):
    return next(one.text for one in table.state.round.answers if one.author == table.seat(name))


def test_an_answer_is_built_heard_and_sent_by_pictures(pages):
    table = awkward_at("write")
    child = table.writers[0]
    still = Still(pages, table, child, 390, 664)
    page = still.page
    switch, bar = (page.locator(part).bounding_box() for part in (".use-pictures", ".host-bar"))
    assert switch["y"] + switch["height"] < bar["y"]
    inspect(page, "wordless-switch")
    press(still, page.locator(".use-pictures"))
    inspect(page, "wordless-tray")
    text = build(page)
    inspect(page, "wordless-built")
    page.evaluate(NOTE_SOUNDS)
    with page.expect_request("**/api/whisper") as asked:
        page.locator(".finish .hear").click()
    assert asked.value.post_data_json == {"text": text}
    page.wait_for_function("() => player.src.startsWith('blob:') && player.currentTime > 0")
    press(still, showing(page, "✅"))
    assert answer_of(table, child) == text
    assert page.evaluate("player.src") == ""
    inspect(page, "wordless-sent")


def test_a_borrower_gets_pictures_and_leaves_nothing_behind(pages):
    table = awkward_at("roll")
    table.do(TABLE, "add_person", name="Bo")
    table.pass_over("Bo")
    table.do(TABLE, "roll")
    owner = next(name for name in table.writers if name != "Bo")
    table.do(owner, "write", text="soup")
    still = Still(pages, table, owner, 320, 568)
    page = still.page
    press(still, page.locator(".lend"))
    page.locator(".primary.big").press("Enter")
    press(still, page.locator(".use-pictures"))
    inspect(page, "wordless-lent")
    text = build(page)
    press(still, showing(page, "✅"))
    assert answer_of(table, "Bo") == text
    page.locator(".primary.big").press("Enter")
    expect(page.locator(".hear, .pictogram")).to_have_count(0)
    assert text not in page.content() + page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_a_roller_rolls_picks_guesses_locks_and_places_by_pictures(pages):
    table = awkward_at("roll")
    roller = table.mover
    table.do(roller, "prefer", pictures=True, descriptions=True)
    still = Still(pages, table, roller, 390, 664)
    page, view = still.page, table.view(roller)
    description = view["cards"][view["match"]["game"]["card"]]["description"]
    expect(page.get_by_role("region", name="What the photo shows")).to_have_text(description)
    inspect(page, "wordless-roll")
    press(still, showing(page, "🎲"))
    for name in table.writers:
        table.do(name, "write", text=f"by {name}")
    still.show()
    expect(page.locator(".answer > .hear")).to_have_count(3)
    press(still, page.locator(".answer button.body"))
    inspect(page, "wordless-guess")
    for number, answer in enumerate(table.state.round.answers[:2]):
        expect(page.locator(".answer button.body").nth(number)).to_be_focused()
        press(
            still,
            showing(page, "🦊🐼🐯🐨"[table.party.seat(answer.author).color]).and_(
                page.locator(".suspects *")
            ),
        )
    inspect(page, "wordless-lock")
    press(still, showing(page, "🔒"))
    inspect(page, "wordless-place")
    press(still, showing(page, "🪄"))
    assert table.seat(roller) in table.state.chips.values()


def test_playing_along_takes_no_reading(pages):
    table = awkward_at("favorite")
    child = table.writers[0]
    table.do(child, "prefer", pictures=True)
    still = Still(pages, table, child, 390, 664)
    page = still.page
    showing(page, "🕵").press("Enter")
    inspect(page, "wordless-hunch")
    press(still, page.locator(".hunch-names button:has(.seat-face)"))
    showing(page, "🤷").press("Enter")
    expect(page.locator(".answer > .hear")).to_have_count(2)
    inspect(page, "wordless-funniest")
    press(still, page.locator(".answer button.body"))
    along = table.view(child)["play_along"]
    assert along["authors"]
    assert along["funniest"]
