import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from speech import worker as worker_module
from speech.errors import SpeechError
from speech.worker import Worker, WorkerTimeout
from tests.end_to_end.running import until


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


@pytest.mark.parametrize("size", [1, 5_000_000], ids=["receiving", "sending more than a pipe holds"])
def test_a_stopped_process_is_timed_out_and_replaced(worker, size):
    stopped = worker.start()
    stopped.send_signal(signal.SIGSTOP)
    with pytest.raises(WorkerTimeout, match=r"The helper failed \(it took too long"):
        worker.call("builtins:len", bytes(size), timeout=0.2)
    assert stopped.wait(60) == -signal.SIGKILL
    assert worker.call("builtins:len", bytes(size), timeout=60) == size


def test_a_process_that_stops_while_it_loads_is_timed_out(monkeypatch):
    monkeypatch.setattr(worker_module, "LOAD_TIMEOUT_S", 0.5)
    with pytest.raises(WorkerTimeout):
        Worker("The helper", "signal:raise_signal", int(signal.SIGSTOP)).start()


def test_a_launch_that_hangs_is_timed_out_and_leaves_no_process_when_it_returns(worker, monkeypatch):
    disk_is_back, launch, launched = threading.Event(), subprocess.Popen, []

    def launch_from_a_stuck_disk(*args, **keywords):
        disk_is_back.wait()
        launched.append(launch(*args, **keywords))
        return launched[0]

    monkeypatch.setattr(subprocess, "Popen", launch_from_a_stuck_disk)
    monkeypatch.setattr(worker_module, "LOAD_TIMEOUT_S", 0.1)
    monkeypatch.setattr(worker_module, "EXIT_WAIT_S", 0.1)
    with pytest.raises(WorkerTimeout):
        worker.start()
    disk_is_back.set()
    assert until(lambda: launched and launched[0].returncode, "the late process to end") == -signal.SIGKILL


def test_a_process_that_outlasts_its_kill_is_left_behind(worker, monkeypatch):
    monkeypatch.setattr(worker_module, "EXIT_WAIT_S", 0.1)
    stuck = worker.start()
    stuck.send_signal(signal.SIGSTOP)
    stuck.kill = lambda: None  # A process in the kernel takes no signal either.
    try:
        with pytest.raises(WorkerTimeout):
            worker.call("builtins:len", bytes(5_000_000), timeout=0.1)
        assert worker.call("getpid", timeout=60) != stuck.pid
        assert stuck.poll() is None
    finally:
        os.kill(stuck.pid, signal.SIGKILL)


def test_closing_frees_a_caller_from_a_process_that_outlasts_its_kill(worker, monkeypatch, tmp_path):
    monkeypatch.setattr(worker_module, "EXIT_WAIT_S", 0.1)
    stuck = worker.start()
    stuck.kill = lambda: None
    code = f"import time; open({str(tmp_path / 'begun')!r}, 'w').close(); time.sleep(600)"
    with ThreadPoolExecutor() as pool:
        try:
            call = pool.submit(worker.call, "builtins:exec", code, {}, timeout=600)
            until((tmp_path / "begun").exists, "the call to begin")
            pool.submit(worker.close).result(60)
            assert "closed" in str(call.exception(60))
        finally:
            os.kill(stuck.pid, signal.SIGKILL)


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


def test_an_orphan_ends_even_if_native_code_keeps_the_interpreter_lock(tmp_path):
    os.mkfifo(fifo := tmp_path / "held")
    script = f"""
import os
from speech.worker import Worker
worker = Worker("", "importlib:import_module", "os")
worker.call("open", {str(fifo)!r}, os.O_WRONLY, timeout=30)
hang = f"import ctypes; libc = ctypes.PyDLL(None); libc.kill({{os.getpid()}}, 9); libc.sleep(100)"
worker.call("builtins:exec", hang, {{}}, timeout=1)
"""
    with subprocess.Popen([sys.executable, "-c", script]):
        subprocess.run(["cat", fifo], timeout=60, check=True)


def test_the_light_modules_stay_light():
    script = (
        "import sys, speech.status, speech.errors, speech.recognition.grammar;"
        "assert 'numpy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
