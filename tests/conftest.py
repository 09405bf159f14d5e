import os

import pytest

# The tests' hosts speak with Piper, on a machine that has Kokoro too, and never fetch it.
os.environ["PARTYHOST_KOKORO"] = "0"

pytest.register_assert_rewrite("tests.end_to_end", "tests.hosting", "tests.games")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "pulse" in item.fixturenames:
            item.add_marker(pytest.mark.live)
