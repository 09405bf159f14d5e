"""The stage, playing along and the saved picture, seen at chosen moments of her telling."""

import pytest
from msgspec.structs import replace
from PIL import Image
from playwright.sync_api import expect

from tests.end_to_end.pages import button, inspect, reload, tap
from tests.end_to_end.stills import frozen
from tests.hosting import FOUR, TABLE, Hosted, awkward_at

LONG_NAMES = [
    "Grandpa Wolfgang", "Bartholomewsdale", "Maximiliana Rose", "Wolfeschlegelste",
    "Christopher John", "Anastasia Romano", "Guadalupe Moreno", "Muhammad Mahmoud",
]  # fmt: skip
LONG_ANSWER = (
    "we all agreed never to mention what happened to grandmother's wonderful wedding marmalade, part"
)
OFF_STAGE = """() => {
    const stage = document.querySelector("main").getBoundingClientRect();
    return [...document.querySelectorAll("main :is(.photo, .who, .text, .question, .marks, button)")]
        .filter((part) => {
            const { top, bottom, height } = part.getBoundingClientRect();
            return height && (top < stage.top - 12 || bottom > stage.bottom + 4);
        }).map((part) => part.outerHTML.slice(0, 80));
}"""


def hunch(page, text, name):
    expect(page.locator(".play-along .answer-caption")).to_have_text(text)
    page.locator(".hunch-names").get_by_role("button", name=name).click()


def authors(table):
    return [table.name(answer.author) for answer in table.state.round.answers]


def guess(table, names):
    """The last name fills itself in."""
    for number, name in enumerate(names[:-1], 1):
        table.do(TABLE, "guess", answer=number, author=table.seat(name))


def test_playing_along_shows_on_no_other_page_until_the_lock(pages):
    table = awkward_at("guess", (*FOUR, "Ray"))
    me, first, second, third = names = authors(table)
    with frozen(table) as host:
        mine = pages.seated(host, me)
        others = [pages.table(host), pages.seated(host, table.mover), pages.seated(host, first)]
        for page in (mine, *others):
            expect(page.locator(".answer")).to_have_count(4)
            expect(page.locator(".developing")).to_have_count(0)
        before = [page.locator("main").inner_html() for page in others]

        tap(mine, "Play along")
        inspect(mine, "phone-hunch")
        hunch(mine, f"by {first.lower()}", first)
        hunch(mine, f"by {second.lower()}", third)
        tap(mine, "No idea")
        tap(mine, f"by {second.lower()}")
        expect(mine.get_by_role("img", name="Funniest")).to_be_visible()
        expect(mine.locator("main")).not_to_contain_text(f"by {me.lower()}")
        inspect(mine, "phone-hunches")

        # A page that has drawn a later change has also had every chance to draw the hunches.
        for answer in (2, 1):
            table.do(TABLE, "favorite", answer=answer)
            for page in others:
                expect(page.locator(".favorite .number")).to_have_text(str(answer))
        assert [page.locator("main").inner_html() for page in others] == before

        guess(table, names)
        late = []
        mine.route("**/api/move", lambda route: late.append(route))
        tap(mine, f"by {third.lower()}")
        hunch(mine, f"by {third.lower()}", second)
        table.send(TABLE, "lock")
        host.run_to("unmasking", answer=2)
        expect(mine.get_by_text("You knew it!")).to_be_visible()
        expect(others[0].locator(".crowd")).to_contain_text(me)
        with mine.expect_response("**/api/move") as reply:
            late[0].continue_()
        assert reply.value.json()["reason"] == "stale"
        host.run_to("unmasking", answer=3)
        expect(mine.locator(".my-hunch.wrong")).to_contain_text(third)
        expect(others[0].locator(".crowd")).to_contain_text("1 vote for funniest")
        expect(mine.get_by_role("alert")).to_have_count(0)


def test_a_roller_who_borrows_a_phone_meets_nothing_of_its_owners_hunches(pages):
    table = Hosted("Maria", "Tom", "Priya")
    table.do("Maria", "add_person", name="Nana")
    table.do(TABLE, "start")
    table.pass_over("Maria", "Tom", "Priya")
    table.do(TABLE, "roll")
    for name in table.writers:
        table.do(name, "write", text=f"by {name}")
    with frozen(table) as host:
        phone = pages.seated(host, "Tom")
        rollers_buttons = phone.get_by_role("button", name="Read number")
        expect(rollers_buttons).to_have_count(3)
        tap(phone, "play along")
        expect(phone.get_by_text("Who has the phone?")).to_be_visible()
        expect(phone.locator("main")).not_to_contain_text("by ")
        tap(phone, "I'm Tom")
        phone.locator(".hunch-names button").first.click()
        expect(phone.get_by_text("2 of 2")).to_be_visible()
        expect(rollers_buttons).to_have_count(0)

        tap(phone, "pass the phone to Nana")
        for _ in ("at once", "after a reload"):
            expect(rollers_buttons).to_have_count(3)
            expect(button(phone, "play along")).to_have_count(0)
            expect(phone.locator(".verdict")).to_have_count(0)
            reload(phone)


@pytest.mark.parametrize("width", [1280, pytest.param(1920, marks=pytest.mark.full)])
def test_the_stage_shows_what_she_leaves_unsaid_and_fits_the_longest_words(pages, width):
    table = awkward_at("write", LONG_NAMES)
    for number, name in enumerate(table.writers):
        table.send(name, "write", text=f"{LONG_ANSWER} {number}")
    texts, names = [answer.text for answer in table.state.round.answers], authors(table)
    with frozen(table) as host:
        screen = pages.open(host.table_url, width, width * 9 // 16)
        phone = pages.seated(host, names[0], width=320, height=568)

        def look(name, part, words):
            for page, kind in [(screen, "table"), (phone, "phone")]:
                expect(page.locator(part).first).to_contain_text(words)
                inspect(page, f"long-{kind}-{name}")
            assert screen.evaluate(OFF_STAGE) == [], name

        host.run_to("reading", answer=2)
        look("reading", ".answer-caption", texts[1])
        expect(screen.locator("main")).not_to_contain_text(texts[0])
        table.listen()
        table.do(TABLE, "favorite", answer=1)
        guess(table, [*names[1:], names[0]])
        look("guesses", ".verdict", names[1])
        assert screen.locator(".at-photo img").bounding_box()["width"] > width / 5
        tap(phone, "Play along")
        expect(phone.locator(".hunch-names button")).to_have_count(4)
        inspect(phone, "long-phone-hunch")
        table.send(TABLE, "lock")
        host.run_to("suspicion", answer=1)
        expect(screen.locator(".guessed")).to_contain_text(names[1])
        expect(screen.locator(".reveal")).not_to_contain_text(names[0])
        host.run_to("unmasking", answer=1)
        look("unmasking", ".unmasked.wrong", names[0])
        host.run_to("favorite_chip")
        expect(screen.locator(".result.earned")).to_contain_text(names[0])
        table.listen()
        look("result", ".last-result", "0 right, needed 3")
        table.send(TABLE, "roll", number=17)
        host.run_to("die_roll")
        expect(screen.locator(".rolled")).to_have_text("17")


def test_a_bump_knocks_a_chip_off_and_a_nearly_complete_line_shows(pages):
    party = (table := awkward_at("lock")).party
    space, roller, author = table.state.photo_space, table.state.roller, authors(table)[0]
    row = "8" if space[1] in "1234" else "1"
    chips = dict.fromkeys([space, f"A{row}", f"C{row}"], roller)
    table = Hosted(party=replace(party, match=replace(party.match, state=replace(table.state, chips=chips))))
    with frozen(table) as host:
        screen = pages.table(host, reduced_motion="no-preference")
        expect(screen.locator(".answers")).to_be_visible()
        expect(screen.locator(".board")).to_have_count(0)
        table.send(TABLE, "lock")
        host.run_to("bump")
        expect(screen.locator(".in-play .knocked")).to_have_css("animation-name", "knock")
        expect(screen.locator(".bumped")).to_contain_text(table.name(roller))
        host.run_to("favorite_chip")
        expect(screen.locator(".in-play .flying")).to_have_css("animation-name", "fly")
        expect(screen.locator(".flying")).to_have_count(1)
        assert f"{author}'s chip" in screen.locator(".in-play").get_attribute("aria-label")
        assert screen.locator(".wanted").get_attribute("aria-label").startswith(f"B{row}")
        screen.emulate_media(reduced_motion="reduce")
        assert screen.evaluate("document.getAnimations().length") == 0


def test_a_guest_saves_the_last_round_during_the_game_and_any_round_after_it(pages):
    table = awkward_at("roll")
    table.earn("Tom")
    with frozen(table) as host:
        phone = pages.seated(host, "Jo")
        tap(phone, "Save this round")
        shown = phone.locator(".keepsake img")
        expect(shown).to_have_js_property("naturalWidth", 1080)
        inspect(phone, "phone-keepsake")
        table.earn("Maria")
        expect(phone.locator(".answers")).to_contain_text("round 2")
        assert "round 1 by tom" in shown.get_attribute("alt")
        with phone.expect_download() as download:
            phone.get_by_role("link", name="Download").click()
        with Image.open(download.value.path()) as saved:
            assert (saved.format, saved.width) == ("JPEG", 1080)
            assert 1080 < saved.height < 2160
        tap(phone, "Close")

        table.do(TABLE, "end_game")
        expect(phone.locator(".best-answers")).to_contain_text("round 1 by tom")
        tap(phone, "Next answer")
        tap(phone, "Save this round")
        assert "round 2 by maria" in shown.get_attribute("alt")
