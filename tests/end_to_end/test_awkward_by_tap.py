"""Awkward Family Photos through the real pages, with no audio."""

import signal

import pytest
from playwright.sync_api import expect

from tests.end_to_end.pages import button, inspect, reload, tap, write
from tests.end_to_end.running import RunningHost

SCRIPT = "<script>alert(1)</script><img src=x onerror=alert(2)>"
LONGEST = (
    "we all agreed never to mention what happened to grandmother's wonderful wedding marmalade ever again"
)


@pytest.fixture
def host(tmp_path):
    with RunningHost(tmp_path / "data", "--no-audio") as host:
        yield host


def reach(host, phase):
    host.hurry_to(lambda: host.game["phase"] == phase)


def phone_of(host, phones, seat):
    """A seat's own phone; anyone's for a seat that has none."""
    own = (phones[person["name"]] for person in host.seat(seat)["people"] if person["phone"])
    return next(own, next(iter(phones.values())))


def guess_rightly(host, roller, authors):
    while open_ones := [answer for answer in host.game["answers"] if not answer["guess"]]:
        author = host.seat(authors[open_ones[0]["text"]])["name"]
        expect(roller.locator(".answer.focus")).to_contain_text(open_ones[0]["text"])
        roller.locator(".suspects").get_by_role("button", name=author, exact=True).click()
        host.wait(lambda: host.game["answers"][open_ones[0]["number"] - 1]["guess"])


def test_seven_people_play_a_round_and_one_has_no_phone(host, pages):
    table = pages.table(host)
    inspect(table, "table-empty-lobby")
    inspect(pages.phone(host), "phone-door")
    names = ["Maria", "Tom", "Grandpa Wolfgang", "Priya", "<b>Jo</b>", "DeShawn"]
    phones = {
        name: pages.phone(host, name, **({"width": 320, "height": 568} if name == "Tom" else {}))
        for name in names
    }
    maria = phones["Maria"]
    tap(maria, "Change game or players")
    tap(maria, "Add someone with no phone")
    maria.get_by_label("Their name").fill("Nana")
    maria.get_by_role("button", name="Add", exact=True).click()
    expect(table.get_by_text("we'll seat DeShawn & Nana")).to_be_visible()
    tap(maria, "Close")
    # Nana would rather play alone, so two others pair up.
    tap(phones["Priya"], "Priya")
    inspect(phones["Priya"], "phone-person")
    phones["Priya"].get_by_role("dialog").get_by_role("button", name="DeShawn").click()
    expect(table.get_by_text("we'll seat")).to_have_count(0)
    inspect(table, "table-lobby")
    inspect(maria, "phone-lobby")

    tap(maria, "Start the game")
    host.wait(lambda: host.game["phase"] == "opening")
    inspect(table, "table-opening")
    reach(host, "roll")
    assert len(host.view["match"]["seats"]) == 6
    roller_seat = host.game["roller"]
    roller = phone_of(host, phones, roller_seat)
    expect(button(roller, "Roll")).to_be_visible()
    inspect(roller, "phone-roll")
    inspect(table, "table-roll")
    tap(roller, "Roll")
    reach(host, "write")

    authors = dict(zip([SCRIPT, LONGEST, "a goat 🐐", "soup", "idk lol"], host.game["writers"], strict=True))
    for number, (text, seat) in enumerate(authors.items()):
        if host.seat(seat)["name"] == "Nana":
            expect(button(roller, "Pass it to Nana")).to_have_count(0)
            phone = next(phone for phone in phones.values() if phone is not roller)
            tap(phone, "Pass it to Nana")
            tap(phone, "I'm Nana")
            expect(phone.get_by_role("textbox")).to_have_attribute("spellcheck", "false")
            inspect(phone, "phone-borrowed")
            tap(phone, "Never mind")
            expect(button(phone, "Hold to peek")).to_have_count(0)
            tap(phone, "Pass it to Nana")
            tap(phone, "I'm Nana")
        else:
            phone = phone_of(host, phones, seat)
            expect(phone.get_by_role("textbox")).to_be_visible()
            inspect(phone, f"phone-write-{number}")
        write(phone, text)
        if number == 2:
            inspect(phone, "phone-sent")
            inspect(table, "table-write")
            assert not any(text in page.content() for page in [table, *phones.values()])
    reach(host, "favorite")
    expect(table.get_by_text(SCRIPT, exact=True)).to_be_visible()
    inspect(roller, "phone-favorite")
    tap(roller, "soup")
    reach(host, "guess")
    inspect(roller, "phone-guess")
    inspect(table, "table-guess")
    guess_rightly(host, roller, authors)
    expect(button(roller, "Lock it in")).to_be_visible()
    inspect(roller, "phone-lock")
    inspect(table, "table-lock")
    tap(roller, "Lock it in")
    host.wait(lambda: sum(bool(answer["author"]) for answer in host.game["answers"]) >= 2)
    inspect(table, "table-reveal")
    inspect(phones["Tom"], "phone-reveal")
    reach(host, "place")
    assert list(host.game["chips"].values()) == [authors["soup"]]
    space = next(space for space in ("B4", "B5") if space not in host.game["chips"])
    tap(roller, f"{space}, the")
    inspect(roller, "phone-place")
    inspect(table, "table-place")
    tap(roller, f"Place it on {space}")
    reach(host, "roll")
    assert host.game["chips"][space] == roller_seat
    assert host.game["round"] == 2

    tap(maria, "Menu")
    inspect(maria, "phone-menu")
    tap(maria, "How to play")
    maria.get_by_text("What is a bump?").click()
    inspect(maria, "phone-help")
    tap(maria, "Close")
    tap(maria, "Menu")
    tap(maria, "End the game")
    tap(maria, "Yes, end it now")
    reach(host, "over")
    assert set(host.view["match"]["winners"]) == {roller_seat, authors["soup"]}
    expect(button(maria, "Play again")).to_be_visible()
    inspect(maria, "phone-over")
    inspect(table, "table-over")


def test_a_half_typed_answer_and_the_seat_outlive_updates_reloads_and_a_crash(host, pages):
    phones = {name: pages.phone(host, name) for name in ["Maria", "Tom", "Priya", "Jo"]}
    tap(phones["Maria"], "Start the game")
    reach(host, "roll")
    host.send(type="roll")
    reach(host, "write")
    slow, quick, _ = (phone_of(host, phones, seat) for seat in host.game["writers"])
    box = slow.get_by_role("textbox")
    box.press_sequentially("half a tho")
    write(quick, "Peekaboo!")
    expect(slow.locator(".writers .done")).to_have_count(1)
    expect(box).to_be_focused()
    expect(box).to_have_value("half a tho")
    reload(slow)
    expect(box).to_have_value("half a tho")

    links = host.join_url, host.table_url
    host.stop(signal.SIGKILL)
    expect(slow.get_by_text("Can't reach the host")).to_be_visible()
    host.start()
    assert (host.join_url, host.table_url) == links
    expect(slow.get_by_text("Can't reach the host")).to_have_count(0)
    expect(quick.get_by_text("peekaboo")).to_have_count(0)
    button(quick, "Hold to peek").dispatch_event("pointerdown")
    expect(quick.get_by_text("peekaboo")).to_be_visible()
    box.fill("x" * 101)
    tap(slow, "Send it")
    expect(slow.get_by_role("alert")).to_contain_text("Keep it to 100 characters")
    expect(box).to_have_value("x" * 101)
    write(slow, "a whole thought")
    host.wait(lambda: len(host.game["still_writing"]) == 1)


def test_a_guest_types_the_code_and_gets_their_seat_back_with_approval(host, pages):
    maria = pages.phone(host, "Maria")
    lost = pages.phone(host, "Tom")
    phone = pages.open(host.on_another_name(host.base))
    phone.get_by_label("Your name").fill("tom")
    phone.get_by_label("Party code").fill("ZZZZ")
    tap(phone, "Join the party")
    expect(phone.get_by_text("That isn't the party code")).to_be_visible()
    phone.get_by_label("Party code").fill(host.code.lower())
    tap(phone, "Join the party")
    expect(phone.get_by_text("Is this you")).to_be_visible()
    inspect(phone, "phone-is-this-you")
    tap(phone, "Yes, that's me")
    tap(maria, "Let them in")
    expect(phone.locator("header")).to_contain_text("Tom")
    expect(button(lost, "Join the party")).to_be_visible()


def test_one_phone_carries_a_whole_table(host, pages):
    phone = pages.phone(host, "Maria")
    for name in ["Nana", "Theo"]:
        host.send(type="add_person", name=name)
    tap(phone, "Start the game")
    reach(host, "roll")
    phone.locator(".photo > button").click()
    inspect(phone, "phone-zoom")
    tap(phone, "Close")
    tap(phone, "Board")
    inspect(phone, "phone-board")
    tap(phone, "Close")
    tap(phone, "Roll")
    reach(host, "write")
    owner_first = sorted(host.game["writers"], key=lambda seat: host.seat(seat)["name"] != "Maria")
    authors = dict(zip(["first secret", "second secret"], owner_first, strict=True))
    for text, seat in authors.items():
        if (name := host.seat(seat)["name"]) != "Maria":
            tap(phone, f"Pass it to {name}")
            tap(phone, f"I'm {name}")
        write(phone, text)
        if text == "first secret":
            if name != "Maria":
                tap(phone, "Done")
            expect(button(phone, "Hold to peek")).to_have_count(0)
    reach(host, "favorite")
    tap(phone, "first secret")
    reach(host, "guess")
    guess_rightly(host, phone, authors)
    tap(phone, "Lock it in")
    reach(host, "place")
    tap(phone, "You choose")
    reach(host, "roll")
    assert len(host.game["chips"]) == 2
