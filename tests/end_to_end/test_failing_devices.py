"""A speaker or a microphone fails under the real command."""

import os
import signal
import subprocess

from tests.end_to_end.running import RunningHost, until
from tests.hosting import token


def test_the_table_is_told_once_of_lost_devices_and_ctrl_c_leaves_no_process(tmp_path, devices):
    with RunningHost(tmp_path / "data", env=devices.env) as host:
        host.wait(lambda: host.view["host"]["speaker"] and host.view["host"]["microphone"])
        devices.stop()
        host.wait(lambda: any("follow the captions" in caption for caption in host.captions))
        assert host.send(token("Maria"), type="join", name="Maria")["ok"]
        devices.start()
        host.wait(lambda: "My voice is back!" in host.captions and host.view["host"]["microphone"])
        assert sum("follow the captions" in caption for caption in host.captions) == 1
        os.killpg(host.process.pid, signal.SIGINT)  # as a terminal sends it
        assert host.process.wait(30) == 0

    def living():
        rows = subprocess.check_output(["ps", "-A", "-o", "pgid=,stat="], text=True).splitlines()
        return [row for row in rows if int(row.split()[0]) == host.process.pid and "Z" not in row]

    until(lambda: not living(), "the workers to end")
