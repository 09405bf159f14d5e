"""On Windows, antivirus holds a fresh file while it scans it, and until then nobody can move or delete it."""

import time
from collections.abc import Callable
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

WAITS_S = (0.1, 0.2, 0.5, 1.0, 2.0, 4.0, 8.0)  # Scanning the largest model takes some seconds.


def when_unlocked(action: Callable[P, T], *args: P.args, **keywords: P.kwargs) -> T:
    """Does something to a file, and tries again for as long as a scan could be what forbids it."""
    for wait in WAITS_S:
        try:
            return action(*args, **keywords)
        except PermissionError:
            time.sleep(wait)
    return action(*args, **keywords)
