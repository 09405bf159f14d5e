"""The real command's start, its speed to the pages, its memory, and its voice during uploads. Linux only."""

import json
import os
import statistics
import subprocess
import tempfile
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

import msgspec
import numpy as np
import soundfile
from msgspec.structs import replace

from host.dialogue import wording
from host.party.store import Store
from tests.audio import RATE, PrivatePulse
from tests.end_to_end.running import RunningHost
from tests.hosting import awkward_at, token
from tests.pictures import jpeg

GUESTS = [f"Guest {letter}" for letter in "ABCDEFGHIJKL"]


def start(folder: Path, env: dict[str, str]) -> None:
    times = []
    for _ in range(6):
        host, began = RunningHost(folder, env=env), time.perf_counter()
        with host:
            times.append(host.linked_at - began)
    print(f"Start to join link, warm, with audio: median {statistics.median(times[1:]):.2f} s")


def fan_out(folder: Path, pages: int) -> None:
    """Guests rename themselves, which needs no narration, and every page waits for it."""
    with RunningHost(folder, "--no-audio") as host:
        for name in GUESTS:
            host.send(token(name), type="join", name=name)
        host.send(type="start")
        host.hurry_to(lambda: host.game["phase"] == "roll")
        host.wait_for_quiet()
        sent, delays, first = {}, [], host.view_of(token(GUESTS[0]))["me"]["person"]

        def page(name: str) -> None:
            seen = ""
            with suppress(Exception):
                while True:
                    status, headers, body = host.request(f"/api/view?seen={seen}", token(name))
                    if status == 200:
                        seen, now = headers["X-Version"], time.perf_counter()
                        delays.extend(now - at for mark, at in [*sent.items()][-1:] if mark.encode() in body)

        for number in range(pages):
            threading.Thread(target=page, args=(GUESTS[number % 12],), daemon=True).start()
        time.sleep(2)
        for number in range(40):
            move = {"type": "rename", "person": first, "name": f"Mark {number:02}"}
            sent[move["name"]] = time.perf_counter()
            host.request(
                "/api/move", token(GUESTS[0]), json.dumps({"id": str(number), "move": move}).encode()
            )
            time.sleep(0.5)
    p95 = statistics.quantiles(delays, n=20)[-1]
    print(f"{pages} pages: {len(delays)} of {40 * pages} updates, p95 {p95 * 1000:.0f} ms")


def megabytes(host: RunningHost) -> list[int]:
    """Of each process, the host first. Proportional set size, so that a shared library counts once."""
    pids = subprocess.check_output(["pgrep", "-g", str(host.process.pid)], text=True).split()
    pids.sort(key=lambda pid: int(pid) != host.process.pid)
    rollups = [Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in pids]
    return [int(rollup.split("\nPss:")[1].split()[0]) // 1000 for rollup in rollups]


def memory(folder: Path, env: dict[str, str], games: int = 30) -> None:
    content, sizes = wording.content(), []
    with RunningHost(folder, env=env) as host, closing(Store(folder)) as store:
        host.wait(lambda: host.view["host"]["ready"])
        for name in GUESTS[:3]:
            host.send(token(name), type="join", name=name)
        for number in range(games):
            host.send(type="hurry")
            host.send(type="choose", setting="game", choice=("awkward", "feud")[number % 2])
            host.send(type="start")
            while match := (party := store.party()).playing:
                seat = match.prompt.waiting[0]
                who, move = (
                    token(party.seat(seat).name),
                    match.game.bot(match.state, seat, content[match.name]),
                )
                host.send(who, type="hurry")
                host.send(who, **msgspec.to_builtins(move))
                time.sleep(0.08)
            sizes.append(megabytes(host))
        print(*(line.strip() for line in host.output if line.startswith(("Speaking", "Listening"))))
    for number in (1, *range(5, games + 1, 5)):
        print(f"Memory after game {number}: {sum(sizes[number - 1])} MB, by process {sizes[number - 1]}")


def move_cost(folder: Path, evenings: int) -> None:
    played = awkward_at("place").party
    with closing(Store(folder)) as store:
        for number in range(evenings):
            past = replace(
                played.match,
                number=-1 - number,
                state=replace(played.match.state, scored=played.match.state.scored * 10),
            )
            store.save(replace(played, evening=f"evening {number}", match=past))
        store.save(played)
    with RunningHost(folder, "--no-audio") as host:
        times = []
        for number in range(90):
            body = json.dumps({"id": str(number), "move": {"type": "hand_over", "person": "p1"}})
            began = time.perf_counter()
            assert host.request("/api/move", token("Maria"), body.encode())[0] == 200
            times.append(time.perf_counter() - began)
    print(f"A move with {evenings} past evenings: median {statistics.median(times) * 1000:.1f} ms")


def stutter(folder: Path, pulse: PrivatePulse) -> None:
    """A stutter makes the same line last longer."""
    photos = [jpeg(seed, (4000, 3000)) for seed in range(24)]
    with RunningHost(folder, env=pulse.env) as host:
        host.wait(lambda: host.view["host"]["ready"])
        host.send(type="choose", setting="music", choice="off")
        host.send(type="hurry")

        def length() -> float:
            with pulse.record(folder / "line.wav"):
                host.send(type="ask", game="feud", topic="bonus")
                host.wait_for_quiet()
            loud = np.flatnonzero(np.abs(soundfile.read(folder / "line.wav")[0]) > 0.02)
            return (loud[-1] - loud[0]) / RATE

        def upload(batch: list[bytes]) -> None:
            for photo in batch:
                host.request("/api/photos", host.table_token, photo)

        host.wait_for_quiet()
        calm, uploads = (
            length(),
            [threading.Thread(target=upload, args=(photos[n::3] * 2,)) for n in range(3)],
        )
        for thread in uploads:
            thread.start()
        busy = [length()]
        while any(thread.is_alive() for thread in uploads):
            busy.append(length())
    print(
        f"A line lasts {calm:.3f} s, and while three phones upload: {', '.join(f'{s:.3f}' for s in busy)} s"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, PrivatePulse() as room:
        print(f"Load average {os.getloadavg()[0]:.1f}")
        start(Path(scratch, "start"), room.env)
        for count in (12, 60):
            fan_out(Path(scratch, f"pages{count}"), count)
        for count in (0, 1000):
            move_cost(Path(scratch, f"evenings{count}"), count)
        stutter(Path(scratch, "stutter"), room)
        memory(Path(scratch, "memory"), room.env)
