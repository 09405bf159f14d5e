"""No name or label is cut or broken on any page, with eight names of the greatest length."""

from msgspec.structs import replace
from playwright.sync_api import expect

from host.games.feud import FEUD
from host.party.names import LONGEST_NAME
from host.party.state import Match
from tests.end_to_end.pages import change_views, cut_words, keep_picture
from tests.end_to_end.stills import Still
from tests.games.feud.hosted import feud_party
from tests.hosting import TABLE, Hosted, awkward_at

NAMES = (
    "Bartholomewsonny",
    "Wolfeschlegelman",
    "Maximilianopolis",
    "Grandma Gertrude",
    "Oluwadamilolawon",
    "Anna-Wilhelminah",
    "Venkatanarasimha",
    "Mohammedhammoudi",
)
PHONES = [(320, 568), (390, 664)]
SCREENS = [(320, 568), (1280, 720), (1920, 1080)]
SHARE_OF_PIECE_SEEN = """(cards) => cards.map((card) => {
    const [piece, name] = [".piece", ".badge"].map((one) => card.querySelector(one).getBoundingClientRect());
    const covered = Math.max(0, Math.min(piece.bottom, name.bottom) - Math.max(piece.top, name.top));
    return (piece.height - covered) / (piece.width * 3 / 4);
})"""


def feud_scenes():
    table = Hosted(*NAMES, game="feud")
    table.do(TABLE, "start")
    first, second, *_ = seats = table.state.seats
    puzzles = {seat: ((f"{n}-0", f"{n}-1", f"{n}-2", f"{n + 8}-0"),) for n, seat in enumerate(seats)}
    puzzles[first] = (("0-0", "0-1", "0-2", "take-0"),)
    puzzles[second] = (("1-0", "1-1", "0-3", "9-0"), ("16-0",))
    puzzles[seats[2]] += ((),)
    laid_out = replace(
        table.state, puzzles=puzzles, to_go=seats, row=("17-0", "18-1"), deck=("swap-0", "1-2"), held=None
    )
    party = replace(table.party, match=Match(FEUD.name, 1, replace(laid_out, phase="turn", recaps=())))
    table = Hosted(party=party)
    table.listen()
    yield "feud-turn", table
    table.do(TABLE, "draw")
    yield "feud-swap", table
    table = Hosted(party=party)
    table.listen()
    for name in NAMES:
        table.send(name, "react", face="gasp")
    yield "feud-reactions", table
    table.send(TABLE, "play_take", card="0-3")
    yield "feud-theft", table
    table.listen()
    yield "feud-won", table
    table = Hosted(party=party)
    table.do(TABLE, "end_game")
    yield "feud-tie", table


def scenes():
    assert {len(name) for name in NAMES} == {LONGEST_NAME}
    yield "lobby", Hosted(*NAMES)
    yield from feud_scenes()
    for game in ("awkward", "feud"):
        table = Hosted(*NAMES, game=game)
        table.do(TABLE, "teach")
        yield f"{game}-lesson", table
    for phase in ("roll", "write", "favorite", "guess", "lock", "place"):
        yield f"awkward-{phase}", (table := awkward_at(phase, NAMES))
    table.do(TABLE, "place")
    table.do(TABLE, "end_game")
    yield "awkward-over", table


def look(page, name, sizes):
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        page.faults += [(name, width, cut) for cut in cut_words(page)]
        keep_picture(page, f"long-{name}-{width}")


def look_through_sheets(page, name, *buttons):
    for words in buttons:
        page.get_by_role("button", name=words).last.dispatch_event("click")
        page.get_by_role("dialog").last.wait_for()
        page.locator("dialog details").evaluate_all("(all) => all.forEach((one) => (one.open = true))")
        look(page, f"{name}-{words}", PHONES[:1])
    for close in reversed(page.get_by_role("button", name="Close").all()):
        close.dispatch_event("click")


def test_every_kind_of_page_shows_eight_long_names_whole(pages):
    lobby = Hosted(*NAMES)
    screen, phone = Still(pages, lobby, TABLE, *SCREENS[0]), Still(pages, lobby, NAMES[0], *PHONES[0])
    look_through_sheets(phone.page, "lobby", "Change game or players", NAMES[1])
    for name, table in scenes():
        look(screen.show(table), f"{name}-table", SCREENS)
        view = table.view()
        people = {seat["id"]: seat["people"][0]["name"] for seat in view["seats"] if not seat["bot"]}
        match = view["match"] or {"seats": people, "mover": None}
        other = next((seat for seat in match["seats"] if seat != match["mover"]), None)
        for role, seat in (("mover", match["mover"]), ("other", other)):
            if seat in people:
                look(phone.show(table, people[seat]), f"{name}-{role}", PHONES)
        if name in ("feud-turn", "awkward-place"):
            look_through_sheets(phone.page, name, "Menu")
            look_through_sheets(phone.page, name, "Cards" if name == "feud-turn" else "Board")


def test_an_own_photos_long_name_is_whole_and_hides_none_of_its_piece(pages):
    table = Hosted(party=feud_party(row="8-3 0-2"))
    table.listen()
    for who, sizes in ((TABLE, SCREENS), ("Maria", PHONES)):
        still = Still(pages, table, who, *sizes[0])
        change_views(
            still.page, 'for (const card of Object.values(view.cards)) card.name = "lake house graduation"'
        )
        expect(still.show().locator(".badge").first).to_have_text("lake house graduation")
        look(still.page, f"own-{who}", sizes)
        assert min(still.page.locator("[data-card]").evaluate_all(SHARE_OF_PIECE_SEEN)) > 0.8


def test_words_that_are_broken_clipped_or_ellipsized_are_found(pages):
    page = pages.open("about:blank")
    page.set_content("""<style>p { width: 60px; font: 20px monospace }</style>
        <p>all is well here</p>
        <p style="overflow-wrap: anywhere">Bartholomew hahahahahahahahahaha</p>
        <p style="overflow: hidden; text-overflow: ellipsis">Marianne</p>
        <p style="overflow: hidden; height: 24px">first under</p>
        <p>spilling</p>""")
    assert [cut.split(",")[0] for cut in cut_words(page)] == [
        '"Bartholomew" is broken',
        '"Marianne" is cut at the side',
        '"under" is cut at the top or bottom',
        '"spilling" is cut at the side',
    ]
