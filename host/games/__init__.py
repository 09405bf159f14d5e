"""A new game is a folder of rules and wording, listed here, with a page of its name."""

from typing import Any

from host.games.awkward import AWKWARD
from host.games.contract import Game
from host.games.feud import FEUD

GAMES: dict[str, Game[Any]] = {game.name: game for game in (AWKWARD, FEUD)}
FIRST_GAME = next(iter(GAMES))
