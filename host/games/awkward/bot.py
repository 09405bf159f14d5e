"""The bot guesses blind, and never looks at who wrote what."""

from random import Random

from host.games.awkward import pieces
from host.games.awkward.answers import has_word
from host.games.awkward.moves import Favorite, Guess, Lock, Place, Roll, Write
from host.games.awkward.state import Awkward
from host.games.game import Content, Move, SeatId


def _ideas(state: Awkward, content: Content, chance: Random) -> list[str]:
    """Half are built from the round's pictures, so that an answer of that form gives nobody away."""
    asked = state.menu[(state.round.question or 0) - 1]
    fitting = (q["ideas"] for menu in content["menus"].values() for q in menu if q["text"] == asked)
    written, deal = next(fitting, content["ideas"]), pieces.deal(state)
    built = [deal.answer(chance) for _ in written if content["menus"]]  # A lesson's stand-ins have no menu.
    return [idea for idea in dict.fromkeys([*written, *built]) if not has_word(idea, state.rude)]


def idea(state: Awkward, content: Content, chance: Random) -> str:
    """Ideas come from the bots' own pool, so that a bot's answer could be anyone's."""
    return chance.choice(_ideas(state, content, chance)) if state.phase == "write" else ""


def bot(state: Awkward, seat: SeatId, content: Content) -> Move:
    now = state.round
    chance = Random(state.seed + len(now.guesses))
    match state.phase:
        case "write":
            ideas = _ideas(state, content, chance)
            # Every bot shuffles alike and takes its own place in the list, so no two write the same.
            return Write(chance.sample(ideas, len(ideas))[state.writers.index(seat)])
        case "favorite":
            return Favorite(chance.choice(now.numbers))
        case "guess" if now.unguessed:
            unnamed = [suspect for suspect in state.suspects if suspect not in now.guesses.values()]
            return Guess(chance.choice(unnamed), now.unguessed[0])
        case "guess":
            return Lock()
        case "place":
            return Place()
    return Roll()
