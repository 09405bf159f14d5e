"""Pages in Safari's engine: WebKitGTK on a private X display, driven over the WebDriver protocol."""

import base64
import contextlib
import http.client
import json
import os
import signal
import socket
import subprocess
import time
from pathlib import Path
from urllib.parse import urlsplit

from tests.end_to_end.pages import TOO_WIDE
from tests.end_to_end.running import PATIENCE_S, until

_NOTE_ERRORS = """
    window.errors = [];
    console.error = (error) => errors.push(String(error));
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
"""
_FIND = """
    const [selector, text] = arguments;
    return [...([...document.querySelectorAll("dialog")].pop() ?? document).querySelectorAll(selector)].find(
        (one) => one.offsetParent && `${one.textContent} ${one.getAttribute("aria-label")}`.includes(text));
"""
_SETTLED = """
    const endless = (animation) => animation.effect.getTiming().iterations > 1;
    return document.fonts.status === "loaded" && document.getAnimations().every(endless)
        && [...document.images].every((image) => image.complete && image.naturalWidth);
"""


class WebDriverError(Exception):
    pass


class WebKit:
    def __init__(self, host, folder):
        self._host = host
        self._env = os.environ | {"HOME": str(folder), "XDG_CACHE_HOME": str(folder), "GDK_BACKEND": "x11"}
        self._session = self._window = ""
        self._pages = []

    def __enter__(self):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        display = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x1000x24"]
        self._driver = subprocess.Popen(
            [*display, "WebKitWebDriver", f"--port={self._port}"], env=self._env, start_new_session=True
        )
        with contextlib.ExitStack() as on_failure:
            on_failure.callback(self._stop)
            until(self._listening, "WebKit's driver")
            # With the host as its proxy, the browser reaches it under any name, and reaches nothing else.
            proxy = {"proxyType": "manual", "httpProxy": urlsplit(self._host.base).netloc}
            session = self.command("", {"capabilities": {"alwaysMatch": {"proxy": proxy}}})
            self._session = f"/{session['sessionId']}"
            on_failure.pop_all()
        return self

    def __exit__(self, *_):
        try:
            faults = [fault for page in self._pages for fault in page.faults + page.run("return errors")]
            self.command("", method="DELETE")
        finally:
            self._stop()
        assert not faults

    def _stop(self):
        os.killpg(self._driver.pid, signal.SIGTERM)
        self._driver.wait()

    def _listening(self):
        assert self._driver.poll() is None, "WebKit's driver ended"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self._port)) == 0

    def command(self, path, body=None, *, method=None, window=None):
        if window and window != self._window:
            self.command("/window", {"handle": window})
            self._window = window
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self._port, PATIENCE_S)) as driver:
            sent = None if body is None else json.dumps(body)
            driver.request(method or ("POST" if sent else "GET"), f"/session{self._session}{path}", sent)
            response = driver.getresponse()
            value = json.load(response)["value"]
        if response.status != 200:
            raise WebDriverError(value["error"], path, value["message"])
        return value

    def open(self, url, width, height):
        """Each page goes by a name of its own, so that it has its own storage and is not a secure context."""
        page = Page(self, self.command("/window/new", {"type": "window"})["handle"])
        page.command("/url", {"url": f"http://page{len(self._pages)}.test{urlsplit(url).path}"})
        page.run(_NOTE_ERRORS)
        toolbar = page.run("return outerHeight - innerHeight")
        page.command("/window/rect", {"width": width, "height": height + toolbar})
        self._pages.append(page)
        return page


class Page:
    def __init__(self, browser, window):
        self._browser, self._window = browser, window
        self.faults = []

    def command(self, path, body=None):
        return self._browser.command(path, body, window=self._window)

    def run(self, script, *arguments):
        return self.command("/execute/sync", {"script": script, "args": arguments})

    def find(self, selector, text=""):
        """Waits for a visible element that has this text or label."""
        return until(
            lambda: self.run(_FIND, selector, text),
            lambda: f"{selector} {text!r} in {self.run('return document.body.innerText')!r}",
        )

    def _act(self, selector, text, action, body):
        element = self.find(selector, text)
        self.run("arguments[0].scrollIntoView({ block: 'center' })", element)
        until(lambda: self.run(_SETTLED), "the page to settle")
        (reference,) = element.values()
        self.command(f"/element/{reference}/{action}", body)

    def tap(self, text, selector="button"):
        time.sleep(0.7)  # A page ignores a quick second tap on one spot.
        self._act(selector, text, "click", {})

    def type(self, text):
        self._act("input, textarea", "", "value", {"text": text})

    def inspect(self, name):
        """Every picture is there and nothing is too wide. SCREENSHOTS=DIR keeps a picture."""
        until(lambda: self.run(_SETTLED), f"{name} to settle")
        self.faults += self.run(f"return ({TOO_WIDE})(['', innerWidth])")
        if folder := os.environ.get("SCREENSHOTS"):
            time.sleep(1.5)  # Without a graphics card, the window is painted well after the page has changed.
            Path(folder, f"webkit-{name}.png").write_bytes(base64.b64decode(self.command("/screenshot")))
