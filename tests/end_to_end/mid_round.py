"""The real command with real sound, brought by taps to the middle of a round."""

import contextlib

from tests.end_to_end.running import RunningHost

NAMES = ["Maria", "Tom", "Grandma", "Henry"]


def write_answers(host, texts):
    for seat, text in zip(host.game["writers"], texts, strict=True):
        assert host.send(host.seat(seat)["name"].ljust(32, "0"), type="write", text=text)["ok"]


def read_again(host, texts, before_writing=lambda: None):
    """The roller is skipped, so that a new round comes to its reading."""
    host.send(type="skip", seat=host.game["roller"])
    host.hurry_to(lambda: host.game["phase"] == "roll")
    host.send(type="roll")
    host.hurry_to(lambda: host.game["phase"] == "write" and not host.view["host"]["busy"])
    before_writing()
    write_answers(host, texts)


@contextlib.contextmanager
def host_at_the_favorite(folder, pulse, texts=("soup", "a goat", "the neighbors"), engine=None, voice=None):
    """It is handed over once it has read the answers out, and so has had time to learn its echo."""
    options = [*(["--engine", engine] if engine else []), *(["--voice", voice] if voice else [])]
    with RunningHost(folder / "data", *options, env=pulse.env) as host:
        host.wait(lambda: host.view["host"]["microphone"] and host.view["host"]["speaker"], host.output)
        for name in NAMES:
            assert host.send(name.ljust(32, "0"), type="join", name=name)["ok"]
        host.send(type="start")
        host.hurry_to(lambda: host.game["phase"] == "roll")
        host.send(type="roll")
        host.hurry_to(lambda: host.game["phase"] == "write")
        write_answers(host, texts)
        host.wait(lambda: host.game["phase"] == "favorite", "the reading")
        host.wait_for_quiet()
        yield host
