"""The toy game's page has only what every page must have, and the shell does the rest."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.end_to_end.pages import inspect, tap
from tests.end_to_end.stills import frozen
from tests.games import coin
from tests.games.test_a_third_game import listed  # noqa: F401
from tests.hosting import Hosted

FOLDER = Path(coin.__file__).parent / "static/games/coin"


def with_its_folder(page):
    page.route(
        "**/static/games/coin/*", lambda route: route.fulfill(path=FOLDER / Path(route.request.url).name)
    )


def test_it_is_chosen_and_played_to_its_winner(pages):
    table = Hosted("Ann", "Bob")

    def take(page, name):
        with page.expect_response("**/api/move"):
            tap(page, name)
        table.listen()

    with frozen(table) as host:
        phones = {name: pages.seated(host, name, prepare=with_its_folder) for name in ("Ann", "Bob")}
        ann, screen = phones["Ann"], pages.table(host, prepare=with_its_folder)
        tap(ann, "Change game")
        expect(ann.get_by_role("button", name="Add your own").first).to_be_attached()
        take(ann, "Heads or Tails Call the coin.")
        ann.get_by_text("Options").click()
        expect(ann.get_by_label("First to").get_by_role("option")).to_have_text(["Two", "Five"])
        expect(ann.get_by_text("Add your own")).to_have_count(0)
        expect(ann.get_by_label("Photos")).to_have_count(0)
        tap(ann, "Close")
        take(ann, "Start the game")
        # Foto Feud's style for a card would change this one's shape.
        # Foto Feud has a class of the same name as this button's.
        expect(ann.get_by_role("button", name="Heads")).to_have_css("aspect-ratio", "auto")
        expect(ann.get_by_role("button", name="Heads")).to_have_css("border-radius", "50%")
        expect(screen.get_by_role("heading", name="Ann calls it")).to_be_visible()
        inspect(ann, "coin-phone")
        inspect(screen, "coin-table")
        while table.party.playing:
            phone = phones[table.mover]
            expect(phone.get_by_text(f"{table.state.tosses} toss")).to_be_visible()
            take(phone, "Heads")
        winner = table.name(table.state.winners[0])
        expect(screen.get_by_role("heading", name=f"{winner} won!")).to_be_visible()
        inspect(screen, "coin-finale")
        finale = screen.locator(".finale").bounding_box()
        assert finale["x"] + finale["width"] / 2 == pytest.approx(screen.viewport_size["width"] / 2, abs=2)
        tap(ann, "Scores")
        expect(ann.locator(".scores li", has_text=winner).locator("b")).to_have_text("2")
