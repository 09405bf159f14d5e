import os
import signal
import subprocess
import sys

import pytest

from speech.errors import SpeechError
from speech.worker import Worker


@pytest.fixture
def worker():
    worker = Worker("The helper", "importlib:import_module", "os")
    yield worker
    worker.close()


def test_a_crash_is_reported_and_the_next_call_gets_a_new_process(worker):
    first = worker.call("getpid", timeout=30)
    with pytest.raises(SpeechError, match="The helper failed"):
        worker.call("_exit", 1, timeout=30)
    assert worker.call("getpid", timeout=30) != first


def test_a_hang_is_cut_short():
    worker = Worker("The helper", "importlib:import_module", "time")
    with pytest.raises(SpeechError, match="took too long"):
        worker.call("sleep", 600, timeout=0.1)


def test_neither_ctrl_c_nor_printing_disturbs_it(worker):
    pid = worker.call("getpid", timeout=30)
    os.kill(pid, signal.SIGINT)
    worker.call("write", 1, b"noise", timeout=30)
    assert worker.call("getpid", timeout=30) == pid


def test_closing_is_final_and_leaves_no_process(worker):
    pid = worker.call("getpid", timeout=30)
    worker.close()
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)
    with pytest.raises(SpeechError, match="closed"):
        worker.call("getpid", timeout=30)


def test_it_ends_when_its_parent_is_killed(tmp_path):
    os.mkfifo(fifo := tmp_path / "held")
    script = f"""
import os
from speech.worker import Worker
worker = Worker("", "importlib:import_module", "os")
worker.call("open", {str(fifo)!r}, os.O_WRONLY, timeout=30)
os.kill(os.getpid(), 9)
"""
    with subprocess.Popen([sys.executable, "-c", script]) as parent:
        subprocess.run(["cat", fifo], timeout=60, check=True)  # ends when the worker lets go of it
    assert parent.returncode == -signal.SIGKILL


def test_the_light_modules_stay_light():
    script = (
        "import sys, speech.status, speech.errors, speech.recognition.grammar;"
        "assert 'numpy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
