"""Options, names and the answer box are shown as they are, on the smallest phones too."""

import re

from playwright.sync_api import expect

from tests.end_to_end.pages import button, change_views, inspect, open_options, reload, tap, write
from tests.end_to_end.running import RunningHost
from tests.end_to_end.staged import hosted
from tests.end_to_end.stills import Still
from tests.hosting import FOUR, TABLE, Hosted, awkward_at, token

BOX_IS_CLEAR = """() => {
    const [header, box, bar] = ["header", "textarea", ".host-bar"]
        .map((part) => document.querySelector(part).getBoundingClientRect());
    return box.top >= Math.max(0, header.bottom) && box.bottom <= Math.min(bar.top, innerHeight);
}"""


def test_a_guest_sees_every_setting_and_can_tap_only_what_is_theirs(pages, tmp_path):
    with hosted(Hosted(*FOUR), tmp_path) as host:
        tom, maria = pages.seated(host, "Tom"), pages.seated(host, "Maria")
        toms, marias = tom.get_by_label("Family filter"), maria.get_by_label("Family filter")
        for page in (tom, maria):
            open_options(page)
        expect(toms.get_by_role("option", name="Off")).to_be_disabled()
        toms.select_option(label="On")
        expect(marias).to_have_value("on")
        expect(toms).to_have_value("on")
        expect(toms.get_by_role("option", name="With kids' questions")).to_be_disabled()
        inspect(tom, "guest-options")
        marias.select_option(label="Off")
        expect(toms).to_have_value("off")
        tom.get_by_label("Music").select_option(label="Off")
        host.wait(lambda: host.view["settings"]["music"] == "off")


def test_the_finale_names_the_people_who_won_whatever_becomes_of_their_seats(pages, tmp_path):
    table = Hosted(*FOUR, "Zed")
    table.do("Zed", "pair", person=table.person("Zed"), partner=table.person("Tom"))
    table.do(TABLE, "start")
    table.pass_over("Maria", "Priya", "Tom", "Zed")
    table.do(TABLE, "roll")
    for name in table.writers:
        table.do(name, "write", text=f"by {name}")
    answers = dict(enumerate(table.state.round.answers, 1))
    table.do(
        TABLE, "favorite", answer=next(n for n, one in answers.items() if one.author == table.seat("Tom"))
    )
    for number, answer in answers.items():
        table.do(TABLE, "guess", answer=number, author=answer.author)
    for move in ("lock", "place", "end_game"):
        table.do(TABLE, move)
    with hosted(table, tmp_path) as host:
        page = pages.seated(host, "Maria")
        winners = page.locator(".finale h2")
        expect(winners).to_have_text(re.compile(r"^(Tom, Zed and Jo|Jo, Tom and Zed) won!$"))
        expect(page.locator(".awards")).to_contain_text("Most favorites: Tom and Zed")
        inspect(page, "three-winners")
        told = page.locator(".finale h2, .awards").all_inner_texts()
        host.send(type="pair", person=table.person("Priya"), partner=table.person("Jo"))
        host.send(type="remove", person=table.person("Tom"))
        host.send(type="remove", person=table.person("Zed"))
        tap(page, "Change game or players")
        expect(page.locator(".people li")).to_have_count(2)
        assert page.locator(".finale > h2, .awards").all_inner_texts() == told


def test_a_writer_whose_partner_replaced_their_answer_is_told_and_can_have_it_back(pages, tmp_path):
    table = Hosted(*FOUR, "Sue")
    table.do("Sue", "pair", person=table.person("Sue"), partner=table.person("Tom"))
    table.do(TABLE, "start")
    table.pass_over("Tom", "Sue")
    table.do(TABLE, "roll")
    with hosted(table, tmp_path) as host:
        tom = pages.seated(host, "Tom")
        write(tom, "A goat!")
        expect(tom.get_by_text("Sent!")).to_be_visible()
        host.send(token("Sue"), type="write", text="soup")
        expect(tom.get_by_text("Sue sent another answer")).to_be_visible()
        expect(tom.get_by_text("Sent!")).to_have_count(0)
        assert "A goat!" not in tom.content()
        inspect(tom, "replaced")
        reload(tom)
        tap(tom, "Go back to mine")
        expect(tom.get_by_role("textbox")).to_have_value("A goat!")
        tap(tom, "Send it")
        expect(tom.get_by_text("Sent!")).to_be_visible()


def test_the_hosts_bar_never_covers_the_answer_box(pages, tmp_path):
    table = awkward_at("write")
    with hosted(table, tmp_path) as host:
        page = pages.seated(host, table.writers[0], width=320, height=568)
        page.get_by_role("textbox").wait_for()
        page.wait_for_function(BOX_IS_CLEAR)
        inspect(page, "small-write")
        change_views(
            page,
            """view.host.caption = "She has a great deal to say about this. ".repeat(5);
            view.match.game.question = "What on earth was said just before this was taken? ".repeat(2);""",
        )
        host.send(token(table.writers[1]), type="write", text="soup")
        expect(page.locator(".caption")).to_contain_text("a great deal")
        page.wait_for_function(BOX_IS_CLEAR)
        inspect(page, "small-write-long-caption")
        for width, height in [(320, 300), (568, 320)]:  # A keyboard is up, or the phone is on its side.
            page.set_viewport_size({"width": width, "height": height})
            page.wait_for_function(BOX_IS_CLEAR)


def test_someone_whose_name_is_a_guess_is_asked_how_it_sounds(pages, tmp_path):
    with RunningHost(tmp_path / "data", "--no-audio") as host:
        phones = [pages.phone(host, name) for name in ("محمد", "שרה", "Tom")]
        spelled, skipped, _ = (page.get_by_role("heading", name="sound?") for page in phones)
        expect(spelled).to_contain_text("محمد")
        inspect(phones[0], "name-sound")
        phones[0].get_by_label("Spell it in English letters").fill("Mo hammed")
        tap(phones[0], "Say it this way")
        host.wait(lambda: host.view["seats"][0]["people"][0]["say"] == "Mo hammed")
        phones[1].get_by_role("button", name="Skip", exact=True).click()
        expect(skipped).to_have_count(0)
        reload(phones[1])
        for page in phones:
            expect(button(page, "Start the game")).to_be_visible()
            expect(page.get_by_role("heading", name="sound?")).to_have_count(0)


def test_a_change_that_was_not_sent_in_time_is_told_of(pages):
    table = awkward_at("write")
    me, *others = table.writers
    still = Still(pages, table, me, 390, 664)
    still.page.get_by_label("Your answer").fill("first try")
    with still.page.expect_response("**/api/move"):
        tap(still.page, "Send it")
    tap(still.show(), "Change it")
    still.page.get_by_label("Your answer").fill("much better")
    for name in others:
        table.do(name, "write", text=f"by {name}")
    expect(still.show().get_by_text("your earlier answer is in")).to_be_visible()
