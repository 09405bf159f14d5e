"""Robots play a game, or a tutorial, by themselves."""

import pytest
import soundfile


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
