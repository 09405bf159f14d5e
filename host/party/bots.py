"""The party decides when a bot moves, and the game decides what it does."""

from host.party.change import Resources
from host.party.moves import Request
from host.party.state import HOST, Party, prompt_id

THINKING_S = 0.3
# A bot waits longer when its move would take a choice from a person: an undo, or a different question.
COURTESY_S = 2.0


def next_bot_move(party: Party, resources: Resources) -> tuple[float, Request] | None:
    """Returns a bot's move, and how long to wait before making it."""
    match = party.playing
    if match is None or party.paused:
        return None
    prompt = match.prompt
    bots = [seat for seat in prompt.waiting if party.seat(seat).bot]
    if not bots or (len(bots) < len(prompt.waiting) and not prompt.answered):
        return None
    move = match.game.bot(match.state, bots[0], resources.content[match.name])
    return COURTESY_S if party.undo else THINKING_S, Request(HOST, move, prompt_id(match), bots[0])
