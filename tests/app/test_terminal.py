"""Real terminals that are stopped with Ctrl-S, and pipes that nobody reads."""

import os
import pty
import re
import select
import signal
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from host.app.terminal import LEFT_OUT
from tests.end_to_end.running import COMMAND, PATIENCE_S, RunningHost, until
from tests.hosting import token

CTRL_S, CTRL_Q = b"\x13", b"\x11"
PREAMBLE = """
import logging, os, pathlib, sys, time
from host.app import terminal
terminal.never_block()

def tell_and_wait():
    pathlib.Path("written").touch()
    sys.stdin.read()
"""


class Terminal:
    def __init__(self):
        self._keyboard, self.device = pty.openpty()
        self._shown = b""
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def lines(self):
        return self._shown.decode(errors="replace").split("\r\n")[:-1]

    def _read(self):
        with suppress(OSError):
            while shown := os.read(self._keyboard, 65_536):
                self._shown += shown

    def stop(self):
        os.write(self._keyboard, CTRL_S)
        until(lambda: not select.select([], [self.device], [], 0)[1], "the terminal to stop")

    def resume(self):
        os.write(self._keyboard, CTRL_Q)

    def close(self):
        os.close(self.device)
        self._reader.join(PATIENCE_S)
        os.close(self._keyboard)


@pytest.fixture
def terminal():
    terminal = Terminal()
    yield terminal
    terminal.close()


@pytest.fixture
def start(terminal, tmp_path):
    """Starts a program, on the terminal unless it is told otherwise."""
    env = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    env |= {"PYTHONPATH": os.pathsep.join(sys.path), "TERM": "xterm", "COLUMNS": "60"}

    def start(*command, stdout=terminal.device, stderr=terminal.device):
        streams = {"stdin": subprocess.PIPE, "stdout": stdout, "stderr": stderr}
        process = stack.enter_context(subprocess.Popen(command, env=env, cwd=tmp_path, **streams))
        stack.callback(process.kill)
        return process

    with ExitStack() as stack:
        yield start


@pytest.fixture
def write(start, tmp_path):
    """Returns once the code has run to its end, with the program waiting for its input to close."""

    def write(code, **streams):
        process = start(sys.executable, "-c", f"{PREAMBLE}\n{code}\ntell_and_wait()", **streams)
        until((tmp_path / "written").exists, "the writing to return")
        return process

    return write


def test_no_kind_of_writing_waits_and_all_of_it_comes_in_order_afterwards(terminal, write):
    terminal.stop()
    write("""
from rich.console import Console
print("Zoë")
print("error", file=sys.stderr, flush=True)
logging.error("log")
Console(color_system=None).print("rich")
print("last")
os.write(2, b"ALSA lib: underrun occurred\\n")
""")
    assert terminal.lines == []
    terminal.resume()
    until(lambda: len(terminal.lines) == 6, "every line")
    assert terminal.lines == ["Zoë", "error", "ERROR:root:log", "rich", "last", "ALSA lib: underrun occurred"]


def test_under_a_progress_bar_a_link_neither_waits_nor_wraps(terminal, write):
    link = "Table screen: http://127.0.0.1:8080/table/" + "x" * 40
    terminal.stop()
    write(f"""
from speech import models
with models.progress_bar() as show:
    show(models.catalog.CATALOG[0], 1)
    print({link!r})
""")
    terminal.resume()
    until(lambda: any("Downloading" in line for line in terminal.lines[1:]), "the bar")
    assert any(line.endswith(link) for line in terminal.lines)


def test_a_full_pipe_loses_nothing_and_does_not_hold_up_the_other_stream(terminal, write):
    code = "for n in range(20_000): print(f'{n:50}')\nprint('done', file=sys.stderr)"
    process = write(code, stdout=subprocess.PIPE)
    until(lambda: terminal.lines == ["done"], "the other stream")
    assert list(map(int, process.communicate(timeout=PATIENCE_S)[0].split())) == list(range(20_000))


def test_beyond_the_bound_the_oldest_lines_go_and_that_is_said(terminal, write):
    terminal.stop()
    write("terminal.MOST_WAITING_LINES = 100\nfor n in range(1000): print(n)")
    terminal.resume()
    until(lambda: "999" in terminal.lines, "the last line")
    assert terminal.lines[-100:] == list(map(str, range(900, 1000)))
    assert LEFT_OUT in terminal.lines
    assert len(terminal.lines) <= 103


def test_a_terminal_that_was_set_not_to_block_loses_nothing(terminal, write):
    os.set_blocking(terminal.device, False)
    terminal.stop()
    write("print('kept')\ntime.sleep(0.2)")
    terminal.resume()
    until(lambda: terminal.lines == ["kept"], "the line")


def test_a_reader_that_has_gone_ends_nothing(terminal, write):
    reading, writing = os.pipe()
    os.close(reading)
    process = write("print('unread')", stdout=writing)
    os.close(writing)
    process.stdin.close()
    assert process.wait(PATIENCE_S) == 0
    assert terminal.lines == []


@pytest.mark.parametrize("command", [(), ("demo",), ("tutorial",)], ids=["party", "demo", "tutorial"])
def test_the_party_goes_on_and_can_be_ended_while_the_terminal_is_stopped(terminal, start, tmp_path, command):
    terminal.stop()
    where = ("--listen", "127.0.0.1", "--port", "0", "--offline", "--data-dir", "data", "--no-audio")
    process = start(*COMMAND, *command, *where)
    host = RunningHost(tmp_path)
    host.base = f"http://127.0.0.1:{until(lambda: listening_port(process), 'the port to open')}"
    assert host.request("/", "")[0] == 200  # Pages are served only once the links have been printed.
    assert terminal.lines == []

    terminal.resume()
    until(lambda: any(line.startswith("Table screen: ") for line in terminal.lines), "the links")
    join, table = (line for line in terminal.lines if "http" in line)
    host.code = re.fullmatch(rf"Join: {host.base}/(\w{{4}})", join)[1]
    host.table_token = re.fullmatch(rf"Table screen: {host.base}/table/(\S+)", table)[1]

    terminal.stop()
    caption = host.view_of(host.table_token)["host"]["caption"]
    assert host.send(token("Ann"), type="join", name="Ann")["ok"]
    until(lambda: host.view_of(host.table_token)["host"]["caption"] != caption, "her next line")
    process.send_signal(signal.SIGTERM)
    assert process.wait(PATIENCE_S) == 0


def listening_port(process):
    """The link cannot be read while the terminal is stopped, so Linux is asked for the process's port."""
    assert process.poll() is None
    with suppress(FileNotFoundError):
        files = {str(file.readlink()) for file in Path(f"/proc/{process.pid}/fd").iterdir()}
        for row in map(str.split, Path(f"/proc/{process.pid}/net/tcp").read_text().splitlines()):
            if row[3] == "0A" and f"socket:[{row[9]}]" in files:
                return int(row[1].partition(":")[2], 16)
    return None
