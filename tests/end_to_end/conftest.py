import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import Locator, expect, sync_playwright

from tests.audio import PrivatePulse
from tests.end_to_end.pages import Pages, unhurried

# The first has the same engine with no windows around it, and opens a page in half the time.
_PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser"]
_MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
_ONLY_THIS_MACHINE = ["--host-resolver-rules=MAP party.test 127.0.0.1, MAP * ~NOTFOUND", "--no-proxy-server"]
# A test's page is gone before an emulated graphics card or an optimizing compiler could pay for itself.
_THRIFTY = ["--disable-gpu", "--js-flags=--max-optimized-bytecode-size=0 --no-maglev"]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    found = [os.environ.get("CHROMIUM"), *map(shutil.which, _PROGRAMS), _MAC_CHROME]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=next(path for path in found if path and Path(path).exists()),
            args=[*_ONLY_THIS_MACHINE, *_THRIFTY],
        )


@pytest.fixture
def pages(browser, monkeypatch):
    monkeypatch.setattr(Locator, "click", unhurried(Locator.click))
    pages = Pages(browser)
    yield pages
    pages.close()


@pytest.fixture
def devices():
    """A speaker and a microphone, for a test in which nobody has to be understood."""
    with PrivatePulse() as pulse:
        yield pulse


@pytest.fixture
def pulse(devices):
    """A test that asks for the devices by this name is `live`, and gets the processor before any other."""
    return devices
