"""What a command says as it starts, or when it cannot."""

import socket

import pytest

from tests.audio import PrivatePulse
from tests.end_to_end.running import RunningHost


def assert_mistake(done, cause):
    assert done.returncode == 2
    assert cause in done.stderr
    assert len(done.stderr.splitlines()) == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("demo --players 2", "3 to 6 players"),
        ("demo --game chess", "no game called 'chess'"),
        ("demo --fast --record nowhere/game.wav", "Cannot write"),
        ("--port many", "'--port'"),
        ("--listen 127.0.0.1 --port 0 --voice elvis --engine pocketsphinx", "no voice called 'elvis'"),
        ("--data-dir /dev/null/party", "Cannot open the saved party"),
        ("models install klingon", "no model called"),
        ("hear --ask author --players A,a --answers 2 x.wav", "already called"),
        ("--questions nothing.txt", "Cannot read questions"),
        ("evenings export 1999-01-01 album.html", "no evening"),
        ("juggle", "No such command"),
    ],
)
def test_a_mistake_is_one_plain_sentence(run, arguments, cause):
    assert_mistake(run(*arguments.split()), cause)


def test_a_busy_port_is_named(run):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert_mistake(run("--listen", "127.0.0.1", "--port", port, "--no-audio"), f"Port {port} is in use")


def test_a_second_host_on_the_same_data_prints_the_first_ones_link(run, tmp_path):
    with RunningHost(tmp_path / "data", "--no-audio") as first:
        assert_mistake(run("--listen", "127.0.0.1", "--no-audio"), first.join_url)
    assert first.process.returncode == 0


def test_with_no_models_and_no_devices_the_party_starts_and_says_what_it_has(tmp_path):
    unplugged = PrivatePulse().env  # its server is never started
    bare = {"PARTYHOST_MODELS_DIR": str(tmp_path)}
    with RunningHost(
        tmp_path / "data", "--voice", "pyttsx3", "--engine", "pocketsphinx", env=unplugged | bare
    ) as host:
        for start in (
            "Speaking with the system voice",
            "Listening with PocketSphinx",
            "No speaker",
            "No microphone",
        ):
            assert host.printed(start) is not None
        host.wait(lambda: any("tap Start" in caption for caption in host.captions))
        assert not any("127" in caption or "party code" in caption for caption in host.captions)


def test_models_lists_each_with_how_to_get_it(run):
    assert {"vosk", "ljspeech"} <= {line.split()[0] for line in run("models").stdout.splitlines()}
