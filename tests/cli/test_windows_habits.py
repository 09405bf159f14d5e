"""What Windows does differently, brought about here. `test_windows.py` runs the real thing."""

import _thread
import os
import signal
import subprocess
import threading
import time

from host.party.loop import Loop
from tests.end_to_end.running import COMMAND


def test_redirected_output_is_utf8_whatever_the_code_page(tmp_path):
    def run(*arguments):
        env = os.environ | {"PYTHONIOENCODING": "cp1252"}
        command = [*COMMAND, "--offline", "--data-dir", tmp_path, *arguments]
        return subprocess.run(command, env=env, capture_output=True, timeout=120)

    assert "“".encode() in run("demo", "--fast", "--seed", "5").stdout
    assert "할머니.txt".encode() in run("--questions", "할머니.txt").stderr


def test_the_loop_notices_a_signal_that_does_not_interrupt_its_wait():
    loop, stopped = Loop(), threading.Event()
    in_time = []

    def press_ctrl_c():
        time.sleep(0.3)  # lets the loop begin its wait
        _thread.interrupt_main()
        in_time.append(stopped.wait(20))
        loop.stop()

    presser = threading.Thread(target=press_ctrl_c)
    before = signal.signal(signal.SIGINT, lambda *_: loop.stop())
    try:
        loop.set_timer("distant", 600, lambda: None)
        loop.post(presser.start)
        loop.run()
    finally:
        stopped.set()
        signal.signal(signal.SIGINT, before)
    presser.join()
    assert in_time == [True]
