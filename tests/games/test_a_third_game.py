"""The toy game in `coin/` is listed with one line, and then plays like any other."""

from contextlib import closing

import pytest

from host.app.errors import Mistake
from host.cli.program import app
from host.dialogue import wording
from host.dialogue.narration.script import Script
from host.games import GAMES
from speech.recognition.ear import Ear
from tests.audio import spoken
from tests.games.coin import COIN
from tests.games.test_every_games_wording import missing_lines
from tests.hosting import TABLE, Hosted, deck


@pytest.fixture(autouse=True)
def listed(monkeypatch):
    monkeypatch.setitem(GAMES, COIN.name, COIN)
    wording.content.cache_clear()
    yield
    wording.content.cache_clear()


def test_it_is_chosen_and_played_by_voice_and_tap_to_its_winner_across_a_restart(tmp_path):
    table = Hosted("Ann", "Bob", folder=tmp_path / "data")
    assert table.hears("let's play heads or tails").startswith("Heads or Tails it is.")
    table.do("Ann", "start")
    assert table.said[-1] == "Ann, heads or tails?"
    with closing(Ear()) as ear:
        table.overhears(ear, spoken("I call tails"), then=30)
    assert "Tails." in table.said
    assert table.state.tosses == 1
    table = Hosted(folder=tmp_path / "data")
    while table.party.playing:
        offered = table.view(table.mover)["game_moves"][table.seat(table.mover)]
        assert offered == [{"type": "call", "face": "heads"}, {"type": "call", "face": "tails"}]
        table.do(table.mover, "call", face="heads")
    winner = table.name(table.state.winners[0])
    assert f"The game goes to {winner}!" in table.said
    assert f"{winner}, 2." in table.hears("what's the score")


def test_its_setting_is_its_own_and_it_need_not_have_a_tutorial():
    """Foto Feud has a setting of the same name."""
    table = Hosted("Ann", game="feud")
    table.do(TABLE, "choose", setting="laps", choice="endless")
    table.do(TABLE, "choose", setting="game", choice="coin")
    assert table.view()["settings"]["laps"] == "short"
    table.do(TABLE, "choose", setting="laps", choice="long")
    assert table.said[-1] == "First to five."
    assert table.party.settings_of(GAMES["feud"]) == {"laps": "endless"}
    assert table.refused(TABLE, "teach") == "no_lesson"
    assert {"type": "teach"} not in table.view()["party_moves"]
    with pytest.raises(Mistake, match="no tutorial"):
        app(["tutorial", "coin", "--fast"], standalone_mode=False)


def test_the_lobby_offers_only_what_the_next_game_has_a_use_for():
    for game, photos, questions in (("awkward", True, True), ("feud", True, False), ("coin", False, False)):
        view = (table := Hosted("Ann", game=game)).view("Ann")
        assert view["takes"] == {"photos": photos, "questions": questions}
        assert ("side" in view["choices"]) == photos
        assert table.send("Ann", "choose", setting="side", choice="red")["ok"] == photos


def test_with_no_hint_of_its_own_help_puts_the_question_again():
    table = Hosted("Ann", "Bob", game="coin")
    table.do("Ann", "start")
    assert "Ann, heads or tails?" in table.hears("help")
    assert "right twice" in table.hears("how do I win")


def test_a_slip_in_its_wording_is_named():
    table = Hosted("Ann", "Bob", game="coin")
    table.do("Ann", "start")
    script = Script(deck())
    script.party, script.match = table.party, table.party.match
    with pytest.raises(wording.WordingError, match=r"coin.wording.lines.toml has no line `events.toss.edge`"):
        script.lines("events.toss.edge")
    with pytest.raises(
        wording.WordingError, match=r"coin.*`events.toss.right` has \{face\}, but .* host, side"
    ):
        script.lines("events.toss.right", {"side": "heads"})


def test_it_has_every_line_and_one_that_it_lacks_is_named(monkeypatch):
    assert missing_lines("coin") == []
    lacking = ["asks.call", "events.choice.laps.long", "labels.call", "options.call"]
    for key in lacking:
        monkeypatch.delitem(wording.lines("coin"), key)
    assert missing_lines("coin") == lacking


def test_a_setting_and_a_fact_can_be_asked_for_and_a_phrase_may_have_digits():
    table = Hosted("Ann", "Bob", game="coin")
    assert "Shall I add" not in table.says("Pixie, play to 50", then=4)
    assert table.says("Pixie, first to five").endswith("First to five.")
    table.do("Ann", "start")
    table.do("Ann", "call", face="heads")
    assert table.says("Pixie, how many tosses so far?") == "Tosses so far: 1."


def test_a_last_round_is_not_offered_by_a_game_that_would_ignore_it():
    table = Hosted("Ann", "Bob", game="coin")
    table.do("Ann", "start")
    assert table.refused("Ann", "last_round") == "no_last_round"
    assert "last_round" not in [move["type"] for move in table.view("Ann")["party_moves"]]
