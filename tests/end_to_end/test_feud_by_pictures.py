"""Someone who cannot read plays Foto Feud by pictures, and their phone whispers what to do."""

from playwright.sync_api import expect

from tests.end_to_end.pages import inspect
from tests.end_to_end.stills import Still
from tests.games.feud.hosted import feud_party
from tests.hosting import TABLE, Hosted


class Listener(Still):
    """The words that the page asks to have whispered are noted, and no sound is made."""

    def __init__(self, pages, table, who):
        self.whispers = []
        super().__init__(pages, table, who, 390, 664)

    def _answer(self, route):
        if not route.request.url.endswith("/api/whisper"):
            return super()._answer(route)
        self.whispers.append(route.request.post_data_json["text"])
        return route.fulfill(content_type="audio/wav", body=b"")

    def hears(self, words):
        for _ in range(100):
            if self.whispers and words in self.whispers[-1]:
                return
            self.page.wait_for_timeout(50)
        raise AssertionError(f"{words!r} is not the last of {self.whispers}")

    def picture(self, symbol):
        return self.page.locator("button", has=self.page.get_by_text(symbol).locator("visible=true")).first

    def moves(self, control):
        with self.page.expect_response("**/api/move"):
            control.dispatch_event("click")
        self.table.listen()
        self.show()


def game(**layout):
    table = Hosted(party=feud_party(**layout))
    table.listen()
    return table


def back_to_maria(phone):
    phone.table.pass_over("Tom", "Priya")
    phone.show()


def test_each_kind_of_turn_is_played_by_its_picture_as_the_whisper_says(pages):
    table = game(maria="0-0 0-1 2-0 take-0", tom="1-0 1-1 0-2 3-0", deck="5-1 swap-0", row="2-3")
    table.do("Maria", "prefer", pictures=True, whisper=True)
    phone = Listener(pages, table, "Maria")
    page = phone.page
    phone.hears("tap the red deck. You can take the last discard, a piece of the picnic. It matches 1")
    inspect(page, "pictures-turn")
    page.locator('[data-card="1-0"]').dispatch_event("click")
    phone.hears("A piece of the wedding.")

    phone.picture("🧲").dispatch_event("click")
    phone.hears("Tap the card that you want to steal. To go back, tap the arrow.")
    expect(phone.picture("↩️")).to_be_visible()
    inspect(page, "pictures-steal")
    phone.moves(page.locator('button[data-card="0-2"]'))
    assert "0-2" in table.state.puzzles["Maria"][0]

    back_to_maria(phone)
    phone.moves(page.locator("button.deck"))
    phone.hears("Or tap the trash can.")
    inspect(page, "pictures-hold")
    phone.moves(phone.picture("🗑️"))
    assert table.state.row[-1] == "5-1"

    back_to_maria(phone)
    phone.moves(page.locator("button.deck"))
    phone.hears("tap the stop sign")
    expect(phone.picture("🛑")).to_be_visible()
    inspect(page, "pictures-swap")
    phone.moves(phone.picture("🔄"))
    assert "1-0" in table.state.puzzles["Maria"][0]
    phone.picture("👂").dispatch_event("click")
    phone.hears("It's Tom's turn.")


def test_a_phone_takes_on_a_borrowers_switches_for_their_turn_only(pages):
    table = Hosted("Maria", "Tom", game="feud")
    table.do("Maria", "add_person", name="Gran")
    table.do("Maria", "prefer", seat_of="Gran", large_text=True, pictures=True, whisper=True)
    table.do(TABLE, "start")
    table.pass_over("Maria", "Tom")
    phone = Listener(pages, table, "Tom")
    suited = phone.page.locator("html.large .by-pictures")
    expect(suited).to_have_count(0)
    assert phone.whispers == []
    phone.page.get_by_role("button", name="Pass it to Gran").click()
    expect(suited).to_have_count(1)
    phone.hears("ap ")
    inspect(phone.page, "pictures-lent")
    table.pass_over("Gran")
    expect(phone.show().locator("html.large, .by-pictures")).to_have_count(0)


def test_a_hand_and_its_photos_are_described_on_one_phone_and_not_to_the_table(pages):
    table = game(maria="0-0 0-2 2-0 take-0")
    table.do("Maria", "prefer", descriptions=True, whisper=True)
    said, phone = list(table.said), Listener(pages, table, "Maria")
    phone.hears("Your turn!")
    phone.page.get_by_text("Describe my cards").click()
    phone.hears("You have two pieces of the beach, one piece of the picnic and the card I'll Take That.")
    beach = table.view("Maria")["cards"][table.state.pictures[0]]["description"]
    expect(phone.page.get_by_text(beach)).to_be_visible()
    inspect(phone.page, "described-hand")
    assert table.said == said
    expect(phone.show(who="Tom").get_by_text("Describe my cards")).to_have_count(0)
