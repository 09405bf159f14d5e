"""While the roller guesses, everyone else may too, and may mark the funniest answer (AR23).

A writer knows their own answer, so even a count of hunches could give it away. Each person's stay in
their own view until the lock, when the game is handed them all.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from host.games.game import Audience, Hunches, Move, NotAllowed, SeatId, View, require
from host.party import moves
from host.party.change import Change
from host.party.state import Match, Moment, Onlookers, Party, Person, prompt_id


def _onlookers(party: Party) -> Onlookers:
    prompt = prompt_id(party.match)
    return party.onlookers if party.onlookers.prompt == prompt else Onlookers(prompt)


def _suspects(party: Party, match: Match | None, me: Person) -> Sequence[SeatId]:
    """Returns whom this person may suspect, which is nobody if they cannot play along just now."""
    seat = party.seat_of(me).id
    if not match or party.paused or seat == match.prompt.mover:
        return ()
    return [suspect for suspect in match.game.play_along.suspects(match.state) if suspect != seat]


def _own(party: Party, match: Match, me: Person) -> int | None:
    """A phone that may not show its seat's answer is not told its number either."""
    seat = party.secrets_of(me)
    return match.game.play_along.own(match.state, seat) if seat else None


def _hunches(party: Party, me: Person) -> Hunches:
    return _onlookers(party).hunches.get(me.id, Hunches(party.seat_of(me).id))


def apply(change: Change, move: moves.Hunch | moves.Funniest | moves.Laugh, prompt: str) -> None:
    party, match, me, onlookers = change.party, change.match, change.me, _onlookers(change.party)
    require(prompt == onlookers.prompt, "stale")
    require(1 <= move.answer <= len(match.game.writing.readings(match.state)), "no_such_answer")
    if isinstance(move, moves.Laugh):
        require(match.game.play_along.suspects(match.state), "not_now")
        change.set(onlookers=replace(onlookers, laughs=onlookers.laughs | {move.answer: move.seconds}))
        return
    if me is None or not (suspects := _suspects(party, match, me)):
        raise NotAllowed("not_now")
    require(move.answer != _own(party, match, me), "own_answer")
    mine = _hunches(party, me)
    if isinstance(move, moves.Hunch):
        require(move.author in suspects, "not_a_suspect")
        others = {number: seat for number, seat in mine.authors.items() if seat != move.author}
        mine = replace(mine, authors=others | {move.answer: move.author})
    else:
        mine = replace(mine, funniest=move.answer)
    change.set(onlookers=replace(onlookers, hunches=onlookers.hunches | {me.id: mine}))


def forget(change: Change, person: Person) -> None:
    """What they left blank would show their answer to whoever has their phone next."""
    onlookers = change.party.onlookers
    others = {who: hunches for who, hunches in onlookers.hunches.items() if who != person.id}
    change.set(onlookers=replace(onlookers, hunches=others))


def hand_in_before(change: Change, seat: SeatId, move: Move) -> None:
    if move == change.match.game.play_along.closed_by:
        onlookers = _onlookers(change.party)
        change.play(seat, Audience(tuple(onlookers.hunches.values()), onlookers.laughs))
        change.set(onlookers=Onlookers())


def view(moment: Moment, me: Person) -> View | None:
    party, shown = moment.party, moment.shown
    if not (shown and moment.caught_up and (suspects := _suspects(party, shown, me))):
        return None
    mine = _hunches(party, me)
    return {
        "suspects": suspects,
        "own": _own(party, shown, me),
        "authors": mine.authors,
        "funniest": mine.funniest,
    }
