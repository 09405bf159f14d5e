"""A player who sees no screen, and knows only what the host has said aloud.

She plays at a `table`, which can do three things:

- `say(words)` speaks, and returns the host's lines up to her next silence.
- `write(text)` types an answer on the player's phone, and returns the same.
- `wait()` returns the host's next lines, or none if she stays silent.
"""

from tests.blindfolded.awkward import AwkwardPlayer
from tests.blindfolded.feud import FeudPlayer

PLAYERS = {"awkward": AwkwardPlayer, "feud": FeudPlayer}
_QUESTIONS = {"ask whose turn", "ask what she holds", "ask advice"}
# Each seed gives a short game in which all of these come up.
SHORT_GAMES = {
    "awkward": (
        2,
        {"write", "roll", "favorite by gist", "guess", "yes to lock", "place as offered", *_QUESTIONS},
    ),
    "feud": (1, {"draw", "pick up", "swap", "discard", "steal", *_QUESTIONS}),
}
