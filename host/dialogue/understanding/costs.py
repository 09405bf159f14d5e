"""One table of costs turns a candidate's probability into act, ask, wait or ignore.

Ignoring a real request costs one. The choice with the least expected cost is taken.
"""

from math import inf
from typing import Literal, NamedTuple

from host.dialogue import commands
from host.dialogue.conversation.signals import Option
from host.dialogue.understanding.context import Context
from host.dialogue.understanding.decision import Verdict
from host.party import moves

Stakes = Literal["stop", "reply", "answer", "undoable", "final", "party"]


class Costs(NamedTuple):
    wrong_act: float
    wrong_question: float
    waiting: float  # A right move is this much worse for coming at the stretch's next look.


COSTS: dict[Stakes, Costs] = {
    "stop": Costs(0.25, inf, 0.4),  # Holding off a move is always safe.
    "reply": Costs(0.6, inf, 0.2),  # To ask about a "yes" would lead in a circle.
    "answer": Costs(1.15, inf, 0.15),  # Nobody wants to be asked "did you say help?".
    "undoable": Costs(2.9, 0.6, 0.17),
    "final": Costs(3.1, 0.6, 0.25),
    "party": Costs(4.0, 0.6, 0.25),
}
NEEDLESS_QUESTION = 0.4
BUTT_IN = 1.8  # To break into people's talk is worse than a miss. A lone remark in a quiet room is no talk.
MISSED_BY_NAME = 3.0  # Whoever has said her name gets a reply anyway, so a guess costs little more.


def stakes_of(option: Option, context: Context) -> Stakes:
    """The stakes come from what the move would really do just now, which the rules have been asked."""
    if context.talk.pending and isinstance(option.move, commands.Reply | commands.Wait):
        return "stop" if option.move == commands.Wait() else "reply"
    if option.move == commands.Reply(True) or option.final:
        return "final"
    if isinstance(option.move, commands.Command) or not option.legal:
        return "answer"
    return "party" if isinstance(option.move, moves.PartyMove) and option.move != moves.Undo() else "undoable"


def verdict_on(
    probability: float,
    option: Option,
    context: Context,
    *,
    named: bool,
    amid_talk: float,
    may_act: bool,
    may_wait: bool,
) -> Verdict:
    """`amid_talk` is the probability that the words were part of a conversation."""
    stakes, talk = stakes_of(option, context), context.talk
    needs_name = context.moment.party.setting("hearing") == "name" and talk.is_idle
    if needs_name and not named:
        return "ignore"
    if option.move == commands.Wait() and not (named or context.answers_her(option)):
        return "ignore"  # There is nothing to stop.
    is_overheard = stakes in ("final", "party") and not (named or context.answers_her(option))
    costs, wrong = COSTS[stakes], 1 - probability + 1e-9
    if not named and stakes not in ("stop", "reply"):
        act, question = (cost + max(0, BUTT_IN - cost) * amid_talk for cost in costs[:2])
        costs = costs._replace(wrong_act=act, wrong_question=question)
    expected: dict[Verdict, float] = {
        "ignore": probability * (MISSED_BY_NAME if named else 1),
        "confirm": wrong * costs.wrong_question + probability * NEEDLESS_QUESTION,
        "act": wrong * costs.wrong_act if may_act and not is_overheard else inf,
    }
    best = min(expected, key=expected.__getitem__)
    # Waiting may save the cost of a mistake. An overheard change will only ever be asked about.
    at_risk = wrong * COSTS[stakes].wrong_question * 2 if is_overheard else expected[best]
    return "wait" if may_wait and best != "ignore" and at_risk > probability * costs.waiting else best
