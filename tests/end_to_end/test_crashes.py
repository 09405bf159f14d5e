"""What was saved outlives kills, and a damaged file stops no party."""

import contextlib
import http.client
import json
import random
import signal
import threading
import time
from contextlib import closing

import msgspec
import pytest

from host.dialogue import wording
from host.party.state import prompt_id
from host.party.store import FILE_NAME, Store
from host.photos.library import Library
from tests.end_to_end.running import RunningHost
from tests.hosting import token
from tests.pictures import jpeg

GONE = (OSError, http.client.HTTPException)


def saved(folder):
    with closing(Store(folder, check=True)) as store:
        return store.party()


class Busybody:
    """Plays and uploads as fast as it can. Whatever it sent last is sent again after a kill."""

    def __init__(self, host, folder):
        self.host, self.folder, self.content = host, folder, wording.content()
        self.acknowledged, self.photos, self.games, self.unsure = [], 0, set(), None

    def next_move(self, party):
        if len(party.people) < 3:
            name = "ABC"[len(party.people)]
            return token(name), None, {"type": "join", "name": name}
        if (match := party.playing) is None:
            game = "feud" if party.match and party.match.name == "awkward" else "awkward"
            choose = {"type": "choose", "setting": "game", "choice": game}
            return token("A"), None, {"type": "start"} if party.setting("game") == game else choose
        self.games.add(match.name)
        seat = match.prompt.waiting[0]
        move = match.game.bot(match.state, seat, self.content[match.name])
        return token(party.seat(seat).name), seat, msgspec.to_builtins(move)

    def post(self, who, envelope):
        return json.loads(self.host.request("/api/move", who, json.dumps(envelope).encode())[2])

    def play(self):
        with contextlib.suppress(*GONE):
            while True:
                if not self.unsure:
                    party = saved(self.folder)
                    who, seat, move = self.next_move(party)
                    envelope = {
                        "id": f"m{len(self.acknowledged)}",
                        "prompt": prompt_id(party.match),
                        "move": move,
                    }
                    self.unsure = who, envelope | {"seat": seat, "code": self.host.code}
                self.host.send(type="hurry")
                reply = self.post(*self.unsure)
                assert reply["ok"], reply
                self.acknowledged.append(self.unsure)
                self.unsure = None
                time.sleep(0.11)  # within the limit on taps

    def upload(self):
        with contextlib.suppress(*GONE):
            while True:
                status, _, reply = self.host.request(
                    "/api/photos", self.host.table_token, jpeg(self.photos, (320, 240))
                )
                assert status == 200, reply
                self.photos += 1


@pytest.mark.parametrize("kills", [5, pytest.param(200, marks=pytest.mark.full)])
@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_no_acknowledged_move_or_photo_is_lost_or_applied_twice(tmp_path, kills):
    folder, chance = tmp_path / "data", random.Random(1)
    with RunningHost(folder, "--no-audio") as host:
        guest, links = Busybody(host, folder), (host.join_url, host.table_url)
        for kill in range(kills):
            jobs = [threading.Thread(target=job) for job in [guest.play, guest.upload][: 1 + (kill % 4 == 0)]]
            for job in jobs:
                job.start()
            time.sleep(chance.uniform(0, 0.6) + 0.6 * (len(jobs) - 1))
            host.stop(signal.SIGKILL)
            for job in jobs:
                job.join()
            host.start()
            assert (host.join_url, host.table_url) == links
            # A lost move would now be applied or refused, and either shows.
            before = saved(folder)
            for who, envelope in guest.acknowledged[-3:]:
                assert guest.post(who, envelope) == {"ok": True}
            assert saved(folder) == before
    with closing(Library(folder / "photos")) as library:
        assert guest.photos <= len(library.photos()) <= guest.photos + 1
    assert guest.acknowledged
    assert kills < 200 or (guest.games == {"awkward", "feud"} and guest.photos > 10)


@pytest.mark.parametrize("damage", ["header", "middle"])
def test_a_damaged_database_is_set_aside_and_the_party_starts(tmp_path, damage):
    folder = tmp_path / "data"
    with RunningHost(folder, "--no-audio") as host:
        host.send(type="add_bot")
    whole = (folder / FILE_NAME).read_bytes()
    damaged = b"not a database" * 99 if damage == "header" else whole[:4096] + b"\xa5" * (len(whole) - 4096)
    for file in (folder / FILE_NAME, folder / "photos/photos.sqlite3")[: 1 + (damage == "header")]:
        file.write_bytes(damaged)
    with RunningHost(folder, "--no-audio") as host:
        assert host.printed("The saved party was damaged")
        assert host.send(type="add_bot")["ok"]
    assert [file.read_bytes() for file in folder.glob(f"damaged-*-{FILE_NAME}")] == [damaged]
