"""The games. A new one is a folder of rules, listed here, with a wording file and a page of its name."""

from typing import Any

from host.games.awkward import AWKWARD
from host.games.awkward import chapters as awkward
from host.games.feud import FEUD
from host.games.feud import chapters as feud
from host.games.game import Game
from host.games.lesson import Teaching

GAMES: dict[str, Game[Any]] = {game.name: game for game in (AWKWARD, FEUD)}
LESSONS: dict[str, Game[Any]] = {
    AWKWARD.name: Teaching(AWKWARD, awkward.CHAPTERS).as_game(),
    FEUD.name: Teaching(FEUD, feud.CHAPTERS).as_game(),
}
