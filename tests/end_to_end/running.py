"""The real command in a process of its own, watched through the table screen's view."""

import contextlib
import http.client
import json
import os
import secrets
import signal
import subprocess
import sys
import threading
import time
import urllib.error
import urllib.request
from urllib.parse import urlsplit

PATIENCE_S = 120
COMMAND = [sys.executable, "-m", "host"]
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def until(condition, what):
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what() if callable(what) else what}"
        time.sleep(0.02)
    return result


class RunningHost:
    def __init__(self, data_dir, *arguments, env=None, command=COMMAND):
        where = ["--listen", "127.0.0.1", "--port", "0", "--offline", "--data-dir", str(data_dir)]
        self._command = [*command, *arguments, *where]
        self._env = {k: v for k, v in (env or os.environ).items() if "DISPLAY" not in k}
        self._cwd = data_dir.parent
        self.captions = []
        self.view = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        self.output, self.view = [], None
        self.process = subprocess.Popen(
            self._command,
            env=self._env,
            cwd=self._cwd,
            text=True,
            process_group=0,  # In a session of its own, Linux would ignore its priority over other tests.
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        threading.Thread(
            target=lambda: [self.output.append(line) for line in self.process.stdout], daemon=True
        ).start()
        self.table_url = self.printed("Table screen: ")
        self.join_url = self.printed("Join: ")
        self.linked_at = time.perf_counter()
        self.base, self.code = self.join_url.rsplit("/", 1)
        self.table_token = self.table_url.rsplit("/", 1)[1]
        threading.Thread(target=self._watch, args=(self.process,), daemon=True).start()
        until(lambda: self.view, "the first view")

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        self.process.wait(30)
        assert not any("Traceback" in line for line in self.output), "".join(self.output[:80])

    def printed(self, start):
        def line():
            found = next((line for line in self.output if line.startswith(start)), None)
            assert found or self.process.poll() is None, "".join(self.output)
            return found

        return until(line, f"the line {start!r}").removeprefix(start).strip()

    def request(self, path, token, body=None, headers=()):
        request = urllib.request.Request(
            self.base + path, body, {"Authorization": f"Bearer {token}", **dict(headers)}
        )
        try:
            response = _direct.open(request, timeout=30)
        except urllib.error.HTTPError as refusal:
            response = refusal
        with response:
            return response.status, response.headers, response.read()

    def view_of(self, token):
        return json.loads(self.request("/api/view", token)[2])

    def send(self, token=None, /, for_seat=None, **move):
        token = token or self.table_token
        prompt = self.view_of(token).get("prompt", "")
        envelope = {
            "id": secrets.token_hex(8),
            "prompt": prompt,
            "seat": for_seat,
            "code": self.code,
            "move": move,
        }
        return json.loads(self.request("/api/move", token, json.dumps(envelope).encode())[2])

    def _watch(self, process):
        seen = ""
        while process.poll() is None:
            with contextlib.suppress(OSError, http.client.HTTPException):
                status, headers, body = self.request(f"/api/view?seen={seen}", self.table_token)
                if status == 200:
                    seen, view = headers["X-Version"], json.loads(body)
                    if view["host"]["caption"] not in self.captions[-1:]:
                        self.captions.append(view["host"]["caption"])
                    self.view = view
                continue
            time.sleep(0.1)

    @property
    def game(self):
        return self.view["match"]["game"] if self.view["match"] else {"phase": None}

    def seat(self, seat_id):
        return next(seat for seat in self.view["seats"] if seat["id"] == seat_id)

    def wait(self, condition, what=""):
        return until(condition, lambda: f"{what}; the host last said {self.captions[-6:]}")

    def hurry_to(self, condition):
        """Skips the narration, as a player can, until the condition holds."""

        def arrived():
            self.view = self.view_of(self.table_token)
            if not (result := condition()) and self.view["host"]["busy"]:
                self.send(type="hurry")
            return result

        return self.wait(arrived, "the narrator")

    def wait_for_quiet(self, seconds=1.3):
        """Longer than a robot takes to move, so the host has finished."""
        since = time.monotonic()

        def quiet():
            nonlocal since
            if self.view["host"]["busy"]:
                since = time.monotonic()
            return time.monotonic() - since > seconds

        self.wait(quiet, "the host to finish")

    def on_another_name(self, url):
        """`localhost` counts as secure, which would hide what a phone lacks over plain HTTP."""
        return urlsplit(url)._replace(netloc=f"party.test:{urlsplit(url).port}").geturl()
