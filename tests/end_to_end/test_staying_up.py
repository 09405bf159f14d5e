"""Nobody can use up the host's disk, memory or file handles."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.end_to_end.running import COMMAND, RunningHost, until
from tests.hosting import Hosted, token
from tests.pictures import jpeg

FEW_FILES = ["bash", "-c", 'ulimit -n 256 && exec "$@"', "-", *COMMAND]


def connect(host):
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    connection.settimeout(20)
    connection.connect(("127.0.0.1", urlsplit(host.base).port))
    return connection


def test_a_stranger_is_refused_before_their_body_is_taken_in(tmp_path):
    with RunningHost(tmp_path / "data", "--no-audio") as host, connect(host) as connection:
        headers = f"Host: 127.0.0.1\r\nAuthorization: Bearer {token('Eve')}\r\nContent-Length: 100000000"
        connection.sendall(f"POST /api/photos HTTP/1.1\r\n{headers}\r\n\r\n".encode())
        with connection.makefile("rb") as reply:
            head, _, body = reply.read().partition(b"\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 403")
    assert json.loads(body)["reason"] == "not_seated"


@pytest.mark.parametrize("requests", [0, 3, 100])
def test_idle_connections_and_unread_replies_leave_room_for_guests(tmp_path, requests):
    request = b"GET /static/vendor/LICENSES.txt HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"
    with (
        RunningHost(tmp_path / "data", "--no-audio", command=FEW_FILES) as host,
        contextlib.ExitStack() as stack,
    ):
        for _ in range(300):
            stack.enter_context(connect(host)).sendall(request * requests)
        assert host.send(token("Ann"), type="join", name="Ann")["ok"]
        assert host.request("/api/photos", token("Ann"), jpeg(1))[0] == 200
        assert not any("Too many open files" in line for line in host.output)


@pytest.mark.full
def test_twenty_large_uploads_do_not_wait_in_memory_or_under_a_name(tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    body = jpeg(1).ljust(110_000_000, b"\0")
    with RunningHost(tmp_path / "data", "--no-audio", env=os.environ | {"TMPDIR": str(scratch)}) as host:
        host.send(token("Ann"), type="join", name="Ann")
        with ThreadPoolExecutor(20) as pool:
            replies = [pool.submit(host.request, "/api/photos", token("Ann"), body) for _ in range(20)]
            until(lambda: any(reply.done() for reply in replies), "the first upload")
            assert not list(scratch.iterdir())
        assert {reply.result()[0] for reply in replies} == {200}
        status = Path(f"/proc/{host.process.pid}/status").read_text()
    assert int(status.split("VmHWM:")[1].split()[0]) < 300_000


def test_a_busy_worker_ends_with_its_host():
    program = """if True:
        from speech.worker import Worker
        worker = Worker("Busy", "builtins:object")
        print(worker.start().pid, flush=True)
        worker.call("time:sleep", 1000, timeout=1000)"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as host:
        state = Path(f"/proc/{int(host.stdout.readline())}/stat")
        time.sleep(0.5)  # The call is on its way.
        host.send_signal(signal.SIGKILL)

    def has_ended():
        with contextlib.suppress(OSError):
            return state.read_text().split()[2] == "Z"
        return True

    assert until(has_ended, "the worker to end")


def test_odd_requests_get_plain_answers():
    table = Hosted()
    assert table.web.get("/api/help", headers={"Origin": "http://["}).status_code == 403
    mistyped = table.web.get("/ACF")
    assert (mistyped.status_code, mistyped.mimetype) == (404, "text/html")
    assert table.web.get("/api/nothing").json["ok"] is False


def test_stalled_connections_do_not_starve_the_table(tmp_path):
    with RunningHost(tmp_path / "data", "--no-audio") as host, contextlib.ExitStack() as stack:
        address = ("127.0.0.1", urlsplit(host.base).port)
        seen = host.request("/api/view", token("stranger"))[1]["X-Version"]
        poll = f"GET /api/view?seen={seen} HTTP/1.1\r\nHost: pi\r\nAuthorization: {token('x')}\r\n\r\n"
        for number in range(700):
            stalled = stack.enter_context(socket.create_connection(address, timeout=20))
            stalled.sendall(poll.encode() if number < 150 else b"POST /api/move HTTP/1.1\r\nContent-Le")
        assert host.send(token("Maria"), type="join", name="Maria")["ok"]
        assert host.request(f"/api/view?seen={seen}", token("stranger"))[0] == 429
