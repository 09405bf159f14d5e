"""The doctor, on real devices."""

import socket
import subprocess

from tests.end_to_end.running import COMMAND


def test_doctor_checks_everything_and_names_each_fix(tmp_path, devices):
    def doctor(*arguments):
        command = [
            *COMMAND,
            "doctor",
            "--offline",
            "--listen",
            "127.0.0.1",
            "--data-dir",
            tmp_path,
            *arguments,
        ]
        done = subprocess.run(command, env=devices.env, text=True, capture_output=True, timeout=120)
        assert done.returncode == 1, done.stderr
        return {line[4:].split(":")[0]: line for line in done.stdout.splitlines()}

    report = doctor("--port", "0")
    assert set(report) == {"Models", "Hearing", "Voice", "Microphone", "Echo", "Data", "Port", "Address"}
    assert all(report[part].startswith("ok") for part in ("Hearing", "Voice", "Microphone", "Port"))
    assert "join a Wi-Fi network" in report["Address"]
    subprocess.run(["pactl", "set-source-mute", "room.monitor", "1"], env=devices.env, check=True)
    with socket.create_server(("127.0.0.1", 0)) as busy:
        report = doctor("--port", str(busy.getsockname()[1]))
    assert "unmute" in report["Microphone"]
    assert "--port" in report["Port"]
