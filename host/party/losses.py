"""What a move would destroy is found by trying it on the rules, so no move can forget its warning.

Taps and speech get the same facts. They come from what the table has been told, and name no author.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from host.games.facts import Fact
from host.games.game import Event, Move, NotAllowed
from host.games.lesson import StandIn
from host.party import moves, rules
from host.party.change import Resources
from host.party.earnings import held_by
from host.party.moves import News, Request
from host.party.offers import for_rehearsal
from host.party.state import Match, Moment, Party, prompt_id


def losses(moment: Moment, request: Request, resources: Resources, then: Sequence[Move] = ()) -> list[Fact]:
    """A move that would be refused loses nothing."""
    if isinstance(request.move, moves.Choose) and not then:
        return []  # A warning before the filter is tightened would tell what has been written.
    before = after = moment.party
    events: list[Event] = []
    for number, move in enumerate((request.move, *then)):
        prompt = prompt_id(after.match) if number else request.prompt
        try:
            after, steps = rules.apply(
                after, replace(request, move=move, prompt=prompt), for_rehearsal(resources)
            )
        except NotAllowed:
            break
        events += [step.event for step in steps]
    if not isinstance(request.move, moves.PartyMove):
        # What a play wins or loses is the game itself, and to foretell it would give away secrets.
        return list(_answers(before.playing, after.match)) if before.playing else []
    found = [*_people(moment, after, request), *_passed_over(events)]
    if (match := before.playing) and (moment.caught_up or moment.shown is None):
        found += [*_holdings(before, after), *_progress(match, after.match)]
    elif (shown := moment.shown) and not shown.over:
        found += _while_telling(moment, shown, after, request.move)
    return found


def _people(moment: Moment, after: Party, request: Request) -> Iterator[Fact]:
    before, me = moment.party, moment.party.owner(request.sender.phone)
    # Robots make room for people unasked.
    gone = [one for one in before.people if not after.person(one.id)]
    gone = [one for one in gone if not one.bot or isinstance(request.move, moves.Remove)]
    if gone and gone == [me]:
        yield Fact("you_leave")
    elif gone:
        yield Fact("leave", {"people": [person.name for person in gone]})


def _passed_over(events: Sequence[Event]) -> Iterator[Fact]:
    if stood_in := [seat for event in events if isinstance(event, StandIn) for seat in event.seats]:
        yield Fact("stand_in", {"seats": stood_in})
    elif skipped := [
        event.name for event in events if isinstance(event, News) and event.variant == "skipped"
    ]:
        yield Fact("skipped", {"people": skipped})


def _holdings(before: Party, after: Party) -> Iterator[Fact]:
    old, new = before.match, after.match
    if not (old and new):
        return
    for seat in before.seats:
        if not (held := held_by(old, seat.id)):
            continue
        off = [holding for holding in held if holding not in new.holdings]
        for person in seat.people:
            values: dict[str, object] = {"name": person.name}
            own = [holding for holding in off if person.id == old.owners.get(holding, seat.ids)[0]]
            if not after.person(person.id):
                yield from [Fact("gone", values | {"count": len(own)})] * bool(own)
                continue
            now = after.seat_of(person)
            if own:
                yield Fact("set_aside", values | {"count": len(own)})
            shared = (one for one in held if person.id in old.owners.get(one, ()))
            if left := [one for one in shared if new.holdings.get(one, now.id) != now.id]:
                keeper = after.seat(new.holdings[left[0]]).name
                yield Fact("stay_behind", values | {"count": len(left), "keeper": keeper})
    for lot in new.set_aside:
        owner = after.person(lot.owners[0])
        if owner and before.seat_of(owner).people[1:] and after.seat_of(owner).people == (owner,):
            yield Fact("taken", {"name": owner.name, "count": len(lot.holdings)})


def _revealed(match: Match) -> int:
    return sum(len(memory.answers) for memory in match.game.photos.memories(match.state))


def _answers(before: Match, after: Match | None) -> Iterator[Fact]:
    sent = before.game.writing.unrevealed(before.state)
    lost = sent
    if after and after.number == before.number:
        lost -= after.game.writing.unrevealed(after.state) + _revealed(after) - _revealed(before)
    if sent and lost > 0:
        # With fewer seats and the same question, the round goes on without the leaver.
        is_the_leavers = after and not after.over and len(after.state.seats) < len(before.state.seats)
        goes_on = after and after.game.writing.question(after.state) == before.game.writing.question(
            before.state
        )
        yield Fact("their_answer" if is_the_leavers and goes_on else "answers")


def _progress(before: Match, after: Match | None) -> Iterator[Fact]:
    answers, game = list(_answers(before, after)), before.game
    yield from answers
    if before.lesson:
        return
    if after is None or after.over:
        yield Fact("game" if after else "unfinished_game")
    elif before.prompt.waiting and not after.prompt.waiting:
        yield Fact("too_few")
    elif (
        not answers
        and game.writing.question(before.state)
        and not game.writing.question(after.state)
        and game.rounds.number(before.state) == game.rounds.number(after.state)
    ):
        yield Fact("round")


def _while_telling(moment: Moment, shown: Match, after: Party, move: Move) -> Iterator[Fact]:
    """The saved game is ahead of the table, and a warning must not spoil what is still to be told."""
    party = moment.party
    if party.playing and not moment.has_yet_to_see(party.match) and shown.holdings == party.playing.holdings:
        yield from (*_holdings(party, after), *_progress(party.playing, after.match))
        return
    for seat in party.seats:
        if not shown.lesson and seat.id in shown.state.seats and not all(map(after.person, seat.ids)):
            yield Fact("any_gone")
    if isinstance(move, moves.EndGame | moves.EndWithRound):
        yield Fact("game")
