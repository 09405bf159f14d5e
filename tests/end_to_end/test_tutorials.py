"""The tutorials, by voice and through the real pages."""

import pytest
from playwright.sync_api import expect

from tests.end_to_end.pages import button, inspect, tap, write
from tests.end_to_end.running import RunningHost
from tests.end_to_end.voices import Speaker
from tests.hosting import deck


def at_step(host, number, ready=lambda: True):
    host.wait(
        lambda: host.game.get("chapter") == number and host.view["game_moves"] and ready(), f"step {number}"
    )


@pytest.mark.full
def test_the_awkward_tutorial_with_spoken_and_tapped_replies(tmp_path, pulse, pages):
    with RunningHost(tmp_path / "data", env=pulse.env) as host:
        voice, phone, table = Speaker(host, pulse), pages.phone(host, "Maria"), pages.table(host)
        writer = pages.phone(host, "Tom")
        host.send(type="hurry")
        voice.say("Teach us how to play.", lambda: host.view["match"])
        at_step(host, 1)
        voice.say("Roll the die.", lambda: host.game["chapter"] == 2)
        expect(writer.get_by_role("textbox")).to_be_visible(timeout=90_000)
        inspect(table, "lesson-table-write")
        write(writer, "a very large sandwich")
        at_step(host, 3, lambda: host.game["phase"] == "favorite")
        assert "“a very large sandwich.”" in host.captions
        voice.say("My favorite is number two.", lambda: host.game["favorite"])
        at_step(host, 4)
        voice.say("I think it was Tom.", lambda: host.game["answers"][0]["guess"])
        tap(phone, "Lock it in")
        at_step(host, 5)
        inspect(phone, "lesson-phone-place")
        voice.say("You choose.", lambda: host.game.get("phase") != "place")
        host.wait(lambda: host.view["match"] is None)
        expect(button(phone, "Start the game")).to_be_visible()


@pytest.mark.full
def test_the_feud_tutorial_with_spoken_and_tapped_replies(tmp_path, pulse, pages):
    with RunningHost(tmp_path / "data", env=pulse.env) as host:
        voice, phone, table = Speaker(host, pulse), pages.phone(host, "Maria"), pages.table(host)
        tap(phone, "Change game or players")
        tap(phone, "Foto Feud")
        tap(phone, "Teach us")
        tap(phone, "Next")
        at_step(host, 2)
        inspect(table, "lesson-table-draw")
        voice.say("Draw a card.", lambda: host.game["held"])
        phone.locator('button[data-card="1-0"]').click()
        at_step(host, 3)
        voice.say("Go back.", lambda: host.game["chapter"] == 2)
        voice.say("Next step.", lambda: host.game["chapter"] == 3)
        tap(phone, "Take the last one")
        phone.locator('button[data-card="2-0"]').click()
        at_step(host, 5)
        inspect(phone, "lesson-phone-steal")
        piece = deck().card(host.game["pictures"][0]).name
        voice.say(f"Steal the {piece}.", lambda: host.game.get("chapter") != 5 or host.game["pile"])
        host.wait(lambda: host.view["match"] is None)
        assert any("all there is to it" in caption for caption in host.captions)
