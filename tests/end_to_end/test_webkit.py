"""A round of each game in Safari's engine, by real clicks and keys."""

from contextlib import closing

import pytest

from host.party.store import Store
from tests.end_to_end.running import RunningHost
from tests.end_to_end.webkit import WebKit
from tests.games.feud.hosted import feud_party

pytestmark = [pytest.mark.full, pytest.mark.browser]


@pytest.fixture
def host(tmp_path):
    with RunningHost(tmp_path / "data", "--no-audio") as host:
        yield host


@pytest.fixture
def webkit(host, tmp_path):
    with WebKit(host, tmp_path) as webkit:
        yield webkit


@pytest.fixture
def table(host, webkit):
    return webkit.open(host.table_url, 1280, 720)


@pytest.fixture
def phones(host, webkit):
    """By seat. The first is the organizer's."""
    phones = {}
    for name in ["Maria", "Tom", "Priya"]:
        phone = webkit.open(host.join_url, 390, 664)
        assert phone.run("return isSecureContext") is False
        box = phone.find("input")
        assert phone.run(
            "return [arguments[0].getAttribute('autocorrect'), arguments[0].spellcheck]", box
        ) == [
            "off",
            False,
        ]
        phone.type(name)
        phone.tap("Join the party")
        phone.find("header", name)
        phones[host.view_of(host.table_token)["seats"][-1]["id"]] = phone
    return phones


def reach(host, phase):
    host.hurry_to(lambda: host.game["phase"] == phase)


def test_a_round_of_awkward_family_photos(host, table, phones):
    maria = next(iter(phones.values()))
    table.inspect("table-lobby")
    maria.inspect("phone-lobby")
    maria.tap("Start the game")
    reach(host, "roll")
    roller_seat = host.game["roller"]
    roller = phones[roller_seat]
    roller.tap("Roll")
    reach(host, "write")
    table.inspect("table-write")
    authors = dict(zip(["soup", "the goat next door"], host.game["writers"], strict=True))
    for text, seat in authors.items():
        phones[seat].type(text)
        phones[seat].inspect("phone-write")
        phones[seat].tap("Send it")
    reach(host, "favorite")
    roller.tap("soup")
    reach(host, "guess")
    roller.inspect("phone-guess")
    while unguessed := [answer for answer in host.game["answers"] if not answer["guess"]]:
        roller.find(".answer.focus", unguessed[0]["text"])
        roller.tap(host.seat(authors[unguessed[0]["text"]])["name"], ".suspects button")
        host.wait(lambda: host.game["answers"][unguessed[0]["number"] - 1]["guess"])
    table.inspect("table-guess")
    roller.tap("Lock it in")
    reach(host, "place")
    space = next(space for space in ("B4", "B5") if space not in host.game["chips"])
    roller.tap(f"{space}, the")
    roller.inspect("phone-place")
    place, bar = roller.find("button", "Place it"), roller.find(".host-bar")
    gap = "scrollTo(0, 0); const [a, b] = [...arguments].map((one) => one.getBoundingClientRect());"
    assert roller.run(f"{gap} return b.top - a.bottom", place, bar) >= 0
    table.inspect("table-place")
    roller.tap(f"Place it on {space}")
    reach(host, "roll")
    assert host.game["chips"][space] == roller_seat
    assert sorted(host.game["chips"].values()) == sorted([roller_seat, authors["soup"]])

    maria.tap("Menu")
    maria.inspect("phone-menu")
    maria.tap("End the game")
    maria.tap("Yes, end it now", "button:enabled")
    reach(host, "over")
    table.find(".finale", "won!")
    table.inspect("table-over")
    maria.inspect("phone-over")


def test_a_round_of_foto_feud(host, table, phones):
    maria = next(iter(phones.values()))
    maria.tap("Change game or players")
    maria.tap("Foto Feud")
    maria.find("[aria-pressed=true]", "Foto Feud")
    maria.tap("Start the game", "dialog button")
    played = []
    # The deal is random, so each phone taps whichever of these it is offered first.
    buttons = {
        "draw": "Draw",
        "exchange": "Swap it for",
        "discard": "Discard",
        "keep": "Put it here",
        "no_swap": "No swap",
        "take_last": "Take the last one",
    }
    while True:
        ((seat, moves),) = host.hurry_to(lambda: host.view_of(host.table_token)["game_moves"]).items()
        if seat not in played[-1:] and set(played) == set(phones):
            break
        played.append(seat)
        prompt = host.view_of(host.table_token)["prompt"]
        words = next(words for kind, words in buttons.items() if kind in {move["type"] for move in moves})
        phones[seat].find("button", words)
        phones[seat].inspect("feud-phone")
        table.inspect("feud-table")
        phones[seat].tap(words)
        host.hurry_to(lambda prompt=prompt: host.view["prompt"] != prompt)
    for card in [card for puzzles in host.game["puzzles"].values() for card in puzzles[0]]:
        table.find(f".hand [data-card='{card}']")
        maria.find(f".hand [data-card='{card}']")


def test_empty_spaces_stay_inside_their_puzzle(tmp_path):
    with closing(Store(tmp_path / "data")) as store:
        store.save(feud_party(priya="4-0 5-0 6-0 7-0 | 8-0"))
    with RunningHost(tmp_path / "data", "--no-audio") as host, WebKit(host, tmp_path) as webkit:
        table = webkit.open(host.table_url, 1280, 720)
        hole = table.find(".hole")
        table.inspect("feud-table-bonus")
        spill = "const puzzle = arguments[0].parentNode; return puzzle.scrollWidth - puzzle.clientWidth"
        assert table.run(spill, hole) == 0
