import gc
import os
import signal
import sys
from pathlib import Path

import pytest
from hypothesis import settings

# The tests' hosts speak with Piper, on a machine that has Kokoro too, and never fetch it.
os.environ["PARTYHOST_KOKORO"] = "0"

# Containers often forbid bytecode, and then each host and worker would compile all its libraries again.
if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
    sys.pycache_prefix = os.environ["PYTHONPYCACHEPREFIX"] = str(
        Path(__file__).parents[1] / ".bytecode_cache"
    )
    sys.dont_write_bytecode = False

# A shell's background job ignores Ctrl-C, and so would every host that a test stops with it.
signal.signal(signal.SIGINT, signal.default_int_handler)
# Idle threads of NumPy's would spin on the core that another test needs.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

# Every property test is seeded, and none is timed.
settings.register_profile("seeded", derandomize=True, deadline=None)
settings.load_profile("seeded")

pytest.register_assert_rewrite("tests.end_to_end", "tests.hosting", "tests.games")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "pulse" in item.fixturenames:
            item.add_marker(pytest.mark.live)
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)


def pytest_collection_finish():
    """Searching the collected tests for garbage, again and again, took a tenth of their time."""
    gc.freeze()
    gc.set_threshold(20_000)
