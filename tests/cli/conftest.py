"""The real command is run to its end, on a data folder of its own."""

import os
import subprocess

import pytest

from tests.end_to_end.running import COMMAND


@pytest.fixture
def run(tmp_path):
    def run(*arguments, **env):
        env = os.environ | {"PARTYHOST_DATA_DIR": str(tmp_path / "data"), "PARTYHOST_OFFLINE": "1"} | env
        command = [*COMMAND, *map(str, arguments)]
        return subprocess.run(command, env=env, cwd=tmp_path, text=True, capture_output=True, timeout=600)

    return run
