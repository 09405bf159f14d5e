import json
import os
import socket
import subprocess

import pytest
import soundfile

from host.app.addresses import ranked
from tests.api.test_surface import table_rows
from tests.audio import RATE, PrivatePulse, synthesize
from tests.end_to_end.running import COMMAND, RunningHost


@pytest.fixture
def run(tmp_path):
    def run(*arguments, **env):
        env = os.environ | {"PARTYHOST_DATA_DIR": str(tmp_path / "data"), "PARTYHOST_OFFLINE": "1"} | env
        command = [*COMMAND, *map(str, arguments)]
        return subprocess.run(command, env=env, cwd=tmp_path, text=True, capture_output=True, timeout=600)

    return run


def assert_mistake(done, cause):
    assert done.returncode == 2
    assert cause in done.stderr
    assert len(done.stderr.splitlines()) == 1


@pytest.mark.parametrize("players", range(3, 7))
def test_demo_plays_to_a_winner(run, players, tmp_path):
    done = run("demo", "--fast", "--players", players, "--seed", 5)
    assert done.returncode == 0
    assert done.stdout.splitlines()[-1].startswith("Winner: ")
    assert f"\nNumber {players - 1}.\n“" in done.stdout
    assert f"Number {players}" not in done.stdout
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("players", [2, 5, 8])
def test_demo_plays_foto_feud(run, players):
    done = run("demo", "--fast", "--game", "feud", "--players", players, "--seed", 5)
    assert "This is Foto Feud!" in done.stdout
    assert done.stdout.splitlines()[-1].startswith("Winner: ")


@pytest.mark.parametrize("game", ["awkward", "feud"])
def test_a_tutorial_plays_through_by_itself(run, game):
    done = run("tutorial", game, "--fast")
    assert done.returncode == 0
    assert "all there is to it" in done.stdout


def test_a_seed_decides_the_demo(run):
    first, again, other = (run("demo", "--fast", "--seed", seed).stdout for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.full
def test_demo_records_the_narration_at_its_natural_pace(run, tmp_path):
    done = run("demo", "--fast", "--players", 3, "--seed", 1, "--record", "game.wav")
    words_a_minute = len(done.stdout.split()) / soundfile.info(tmp_path / "game.wav").duration * 60
    assert 80 < words_a_minute < 200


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


@pytest.mark.parametrize(
    ("ask", "meanings"),
    [
        ("favorite", {"My favorite is number three.": {"answer": 3}, "Repeat that.": {"command": "repeat"}}),
        (
            "author",
            {"Number two is Maria.": {"answer": 2, "player": "Maria"}, "It was Tom.": {"player": "Tom"}},
        ),
        ("yes-no", {"That's right.": {"yes": True}, "Can somebody pass the potatoes?": None}),
    ],
)
def test_hear_prints_one_line_for_each_recording(run, tmp_path, ask, meanings):
    files = [f"{number}.wav" for number in range(len(meanings))]
    for file, text in zip(files, meanings, strict=True):
        soundfile.write(tmp_path / file, synthesize(text), RATE)
    done = run("hear", "--ask", ask, "--players", "Maria,Tom,Nana Jo", "--answers", 3, *files)
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(line["file"], line["meaning"]) for line in lines] == list(
        zip(files, meanings.values(), strict=True)
    )
    (_, listed), *_ = (row for row in table_rows("Commands") if "hear --ask" in "".join(row[0]))
    assert {key for line in lines for key in (*line, *(line["meaning"] or ()))} <= set(listed)


def test_the_home_network_comes_before_docker_and_a_vpn():
    interfaces = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("tun0", "192.168.9.2"),
        ("wlan0", "10.0.0.5"),
    ]
    assert ranked(interfaces) == ["10.0.0.5", "192.168.9.2", "172.17.0.1"]
    assert ranked(interfaces[:1]) == ["127.0.0.1"]
