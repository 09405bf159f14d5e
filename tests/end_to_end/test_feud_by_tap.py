"""Foto Feud through the real pages, with no audio."""

from msgspec.structs import replace
from playwright.sync_api import expect

from host.games.feud import FEUD
from host.party.state import Match, Party, Person, Seat
from tests.end_to_end.feud_table import save, tap_card, turn_of
from tests.end_to_end.pages import button, inspect, tap
from tests.end_to_end.running import RunningHost
from tests.games.feud.hosted import feud_party
from tests.games.table import start
from tests.hosting import deck, phone


def test_each_action_card_is_played_through_the_page(tmp_path, pages):
    party = feud_party(
        maria="0-0 0-1 2-0 take-0",
        tom="1-0 1-1 0-2 bring-0",
        deck="bonus-0 5-1 swap-0 1-3",
        row="1-2 0-3 8-3",
    )
    with RunningHost(save(tmp_path / "data", party), "--no-audio") as host:
        maria = pages.seated(host, "Maria", reduced_motion="no-preference")
        tom, priya = pages.seated(host, "Tom", width=320, height=568), pages.seated(host, "Priya")
        table = pages.table(host)
        expect(button(maria, "Draw")).to_be_visible()
        expect(tom.locator(".lit")).to_have_count(0)
        inspect(table, "feud-table-turn")
        tap_card(maria, "take-0")
        lit = maria.locator("button[data-card]").evaluate_all(
            "cards => cards.map((card) => card.dataset.card)"
        )
        assert set(lit) == {"take-0", "1-0", "1-1", "0-2", "bring-0", "4-0", "5-0", "6-0", "7-0"}
        maria.evaluate("""() => {
            const animate = Element.prototype.animate;
            window.moved = [];
            Element.prototype.animate = function (...all) {
                moved.push(this.dataset.card);
                return animate.apply(this, all);
            };
        }""")
        tap_card(maria, "0-2")
        turn_of(host, "Tom")
        expect(maria.locator(".mine .joined")).to_have_count(3)
        assert "0-2" in maria.evaluate("moved")
        maria.emulate_media(reduced_motion="reduce")

        expect(button(tom, "Draw")).to_be_visible()
        inspect(tom, "feud-phone-turn")
        tap_card(tom, "bring-0")
        inspect(tom, "feud-phone-bring")
        tap_card(tom, "1-2")
        turn_of(host, "Priya")
        tap(priya, "Draw")  # the Bonus
        turn_of(host, "Maria")
        tap(maria, "Draw")
        expect(button(maria, "Discard")).to_be_visible()
        inspect(maria, "feud-phone-hold")
        inspect(table, "feud-table-hold")
        tap(maria, "Discard")
        turn_of(host, "Tom")
        host.send(type="skip", seat="Tom")
        turn_of(host, "Priya")
        tap_card(priya, "7-0")
        inspect(priya, "feud-phone-move")
        tap(priya, "Put it here")
        turn_of(host, "Maria")
        assert host.game["puzzles"]["Priya"] == [["4-0", "5-0", "6-0"], ["7-0"]]
        tap(maria, "Draw")  # the Swap
        expect(button(maria, "No swap")).to_be_visible()
        inspect(maria, "feud-phone-swap")
        tap(maria, "Tom's puzzle 1")
        turn_of(host, "Tom")
        assert sorted(host.game["puzzles"]["Maria"][0]) == ["1-0", "1-1", "1-2"]
        for seat in ("Tom", "Priya"):
            turn_of(host, seat)
            host.send(type="skip", seat=seat)
        turn_of(host, "Maria")
        tap(maria, "Draw")
        host.hurry_to(lambda: host.view["match"]["winners"])
        expect(tom.locator(".finale")).to_contain_text("Maria won")
        inspect(table, "feud-table-over")
        inspect(maria, "feud-phone-over")
        tap(maria, "Cards")
        inspect(maria, "feud-phone-cards")


def test_the_table_screen_holds_eight_seats_and_a_long_row(tmp_path, pages):
    state, _ = start(FEUD, 8, seed=3)
    pieces = [f"{picture}-{quarter}" for quarter in range(4) for picture in range(19)]
    puzzles = {
        seat: (tuple(pieces[n * 3 :][:3]),) + ((pieces[24 + n],),) * (n % 2)
        for n, seat in enumerate(state.seats)
    }
    pictures = tuple(card.id for card in deck().cards("blue")[:19])
    state = replace(
        state, puzzles=puzzles, row=tuple(pieces[32:]), pictures=pictures, phase="turn", held=None
    )
    seats = [Seat(s, n, (Person(s, f"{s} Featherstone"[:16], phone(s)),)) for n, s in enumerate(state.seats)]
    party = Party(seed=1, seats=tuple(seats), match=Match("feud", 1, state))
    with RunningHost(save(tmp_path / "data", party), "--no-audio") as host:
        table = pages.table(host)
        expect(table.locator("[data-card]")).to_have_count(72)
        table.wait_for_function(
            "() => performance.getEntries().filter((e) => e.name.includes('/puzzle')).length >= 19"
        )
        inspect(table, "feud-table-eight")
        boxes = [card.bounding_box() for card in table.locator("[data-card]").all()]
        top_of_bar = table.locator(".host-bar").bounding_box()["y"]
        assert all(
            box["width"] >= 48 and box["y"] > 0 and box["y"] + box["height"] <= top_of_bar for box in boxes
        )


def test_the_longest_names_are_not_split_within_a_word(tmp_path, pages):
    party = feud_party(maria="0-0 0-1 2-0 3-3", tom="1-0 1-1 0-2 4-1", row="1-2 0-3 8-3")
    cards = [*deck().cards("blue"), *deck().cards("red")]
    cards.sort(key=lambda card: (-max(map(len, card.name.split())), card.id))
    longest = (max(cards, key=lambda card: len(card.name)), *cards[:8])
    state = replace(party.match.state, pictures=tuple(card.id for card in longest))
    party = replace(party, match=replace(party.match, state=state))
    split = """(all) => all.flatMap((one) => [...one.textContent.matchAll(/\\S+/g)].filter((word) => {
        const range = new Range();
        range.setStart(one.firstChild, word.index);
        range.setEnd(one.firstChild, word.index + word[0].length);
        return range.getClientRects().length > 1;
    }).map(String))"""
    with RunningHost(save(tmp_path / "data", party), "--no-audio") as host:
        for page, name in ((pages.seated(host, "Maria"), "phone"), (pages.table(host), "table")):
            expect(page.locator(".badge").first).to_be_visible()
            inspect(page, f"feud-long-names-{name}")
            assert page.locator(".badge span").evaluate_all(split) == []
