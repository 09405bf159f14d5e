"""Whoever comes during a game is told when they will play, and may join a team or replace a robot.

A game that takes latecomers seats them as its next round starts. In any other, they can sit down at once.
"""

from typing import Literal

from msgspec.structs import replace

from host.games.game import Arrival, NotAllowed, SeatId, View, require
from host.party import earnings, seating
from host.party.change import Change
from host.party.moves import News
from host.party.state import Match, Moment, Party, Person, Seat


def waiting(party: Party) -> list[Seat]:
    """Returns the seats that have no part in the game in play."""
    match = party.playing
    return [seat for seat in party.seats if match and not match.lesson and seat.id not in match.state.seats]


def _when(match: Match) -> Literal["next_round", "next_game"]:
    return "next_round" if match.game.rounds.takes_latecomers and not match.state.last_round else "next_game"


def _has_room(party: Party, seat: Seat) -> bool:
    return seat.bot or len(seat.people) < party.largest_team


def take_seat(change: Change, person: Person, seat_id: SeatId) -> None:
    party, match = change.party, change.match
    own = party.seat_of(person)
    require(own in waiting(party) and not own.bot and party.dormant_since is None, "not_now")
    seat = next((seat for seat in party.seats if seat.id == seat_id and seat.id in match.state.seats), None)
    if seat is None:
        raise NotAllowed("no_such_person")
    require(_has_room(party, seat), "seat_full", name=seat.name)
    if match.game.rounds.takes_latecomers:
        require(_when(match) == "next_round", "between_games_only")
        wishes = {who: wish for who, wish in party.wishes.items() if who != person.id}
        require(seat_id not in wishes.values(), "seat_spoken_for")
        change.set(wishes=wishes | {person.id: seat_id})
    elif seat.bot:
        _take_over(change, own, seat)
    else:
        seating.pair(change, person, seat)


def _take_over(change: Change, late: Seat, robots: Seat) -> None:
    """The cards come with the seat, since the deck has no others. The robot keeps its awards."""
    change.tell(News("left", robots.name))
    earnings.keep_the_past(change, robots)
    others = (seat for seat in change.party.seats if seat != late)
    change.set(seats=tuple(replace(s, people=late.people) if s == robots else s for s in others))
    change.tell(News("seated", late.name))


def deal_in(change: Change, before: Party) -> None:
    """After any move, those who can be seated are, and a newcomer who cannot is told when."""
    while (late := _next_to_seat(change.party)) is not None:
        _seat(change, late)
    party = change.party
    still_out = [person for seat in waiting(party) if not seat.bot for person in seat.people]
    ids, seats = {person.id for person in still_out}, {seat.id for seat in party.seats}
    change.set(wishes={who: wish for who, wish in party.wishes.items() if who in ids and wish in seats})
    for person in still_out:
        if before.person(person.id) is None and party.dormant_since is None:
            change.tell(News(_welcome(party, change.match), person.name))


def _welcome(party: Party, match: Match) -> Literal["next_round", "next_game", "right_now"]:
    has_room = any(_has_room(party, party.seat(seat)) for seat in match.state.seats)
    return "right_now" if has_room and not match.game.rounds.takes_latecomers else _when(match)


def _next_to_seat(party: Party) -> Seat | None:
    """Those who have asked for a seat go first, so that nobody else is given it."""
    match = party.playing
    if not (match and match.game.rounds.takes_latecomers and match.game.rounds.between(match.state)):
        return None
    late = waiting(party) if party.dormant_since is None else []
    return min(late, key=lambda seat: party.wishes.keys().isdisjoint(seat.ids), default=None)


def _seat(change: Change, late: Seat) -> None:
    party, match = change.party, change.match
    seated = [seat for seat in party.seats if seat.id in match.state.seats]
    wishes = ((one, seat) for one in late.people for seat in seated if party.wishes.get(one.id) == seat.id)
    person, wish = next(((one, seat) for one, seat in wishes if _has_room(party, seat)), (None, None))
    if person and wish and not wish.bot:
        seating.pair(change, person, wish)
    elif len(seated) < match.game.seats[-1]:
        change.tell(News("seated", late.name))
        change.play(late.id, Arrival())
        seating.dismiss_a_bot(change, [wish] if wish else [])  # Its chips go with it.
    elif not seating.dismiss_a_bot(change, [wish] if wish else [*seated, late]):
        seating.share_out(change, late, {seat.id for seat in seated})


def view(moment: Moment, me: Person | None) -> View | None:
    party, shown = moment.party, moment.shown
    if not (me and shown) or shown.over or shown.lesson or party.seat_of(me).id in shown.state.seats:
        return None
    return {
        "when": _when(shown),
        "at_once": not shown.game.rounds.takes_latecomers,
        "wish": party.wishes.get(me.id),
    }
