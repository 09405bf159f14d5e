"""The real command on a private PulseAudio: `python -m benchmarks.reply_speed`. Linux only."""

import argparse
import itertools
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from benchmarks import recorded_room as room
from benchmarks.plain_loop import KOREAN, MOVES, NUMBERS, PLAIN
from benchmarks.recorded_room import in_the_room, recording, reply_time, spoken
from host.dialogue.timekeeper import HINT_S
from speech import models
from tests.audio import ROOM_RATE, PrivatePulse
from tests.chatter import chatter, laugh
from tests.end_to_end.mid_round import host_at_the_favorite, read_again

QUESTIONS = [
    *[
        "Whose turn is it?",
        "Who is supposed to go now?",
        "Which names can I still use?",
        "Who is in the lead?",
    ],
    *["How many chips has Tom got?", "Does a diagonal line count?", "What have I guessed so far?"],
    *["How do you win this game?", "Who goes after me?", "Which one did I pick?", "How long does this take?"],
    "Am I allowed to change a guess?",
]
ANSWERS = ["the dog ate my birthday cake", "nobody told us about the police", "we are never going back there"]
CACHE_STILL_S = 8.0
PARTS = ("replies", "turns", "cost", "plain")


def report(what: str, seconds: list[float]) -> None:
    """A reply that did not come while the room was recorded counts as the slowest of all."""
    median, p95 = (
        f"{1000 * value:.0f} ms" if value < np.inf else "no reply in time"
        for value in np.percentile(seconds, [50, 95], method="nearest")
    )
    missed, load = seconds.count(np.inf), os.getloadavg()[0]
    print(f"{what}: median {median}, p95 {p95}, of {len(seconds)} with {missed} missed; load {load:.1f}")


def family(pid: int) -> Iterator[Path]:
    yield Path(f"/proc/{pid}")
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        for child in children.read_text().split():
            yield from family(int(child))


def report_cost(what: str, pid: int, meanwhile: Callable[[], object]) -> None:
    def used() -> float:
        ticks = (field for one in family(pid) for field in (one / "stat").read_text().split()[13:15])
        return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")

    before, began = used(), time.monotonic()
    meanwhile()
    share = (used() - before) / (time.monotonic() - began)
    megabytes = (
        sum(int((one / "statm").read_text().split()[1]) for one in family(pid))
        * os.sysconf("SC_PAGESIZE")
        / 1e6
    )
    print(f"{what}: {share:.1%} of a core and {megabytes:.0f} MB, all processes together")


def let_the_cache_fill(cache: Path) -> None:
    """A party's lobby and first round give a slow voice this time, and later evenings need none."""
    began, lines = time.monotonic(), 0
    while lines != (lines := len(list(cache.glob("*.line")))):
        time.sleep(CACHE_STILL_S)
    if lines:
        print(f"{lines} lines are on disk, after a wait of {time.monotonic() - began:.0f} s")


def measure_replies(host, pulse: PrivatePulse, count: int, settle: Callable[[], None]) -> None:
    host.send(type="favorite", answer=1)
    host.wait_for_quiet()
    settle()
    suspects = [host.seat(seat)["name"] for seat in host.game["suspects"]]
    moves = [*suspects, *(f"Number {n} is {name}" for n, name in zip(NUMBERS, suspects, strict=True))]
    replies, answers = [], []
    for move in itertools.islice(itertools.cycle(moves), count):
        replies.append(reply_time(pulse, spoken(move)))
        host.send(type="undo")
        host.hurry_to(lambda: not host.view["host"]["speaking"])
        host.wait_for_quiet()  # So many undos make her offer a stricter mode.
    report("Reply to a move", replies)
    for question in QUESTIONS[:count]:
        answers.append(reply_time(pulse, spoken(question)))
        host.hurry_to(lambda: not host.view["host"]["busy"])
        time.sleep(1)
    report("Answer to a question", answers)


def measure_softening(host, pulse: PrivatePulse, count: int) -> None:
    def help_and(sound, after_s: float) -> None:
        host.send(type="help")
        time.sleep(after_s)
        pulse.play(sound)
        time.sleep(0.8)

    wait, times, stopped = spoken("Pixie, wait"), [], 0
    undisturbed = recording(pulse, lambda: help_and(wait * 0, 4))
    for number in range(count):
        host.hurry_to(lambda: not host.view["host"]["busy"])
        time.sleep(4)
        heard = recording(pulse, lambda number=number: help_and(wait, 0.8 + number % 4 * 0.3))
        times.append(room.softer_after(*room.without(wait, heard), undisturbed, 12))
        stopped += not host.view["host"]["speaking"]
    report(f"“Pixie, wait” until she is 12 dB softer (she then stopped {stopped} times)", times)


def measure_reading(host, pulse: PrivatePulse) -> None:
    def read() -> None:
        read_again(host, ANSWERS, lambda: time.sleep(1))
        host.wait(lambda: host.game["phase"] == "favorite", "the reading")

    def read_with(sound, when: Callable[[], object]) -> tuple[np.ndarray, int]:
        player = threading.Thread(target=lambda: (when(), pulse.play(sound)))
        return room.without(sound, recording(pulse, lambda: (player.start(), read(), player.join())))

    def after_the_first_answer() -> None:
        host.wait(lambda: host.view["host"]["caption"].startswith("“"), "an answer")
        host.wait(lambda: not host.view["host"]["speaking"], "its end")
        time.sleep(0.2)

    talk = in_the_room(chatter(laughs=False))
    for where, sound in (("in a quiet room", talk / 1e3), ("under talk", talk)):
        spans = timed_captions(host, lambda sound=sound: read_with(sound, lambda: None))
        print(f"Reading three answers {where}: {spans}")
    moments = room.audible(*read_with(in_the_room(laugh(4)), after_the_first_answer), room.AUDIBLE / 5)
    inside = len(np.unique((moments[(moments > 0) & (moments < 4)] * 10).astype(int))) / 10
    print(f"Her speech in a four-second laugh: {inside} s, and then {moments[moments > 4][0] - 4:.1f} s late")


def timed_captions(host, read: Callable[[], tuple[np.ndarray, int]]) -> str:
    """The reading runs from the first answer's number until she asks for the favorite."""
    marks = []

    def watch() -> None:
        for arrived in (
            lambda: host.view["host"]["caption"] in ("Number 1.", "1."),
            lambda: host.game["phase"] == "favorite",
        ):
            host.wait(arrived, "the reading")
            marks.append(time.monotonic())

    (watcher := threading.Thread(target=watch)).start()
    began, (voice, _) = time.monotonic(), read()
    watcher.join()
    moments = room.audible(voice, 0, room.AUDIBLE / 5) + began
    moments = moments[(moments > marks[0] + 0.2) & (moments < marks[1] - 0.5)]
    return f"{marks[1] - marks[0]:.1f} s, with {np.sum(np.diff(moments) > room.BREAK_S)} breaks"


def measure_cost(host, pulse: PrivatePulse) -> None:
    host.hurry_to(lambda: not host.view["host"]["busy"])
    time.sleep(HINT_S)  # Her one hint is got over with, since speaking is no cost of listening.
    host.wait_for_quiet()
    report_cost("Listening to a quiet room", host.process.pid, lambda: time.sleep(10))
    talk = in_the_room(chatter())
    report_cost("Listening to constant talk", host.process.pid, lambda: pulse.play(talk))


def measure_plain(pulse: PrivatePulse, count: int, engine: str) -> None:
    korean = engine == "Vosk" and not models.find("vosk")
    moves = [spoken(word, "ko+f3") for word in KOREAN] if korean else list(map(spoken, MOVES))
    command = [sys.executable, "-m", "benchmarks.plain_loop", engine]
    with subprocess.Popen(
        command, env=pulse.env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    ) as plain:
        replies: list[float] = []
        for move in itertools.islice(itertools.cycle(moves), count):
            if not replies or replies[-1] < np.inf:  # else it is still listening
                plain.stdin.write(b"\n")
                plain.stdout.readline()
            replies.append(reply_time(pulse, move))
            time.sleep(0.5)
        plain.terminate()
    report(f"Plain {engine}{' (Korean model)' * korean}", replies)


def measure_voice(voice: str, pulse: PrivatePulse, folder: Path, args: argparse.Namespace) -> None:
    def settle() -> None:
        if not args.cold:
            let_the_cache_fill(folder / "data/voice")

    with host_at_the_favorite(folder, pulse, engine=args.engine, voice=voice) as host:
        print(*(line for line in host.output if line.startswith(("Speaking", "Listening"))), sep="", end="")
        if "turns" in args.parts:
            settle()
            measure_softening(host, pulse, args.moves // 2)
            measure_reading(host, pulse)
        if "replies" in args.parts:
            measure_replies(host, pulse, args.moves, settle)
        if "cost" in args.parts:
            settle()
            measure_cost(host, pulse)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=24)
    parser.add_argument("--engine")
    parser.add_argument("--voices", nargs="+", default=["piper"], help="such as: piper kokoro")
    parser.add_argument("--cold", action="store_true", help="do not wait for the voice's cache to fill")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    args = parser.parse_args()
    with PrivatePulse(ROOM_RATE) as pulse:
        for voice in args.voices:
            with tempfile.TemporaryDirectory() as folder:
                measure_voice(voice, pulse, Path(folder), args)
        for engine in PLAIN if "plain" in args.parts else ():
            measure_plain(pulse, args.moves // 2, engine)


if __name__ == "__main__":
    main()
