"""Every worker of a real host is stopped in the middle of a game."""

import os
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
import soundfile

from tests.end_to_end.running import RunningHost


def workers(host):
    found = subprocess.run(["pgrep", "-P", str(host.process.pid)], capture_output=True, text=True)
    return set(map(int, found.stdout.split()))


@pytest.mark.full
def test_the_game_is_told_to_its_captions_and_then_aloud_again(tmp_path, pulse):
    with RunningHost(tmp_path / "data", "demo", "--seed", "1", env=pulse.env) as host:
        host.printed("Listening with ")
        stopped = workers(host)
        assert stopped
        for pid in stopped:
            with suppress(ProcessLookupError):  # The one that draws cards comes and goes.
                os.kill(pid, signal.SIGSTOP)
        host.wait(lambda: not any(Path(f"/proc/{pid}").exists() for pid in stopped), "their end")
        told = len(host.captions)
        with pulse.record(tmp_path / "room.wav"):
            host.wait(lambda: len(host.captions) > told + 3, "more of the game")
        assert np.abs(soundfile.read(tmp_path / "room.wav")[0]).max() > 0.78  # No effect is this loud.
        host.wait(lambda: len(workers(host)) >= 2, "a new voice and a new ear")
