"""A sender may move only for some seats. Secret moves are strictest, as they show who wrote what."""

from host.games.game import Move, SeatId
from host.party.state import HOST, Match, Party, Sender, organizes


def may_move(party: Party, match: Match, sender: Sender, seat_id: SeatId, move: Move) -> bool:
    if sender == HOST:
        return True
    me, seat = party.owner(sender.phone), party.seat(seat_id)
    if me in seat.people:
        return True
    if move.secret:
        if me is None or seat.has_phone or seat.bot:
            return False
        open_to_me = seat_id not in match.prompt.answered or party.sealed.get(seat_id) == me.id
        return open_to_me and _lendable(party, match, party.seat_of(me).id)
    if move.organizer_may and organizes(party, sender):
        return True
    # The microphone and the table screen are everyone's; a phone also taps for those who have none.
    return not seat.bot and (sender.kind != "phone" or not seat.has_phone)


def _lendable(party: Party, match: Match, lender: SeatId) -> bool:
    """The mover's phone is lent only when it is the only one."""
    return lender != match.prompt.mover or _only_seat_with_a_phone(party, lender)


def _only_seat_with_a_phone(party: Party, seat_id: SeatId) -> bool:
    return not any(seat.has_phone for seat in party.seats if seat.id != seat_id)


def must_seal(party: Party, sender: Sender, seat_id: SeatId) -> bool:
    """A secret typed on a borrowed phone, or on one that goes round the table, is not shown again."""
    seat = party.seat(seat_id)
    passed_round = _only_seat_with_a_phone(party, seat_id) and any(
        not other.has_phone and not other.bot for other in party.seats
    )
    return party.owner(sender.phone) not in seat.people or passed_round


def may_hold(party: Party, sender: Sender) -> bool:
    """The hold-to-talk button is on the mover's phone, or on every phone when the mover has none."""
    mover = party.playing.prompt.mover if party.playing and not party.paused else None
    anyones = mover is None or not party.seat(mover).has_phone
    return party.setting("hearing") == "hold" and (
        anyones or party.owner(sender.phone) in party.seat(mover or "").people
    )
