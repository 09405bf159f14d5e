"""An own photo goes from its upload to the album, through the real pages."""

import subprocess

from playwright.sync_api import expect

from tests.end_to_end.pages import inspect, tap, write
from tests.end_to_end.running import COMMAND, RunningHost
from tests.pictures import jpeg


def test_an_uploaded_photo_turns_up_in_both_games_and_in_the_album(tmp_path, pages):
    (tmp_path / "questions.txt").write_text("1. Who let this happen?\r\n", "utf-16")
    with RunningHost(tmp_path / "data", "--no-audio", "--questions", tmp_path / "questions.txt") as host:
        phones = {name: pages.phone(host, name) for name in ("Maria", "Tom", "Jo")}
        maria = phones["Maria"]
        tap(maria, "Add your own photos")
        files = {"IMG_0001.jpg": jpeg(1), "IMG_0002.jpg": jpeg(2), "torn.jpg": jpeg(3)[:900]}
        uploads = [{"name": name, "mimeType": "image/jpeg", "buffer": data} for name, data in files.items()]
        maria.get_by_label("From the gallery").set_input_files(uploads)
        expect(maria.locator(".problem")).to_contain_text("torn.jpg")
        expect(maria.locator(".own-photo")).to_have_count(2)
        maria.get_by_label("What shall we call this one?").fill("Porch")
        tap(maria, "Save")
        expect(maria.locator(".own-photo").get_by_text("Porch")).to_be_visible()
        tap(maria, "Skip")
        tap(maria, "Name it")
        maria.get_by_label("Title").fill("Lava lamp")
        inspect(maria, "phone-photos")
        tap(maria, "Save")
        expect(maria.get_by_text("Lava lamp")).to_be_visible()
        tap(maria, "Close")

        tap(maria, "Start the game")
        host.hurry_to(lambda: host.game["phase"] == "roll")
        phones["Tom"].wait_for_function(
            "() => document.querySelector('.photo img[src*=own-]')?.naturalWidth === 640"
        )
        assert list(host.game["board"].values()).count("face_down") == 1
        host.send(type="roll", number=1)
        host.hurry_to(lambda: host.game["phase"] == "write")
        writers = host.game["writers"]
        first, second = (phones[host.seat(seat)["name"]] for seat in writers)
        tap(first, "Get an idea")
        expect(first.get_by_role("textbox")).not_to_have_value("")
        write(first, "the dog")
        write(second, "<img src=x> nobody")
        for move in ({"type": "favorite", "answer": 1}, {"type": "guess", "author": writers[0]}):
            host.hurry_to(lambda: host.view["game_moves"] and host.game["answers"])
            assert host.send(**move)["ok"]
        assert host.send(type="lock")["ok"]
        host.send(type="end_game")
        host.hurry_to(lambda: host.game["phase"] == "over")
        with maria.expect_download() as download:
            maria.get_by_role("link", name="Save the album").click()
        download.value.save_as(tmp_path / "album.html")
        album = pages.open((tmp_path / "album.html").as_uri(), offline=True)
        expect(album.locator("article")).to_contain_text("Who let this happen?")
        expect(album.get_by_text("<img src=x> nobody")).to_be_visible()
        inspect(album, "album")
        assert album.pdf().count(b"/Type /Page\n") == 1

        tap(maria, "Change game or players")
        tap(maria, "Foto Feud")
        inspect(maria, "phone-next-game")
        tap(maria, "Start the game")
        host.hurry_to(lambda: (host.view["match"] or {}).get("name") == "feud" and host.view["game_moves"])
        while not any(picture and picture.startswith("own-") for picture in host.game["pictures"]):
            ((seat, offered),) = host.view["game_moves"].items()
            host.send(for_seat=seat, **offered[0])
            host.hurry_to(lambda: host.view["game_moves"])
        expect(maria.locator(".piece[style*='own-']").first).to_be_visible()

    def evenings(*arguments):
        command = [*COMMAND, "evenings", *arguments, "--data-dir", tmp_path / "data"]
        return subprocess.run(command, text=True, capture_output=True, check=True).stdout

    date = evenings("list").split()[0]
    evenings("export", date, tmp_path / "exported.html")
    assert (tmp_path / "exported.html").read_text() == (tmp_path / "album.html").read_text()
    evenings("delete", date)
    assert evenings() == "No evenings yet.\n"
    assert not any(b"the dog" in file.read_bytes() for file in (tmp_path / "data").glob("party.*"))
