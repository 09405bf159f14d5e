"""Whole games through real sound, by a player who knows only what the host said aloud."""

import time
from contextlib import closing

import pytest

from host.party.state import Party
from host.party.store import Store
from speech import models
from tests.audio import need_whisper, synthesize
from tests.blindfolded import PLAYERS, SHORT_GAMES
from tests.blindfolded.player import NAME
from tests.end_to_end.running import RunningHost
from tests.hosting import token

SILENCE_S = 10
# A robot moves sooner than this, so a silence this long is the player's to fill.
PAUSE_S = 0.9


class AudibleTable:
    """Of the whole view it reads the captions, which are what was said, and whether the host is speaking."""

    def __init__(self, host, pulse):
        self._host, self._pulse, self._heard = host, pulse, 0

    def wait(self):
        host, since = self._host, time.monotonic()
        patience = PAUSE_S if host.captions[self._heard :] else SILENCE_S
        while time.monotonic() - since < patience:
            if host.view["host"]["busy"]:
                since, patience = time.monotonic(), PAUSE_S
            time.sleep(0.02)
        lines = host.captions[self._heard :]
        self._heard += len(lines)
        return lines

    def say(self, words):
        self._pulse.play(synthesize(words))
        return self.wait()

    def write(self, text):
        assert self._host.send(token(NAME), type="write", text=text)["ok"]
        return self.wait()


@pytest.mark.full
@pytest.mark.parametrize("game", SHORT_GAMES)
def test_a_whole_game_with_no_screen(tmp_path, pulse, game):
    need_whisper()
    if not models.find("minilm"):
        pytest.skip("the MiniLM model is not installed")
    seed, moves = SHORT_GAMES[game]
    with closing(Store(tmp_path / "data")) as store:
        store.save(Party(seed=seed, settings={"speed": "1.3"}))
    with RunningHost(tmp_path / "data", env=pulse.env) as host:
        host.printed("Understanding free speech")
        table = AudibleTable(host, pulse)
        assert host.send(token(NAME), type="join", name=NAME)["ok"]
        table.wait()
        player = PLAYERS[game](table)
        try:
            winners = player.play()
        finally:
            print(*player.transcript, sep="\n")
            print(f"Of {player.sentences} sentences, {player.repeats} had to be repeated", end=", ")
            print(f"and {player.confirmations} confirmed.")
        assert winners == [host.seat(seat)["name"] for seat in host.view["match"]["winners"]]
    assert set(player.did) >= moves
    assert player.repeats <= 1 + player.sentences // 10
