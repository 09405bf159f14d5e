"""Whole games by ear, on the instant clock, with the player's words taken as written."""

from contextlib import closing

import pytest

from host.photos.library import Library
from tests.blindfolded import PLAYERS, SHORT_GAMES
from tests.blindfolded.player import NAME
from tests.hosting import Hosted
from tests.sizes import in_full


class InstantTable:
    def __init__(self, hosted):
        self._hosted, self._heard = hosted, len(hosted.said)

    def _news(self):
        hosted = self._hosted
        hosted.listen()
        lines, self._heard = hosted.said[self._heard :], len(hosted.said)
        return lines

    def say(self, words):
        self._hosted.says(words)
        return self._news()

    def write(self, text):
        self._hosted.do(NAME, "write", text=text)
        return self._news()

    def wait(self):
        for _ in range(200):
            if self._hosted.said[self._heard :]:
                break
            self._hosted.loop.run(0.1)
        return self._news()


@pytest.mark.parametrize("seed", [0, 8, *in_full(1, 2, 3)])
@pytest.mark.parametrize("game", PLAYERS)
def test_a_player_who_only_listens_reaches_the_end(game, seed):
    hosted = Hosted(NAME, seed=seed)
    player = PLAYERS[game](InstantTable(hosted))
    assert player.play() == [hosted.name(seat) for seat in hosted.view()["match"]["winners"]]
    assert player.repeats == 0, "\n".join(player.transcript)


@pytest.mark.parametrize("game", SHORT_GAMES)
def test_the_games_that_are_played_through_real_sound_call_for_every_move(game, tmp_path):
    """A change to the deck or the robots can spoil a seed, which the long test would show only much later."""
    seed, moves = SHORT_GAMES[game]
    with closing(Library(tmp_path)) as library:  # With one, as in the real command, both sides are dealt.
        player = PLAYERS[game](InstantTable(Hosted(NAME, seed=seed, library=library)))
        player.play()
    assert set(player.did) >= moves
