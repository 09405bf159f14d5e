"""The party remembers its questions and its winners from one evening to the next."""

from host.party.change import Change
from host.party.earnings import winners
from host.party.moves import News
from host.party.names import namesake

REMEMBERED_QUESTIONS = 400


def note_what_happened(change: Change) -> None:
    party, match = change.party, change.party.match
    if match is None:
        return
    question = match.game.writing.question(match.state)
    if question and party.met[-1:] != (question,):
        change.set(met=(*(old for old in party.met if old != question), question)[-REMEMBERED_QUESTIONS:])
    if match.over and match.state.winners and not party.champions:
        change.set(champions=tuple(person.name for person in winners(party, match) if not person.bot))


def greet_the_champion(change: Change) -> None:
    """It is said as a game starts, and so only once for each win."""
    party = change.party
    here = [person for name in party.champions if (person := namesake(party, name))]
    if 0 < len(here) <= 2:  # A title that more share is nothing to defend.
        change.tell(News("rematch" if party.games_kept else "champion", " & ".join(one.name for one in here)))
    change.set(champions=())
