"""A child is told what to tap, and the next button is in sight whatever the size of the text."""

from playwright.sync_api import expect

from tests.end_to_end.pages import inspect
from tests.end_to_end.running import RunningHost
from tests.end_to_end.stills import Still
from tests.end_to_end.test_awkward_without_words import build, press, showing
from tests.end_to_end.test_feud_by_pictures import Listener
from tests.hosting import FOUR, TABLE, Hosted, awkward_at
from tests.pictures import jpeg

IS_UNCOVERED = """(button) => {
    const { left, width, bottom } = button.getBoundingClientRect();
    return button.contains(document.elementFromPoint(left + width / 2, bottom - 2));
}"""


def child_at(pages, table, name):
    table.do(name, "prefer", pictures=True, whisper=True)
    return Listener(pages, table, name)


def test_a_roller_is_told_each_picture_to_tap(pages):
    table = awkward_at("roll")
    phone = child_at(pages, table, table.mover)
    page = phone.page
    phone.hears("Tap the die")
    press(phone, showing(page, "🎲"))
    for name in table.writers:
        table.do(name, "write", text=f"by {name}")
    phone.show()
    phone.hears("the answer that you like best")
    press(phone, page.locator(".answer button.body"))
    for number, answer in enumerate(table.state.round.answers[:2], 1):
        phone.hears(f"Who wrote number {number}?")
        table.do(TABLE, "guess", answer=number, author=answer.author)
        phone.show()
    phone.hears("Tap the lock")
    press(phone, showing(page, "🔒"))
    phone.hears("Tap a photo for your chip")
    page.set_viewport_size({"width": 375, "height": 600})
    page.locator("button.space").first.press("Enter")
    phone.hears("Now tap the green check")
    page.wait_for_function(IS_UNCOVERED, arg=showing(page, "✅").element_handle())
    inspect(page, "guided-place")


def test_a_writer_is_guided_and_no_answer_is_whispered_unasked(pages):
    table = awkward_at("write")
    child, *others = table.writers
    phone = child_at(pages, table, child)
    question = table.view(child)["match"]["game"]["question"]
    phone.hears(f"{question} Tap the pictures")
    text = build(phone.page)
    phone.hears("green check to send it")
    press(phone, showing(phone.page, "✅"))
    for name in others:
        table.do(name, "write", text=f"soup by {name}")
    phone.show()
    showing(phone.page, "🕵").press("Enter")
    phone.hears("who you think wrote it")
    assert not [said for said in phone.whispers if text in said or "soup by" in said]


def test_a_late_whisper_is_dropped_when_the_next_answer_is_up(pages):
    table = awkward_at("favorite")
    child = table.writers[0]
    table.do(child, "prefer", pictures=True)
    page = Still(pages, table, child, 390, 664).page
    page.evaluate("""() => {
        const real = fetch;
        window.fetch = (url, options) =>
            url.startsWith("/api/whisper")
                ? new Promise(() => (window.asked = options.signal))
                : real(url, options);
    }""")
    showing(page, "🕵").press("Enter")
    page.get_by_role("button", name="Hear this answer").press("Enter")
    assert page.evaluate("asked.aborted") is False
    showing(page, "🤷").press("Enter")
    page.wait_for_function("() => asked.aborted", timeout=10_000)


def test_faces_are_met_in_the_lobby_and_letters_differ_by_more_than_an_accent(pages):
    table = Hosted("Timmy", "Tío Beto")
    table.do("Timmy", "prefer", pictures=True)
    still = Still(pages, table, "Timmy", 390, 664)
    expect(still.page.locator(".people .chip")).to_have_text(["🦊", "🐼"])
    inspect(still.page, "guided-lobby")
    expect(still.show(who="Tío Beto").locator(".people .chip")).to_have_text(["Tm", "To"])


def test_the_lock_is_in_sight_with_large_text(pages):
    table = awkward_at("lock", ("Grandma Rose", *FOUR))
    table.do(table.mover, "prefer", large_text=True)
    page = Still(pages, table, table.mover, 320, 568).page
    page.evaluate("scrollTo(0, 0)")
    assert page.locator(".lock").evaluate(IS_UNCOVERED)
    inspect(page, "guided-lock")


def test_a_long_answer_can_be_read_over_with_large_text(pages):
    table = awkward_at("write")
    table.do(table.writers[0], "prefer", large_text=True)
    page = Still(pages, table, table.writers[0], 320, 568).page
    inspect(page, "guided-empty")
    box = page.get_by_role("textbox")
    box.fill("A very large slice of my famous rhubarb pie, with cream.")
    assert box.evaluate("(box) => box.scrollHeight - box.clientHeight") <= 2
    inspect(page, "guided-answer")


def test_an_upload_is_acknowledged_in_spanish(pages, tmp_path):
    with RunningHost(tmp_path / "data", "--no-audio") as host:
        page = pages.phone(host, "Lucía")
        for button in ("Menu", "Español", "Agregar tus fotos"):
            page.get_by_role("button", name=button).last.press("Enter")
        photo = {"name": "IMG_0001.jpg", "mimeType": "image/jpeg", "buffer": jpeg(1)}
        page.get_by_label("De la galería").set_input_files(photo)
        expect(page.get_by_text("IMG_0001.jpg ya está en el mazo.")).to_be_visible()
