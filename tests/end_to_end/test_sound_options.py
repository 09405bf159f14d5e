"""The speaker, the microphone and the progress of downloads, on the pages."""

import subprocess
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.audio import synthesize
from tests.end_to_end.pages import change_views, inspect, open_options, tap
from tests.end_to_end.running import RunningHost, until

LEVEL = "Number(document.querySelector('[role=meter]').getAttribute('aria-valuenow'))"


def plug_in(pulse, name):
    """A speaker with a microphone, away in a silent room of its own."""
    load = ["pactl", "load-module", "module-null-sink", f"sink_name={name}"]
    subprocess.run(load, env=pulse.env, check=True, capture_output=True)
    with Path(pulse.env["ALSA_CONFIG_PATH"]).open("a") as config:
        config.write(
            f"pcm.{name} {{ type asym playback.pcm {{ type pulse device {name} }}"
            f" capture.pcm {{ type pulse device {name}.monitor }} }}\n"
        )


def sinks_in_use(pulse):
    def rows(what):
        listing = subprocess.check_output(["pactl", "list", "short", what], env=pulse.env, text=True)
        return [row.split() for row in listing.splitlines()]

    used = {row[1] for row in rows("sink-inputs")}
    return [row[1] for row in rows("sinks") if row[0] in used]


def device(page, kind, name):
    return page.get_by_role("group", name=kind).get_by_role("button", name=name)


def pick(page, kind, name):
    device(page, kind, name).click()
    expect(device(page, kind, name)).to_have_attribute("aria-pressed", "true")


def requests_for_sound(page):
    asked = []
    page.on("request", lambda request: "/api/sound" in request.url and asked.append(request))
    return asked


@pytest.mark.full
def test_the_organizer_picks_devices_and_one_is_plugged_in_later(tmp_path, pages, pulse):
    plug_in(pulse, "Kitchen")
    with RunningHost(tmp_path / "data", env=pulse.env) as host:
        host.wait(lambda: host.view["host"]["speaker"] and host.view["host"]["microphone"])
        maria, tom, table = pages.phone(host, "Maria"), pages.phone(host, "Tom"), pages.table(host)
        by_maria, by_tom = requests_for_sound(maria), requests_for_sound(tom)
        open_options(tom)
        assert not by_maria
        open_options(maria)
        expect(device(maria, "Speaker", "Automatic")).to_have_attribute("aria-pressed", "true")

        pick(maria, "Speaker", "Kitchen")
        until(lambda: sinks_in_use(pulse) == ["Kitchen"], "the voice to move")
        maria.wait_for_function(f"() => {LEVEL} < 5")
        talking = threading.Thread(target=pulse.play, args=[synthesize("What lovely weather we had. " * 3)])
        talking.start()
        maria.wait_for_function(f"() => {LEVEL} > 50")
        maria.get_by_role("meter").scroll_into_view_if_needed()
        inspect(maria, "phone-sound")
        talking.join()

        plug_in(pulse, "Conference_Speakerphone_With_A_Long_Name")
        open_options(table)
        tap(table, "Look for new devices")
        pick(table, "Microphone", "Conference")
        expect(device(maria, "Microphone", "Conference")).to_have_attribute("aria-pressed", "true")
        inspect(table, "table-sound")
        inspect(maria, "phone-sound-long")
        pick(table, "Speaker", "Automatic")
        until(lambda: sinks_in_use(pulse) == ["room"], "the voice to come back")

        maria.get_by_text("Options").click()
        expect(maria.locator(".sound-options")).to_have_count(0)
        by_maria.clear()
        maria.wait_for_timeout(1000)
        assert not by_maria
        assert not by_tom


def test_without_audio_there_is_nothing_to_pick(tmp_path, pages):
    with RunningHost(tmp_path / "data", "--no-audio") as host:
        maria = pages.phone(host, "Maria")
        with maria.expect_response("**/api/sound") as answer:
            open_options(maria)
        assert answer.value.status == 404
        expect(maria.get_by_label("Talk", exact=True)).to_be_visible()
        expect(maria.locator(".sound-options")).to_be_hidden()
        expect(maria.get_by_role("alert")).to_have_count(0)


def test_a_download_shows_on_the_table_screen_throughout_and_on_phones_in_the_lobby(tmp_path, pages):
    with RunningHost(tmp_path / "data", "--no-audio") as host:
        table, phone = pages.table(host), pages.phone(host, "Maria")
        expect(table.locator(".people")).to_contain_text("Maria")
        expect(table.get_by_role("progressbar")).to_have_count(0)
        for page in (table, phone):
            change_views(page, 'view.host.download = { what: view.match ? "ear" : "voice", percent: 37 }')
        host.send(type="add_bot")
        for name, page in [("table", table), ("phone", phone)]:
            expect(page.get_by_text("Getting a better voice… You can play meanwhile.")).to_be_visible()
            expect(page.get_by_role("progressbar")).to_have_attribute("aria-valuenow", "37")
            inspect(page, f"{name}-download")
        host.send(type="start")
        host.hurry_to(lambda: host.game["phase"] == "roll")
        expect(table.locator(".photo")).to_be_visible()
        expect(table.get_by_text("Getting better at listening")).to_be_in_viewport(ratio=1)
        expect(phone.get_by_role("progressbar")).to_have_count(0)
        inspect(table, "table-download-in-game")
