"""Foto Feud through the microphone, while others talk."""

from contextlib import closing, nullcontext

import pytest
from playwright.sync_api import expect

from host.games.feud import FEUD, moves
from host.party.state import Party
from host.party.store import Store
from tests.end_to_end.feud_table import save, tap_card
from tests.end_to_end.pages import tap
from tests.end_to_end.running import RunningHost
from tests.end_to_end.voices import Speaker, others_talking
from tests.hosting import deck


def saved_state(folder):
    with closing(Store(folder)) as store:
        return store.party().match.state


def spoken(state, move):
    def name(card):
        face = state.face(card)
        return {"take": "take that card", "bring": "bring it back card"}.get(face) or deck().card(face).name

    match move:
        case moves.Draw():
            return "I'll draw a card."
        case moves.TakeLast():
            return "Take the last one."
        case moves.Discard():
            return "Discard it."
        case moves.Exchange(card) if len(state.mine) == 1:
            return f"Swap it for the {name(card)}."
        case moves.PlayBring(card):
            return f"Bring back the {name(card)}."
    return None


def tapped(page, host, move):
    match move:
        case moves.PlayTake(card, first) | moves.PlayBring(card, first) | moves.Shift(first, card):
            tap_card(page, first)
            tap_card(page, card) if card else tap(page, "Put it here")
        case moves.Exchange(card):
            tap_card(page, card)
        case moves.Keep(at):
            page.locator(".mine .puzzle").nth(at).get_by_role("button", name="Put it here").first.click()
        case moves.Swap(opponent, mine, theirs):
            if len({offer.get("mine") for offer in host.view["game_moves"][host.view["match"]["mover"]]}) > 2:
                page.locator(".mine .whole").nth(mine).click()
            tap(page, f"{host.seat(opponent)['name']}'s puzzle {theirs + 1}")
        case _:
            names = {
                "Draw": "Draw",
                "TakeLast": "Take the last one",
                "Discard": "Discard",
                "NoSwap": "No swap",
            }
            tap(page, names[type(move).__name__])


@pytest.mark.parametrize("laps", [2, pytest.param(99, marks=pytest.mark.full, id="whole game")])
def test_maria_speaks_her_turns_and_tom_taps_his(tmp_path, pulse, pages, laps):
    folder = save(tmp_path / "data", Party(seed=3))
    talk = others_talking(pulse) if laps > 2 else nullcontext()
    with RunningHost(folder, env=pulse.env) as host, talk:
        maria = Speaker(host, pulse)
        phones = {name: pages.phone(host, name) for name in ("Maria", "Tom")}
        host.send(type="hurry")
        maria.say("Pixie, let's play Photo Feud.", lambda: host.view["settings"]["game"] == "feud")
        tap(phones["Tom"], "Start the game")
        host.hurry_to(lambda: host.view["game_moves"])
        while (state := saved_state(folder)).winners is None and state.lap <= laps:
            move, name = FEUD.bot(state, state.player, {}), host.seat(state.player)["name"]

            def made(state=state):
                return saved_state(folder) != state

            if name == "Maria" and (words := spoken(state, move)):
                maria.say(words, made)
                assert saved_state(folder) == FEUD.apply(state, state.player, move)[0], words
            else:
                tapped(phones[name], host, move)
                host.wait(made, move)
            host.wait(lambda: host.view_of(host.table_token)["game_moves"] or host.view["match"]["winners"])
            host.view = host.view_of(host.table_token)
        if laps > 2:
            expect(phones["Tom"].locator(".finale")).to_contain_text(host.seat(state.winners[0])["name"])
    print(*host.captions, f"{maria.repeats} of {maria.moves} spoken moves had to be repeated", sep="\n")
    assert maria.moves >= 3
    assert maria.repeats <= 1 + maria.moves // 10
