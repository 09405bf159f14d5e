"""The real command on a private PulseAudio, where the microphone hears the host at full strength."""

import itertools
import time

import pytest

from tests.audio import synthesize
from tests.end_to_end.mid_round import NAMES, host_at_the_favorite, write_answers

pytestmark = pytest.mark.full
TRAPS = ["Lock it in", "Undo", "Number two is Tom", *NAMES, "Pause", "You choose"]
TRIES = 4  # on a busy machine the speaker can stutter, and the host then takes turns for a moment


def talk_over(host, pulse, text):
    """Has the answers read again, and speaks as soon as the first of them has begun."""
    sound = synthesize(text) / 2
    host.send(type="repeat")
    host.wait(lambda: host.view["host"]["caption"].startswith("Number 1"), "the first answer")
    time.sleep(0.4)
    pulse.play(sound)


def test_a_move_can_be_made_over_the_host_and_other_talk_only_holds_it_up(tmp_path, pulse):
    texts = [f"{trap}, she said, and off we all went to the lake" for trap in TRAPS[:3]]
    with host_at_the_favorite(tmp_path, pulse, texts) as host:
        told = len(host.captions)
        talk_over(host, pulse, "Is there any more of that cake")
        host.wait(lambda: any(line.startswith("Number 3") for line in host.captions[told:]), "the rest")
        assert host.game["favorite"] is None
        for _ in range(TRIES):
            talk_over(host, pulse, "My favorite is number two")
            time.sleep(1.5)
            if host.game["favorite"]:
                break
        assert host.game["favorite"] == 2


def test_its_own_voice_makes_no_move_in_a_whole_game(tmp_path, pulse):
    """Every move is tapped, and every line is spoken to its end in a room where nobody else speaks."""
    traps, heard = itertools.cycle(TRAPS), set()

    def quiet_at(*phases):
        def arrived():
            heard.add(host.view["host"]["heard"])
            return host.game["phase"] in phases

        host.wait(arrived, phases)
        return host.game["phase"]

    with host_at_the_favorite(tmp_path, pulse, [next(traps) for _ in range(3)]) as host:
        for last in (False, True):
            if last:
                host.send(type="last_round")
            assert host.game["favorite"] is None
            host.send(type="favorite", answer=1)
            for number, seat in enumerate(host.game["suspects"][:2], 1):
                host.wait_for_quiet()
                host.send(type="guess", answer=number, author=seat)
            host.wait_for_quiet(3)
            assert host.send(type="lock")["ok"]
            quiet_at("reveal")
            if quiet_at("place", "roll", "over") == "place":
                host.wait_for_quiet()
                assert host.send(type="place")["ok"]
            if quiet_at("roll", "over") == "roll":
                host.wait_for_quiet(3)
                assert host.send(type="roll")["ok"]
                quiet_at("write")
                write_answers(host, [next(traps) for _ in range(3)])
                quiet_at("favorite")
            host.wait_for_quiet()
        assert host.game["phase"] == "over"
    assert heard == {""}
    assert not any(line.startswith(("Did you say", "I may have heard", "Undone")) for line in host.captions)
