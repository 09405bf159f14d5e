"""The real command, started on a party that a test has played up to some moment."""

import contextlib

from tests.end_to_end.running import RunningHost
from tests.hosting import Hosted


@contextlib.contextmanager
def hosted(table, tmp_path):
    Hosted(folder=tmp_path / "data", party=table.party).store.close()
    with RunningHost(tmp_path / "data", "--no-audio") as host:
        host.hurry_to(lambda: not host.view["host"]["busy"])
        yield host
