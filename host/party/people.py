"""People change who is here by joining, pairing, leaving and organizing."""

from host.games.game import NotAllowed, require
from host.party import latecomers, moves, names, play_along, seating
from host.party.change import Change
from host.party.moves import News
from host.party.state import Person, PersonId, organizes, speaks_for_the_table


def apply(change: Change, move: moves.PartyMove) -> None:
    party, me = change.party, change.me
    match move:
        case moves.Join(name):
            require(me is None and change.sender.phone, "already_here")
            change.set(
                knocks={who: phone for who, phone in party.knocks.items() if phone != change.sender.phone}
            )
            seating.add(change, names.checked(party, name), change.sender.phone)
        case moves.Knock(name):
            _knock(change, name)
        case moves.Admit(person_id, yes):
            _admit(change, change.person(person_id), yes)
        case moves.AddPerson(name):
            seating.add(change, names.checked(party, name))
        case moves.AddBot():
            game = party.playing.game if party.playing else party.next_game
            require(len(party.seats) < game.seats[-1], "seats_full")
            seating.add_bot(change)
        case moves.Rename(person_id, name):
            person = _in_my_care(change, person_id)
            name = names.checked(party, name, renaming=person)
            seating.update_person(change, person, name=name, say="", heard_as="")
        case moves.NameHeard(person_id, sounds):
            person = change.person(person_id)
            seating.update_person(change, person, heard_as=sounds)
            change.tell(News("learned", person.name))
        case moves.Respell(person_id, say):
            person = _in_my_care(change, person_id)
            require(len(say) <= 2 * names.LONGEST_NAME, "long_name", most=2 * names.LONGEST_NAME)
            seating.update_person(change, person, say=names.tidy(say))
            change.tell(News("respelled", person.name))
        case moves.Pair(person_id, partner_id):
            _pair(change, _in_my_care(change, person_id), change.person(partner_id))
        case moves.TakeSeat(person_id, seat_id):
            latecomers.take_seat(change, _in_my_care(change, person_id), seat_id)
        case moves.Seal():
            require(me and party.playing, "not_now")
            assert me
            change.set(sealed=party.sealed | {party.seat_of(me).id: None})
            play_along.forget(change, me)
        case moves.Unpair(person_id):
            _unpair(change, _in_my_care(change, person_id))
        case moves.Remove(person_id):
            person = change.person(person_id)
            require(person == me or speaks_for_the_table(party, change.sender), "organizer_only")
            change.tell(News("left", person.name))
            seating.stand_up(change, person)
            seating.say_farewell(change, person.phone if person != me else None, "removed")
        case moves.MoveUp(seat_id):
            require(not party.playing, "between_games_only")
            at = next((at for at, seat in enumerate(party.seats) if seat.id == seat_id), 0)
            require(at, "not_now")
            seats = list(party.seats)
            seats.insert(at - 1, seats.pop(at))
            change.set(seats=tuple(seats))
        case moves.HandOver(person_id):
            person = change.person(person_id)
            require(person.phone, "organizer_needs_phone")
            if person.id != party.organizer:
                change.tell(News("organizer", person.name))
            elif claimant := party.person(party.claim):
                change.tell(News("claim_refused", claimant.name))
            change.set(organizer=person.id, claim=None)
        case moves.Claim():
            if me is None or me.id == party.organizer or party.claim:
                raise NotAllowed("not_now")
            change.set(claim=me.id)
            change.tell(News("claim", me.name))


def _in_my_care(change: Change, person_id: PersonId) -> Person:
    """People look after themselves and anyone without a phone. The organizer looks after everyone."""
    person = change.person(person_id)
    require(
        person == change.me or not person.phone or speaks_for_the_table(change.party, change.sender),
        "organizer_only",
    )
    return person


def _knock(change: Change, name: str) -> None:
    require(change.me is None and change.sender.phone, "already_here")
    person = names.namesake(change.party, name)
    if person is None or person.bot:
        raise NotAllowed("no_such_person")
    if change.party.knocks.get(person.id) == change.sender.phone:
        return
    # The first knock stands until answered: a second phone must not slip in under its approval.
    require(person.id not in change.party.knocks, "already_knocking", name=person.name)
    require(change.sender.phone not in change.party.knocks.values(), "not_now")
    change.set(knocks=change.party.knocks | {person.id: change.sender.phone})
    change.tell(News("knock", person.name))


def _admit(change: Change, person: Person, yes: bool) -> None:
    party = change.party
    require(person.id in party.knocks, "not_now")
    if not organizes(party, change.sender):
        # An organizer who lost their phone cannot vouch for themselves, so anyone can, after a wait (T6).
        require(person.id == party.organizer, "organizer_only")
        if yes:
            require(party.vouched_for is None, "not_now")
            change.set(vouched_for=person.id)
            change.tell(News("vouched", person.name))
            return
    change.set(knocks={who: phone for who, phone in party.knocks.items() if who != person.id})
    if not yes:
        seating.say_farewell(change, party.knocks[person.id], "refused")
        return
    seating.update_person(change, person, phone=party.knocks[person.id])
    seating.say_farewell(change, person.phone, "replaced")
    play_along.forget(change, person)
    new_phones = tuple(dict.fromkeys((*party.new_phones, person.id)))
    change.set(sealed=party.sealed | {party.seat_of(person).id: None}, new_phones=new_phones)
    change.tell(News("back", person.name))


def _require_free_to_move(change: Change, person: Person) -> None:
    """Where a game takes no latecomers, nobody could come back to a seat that they gave up."""
    if match := change.party.playing:
        watching = change.party.seat_of(person).id not in match.state.seats
        require(watching or match.game.rounds.takes_latecomers, "between_games_only")
        require(match.game.rounds.between(match.state), "between_rounds_only")


def _pair(change: Change, person: Person, partner: Person) -> None:
    _require_free_to_move(change, person)
    seat = change.party.seat_of(partner)
    require(not person.bot and not partner.bot, "bots_play_alone")
    require(person not in seat.people, "already_partners")
    require(len(seat.people) < change.party.largest_team, "seat_full", name=seat.name)
    if change.party.playing:  # One of the two seats gives up its score.
        is_concerned = change.me in (person, *seat.people)
        require(is_concerned or speaks_for_the_table(change.party, change.sender), "organizer_only")
    seating.pair(change, person, seat)


def _unpair(change: Change, person: Person) -> None:
    _require_free_to_move(change, person)
    require(len(change.party.seat_of(person).people) > 1, "not_now")
    if match := change.party.playing:
        require(len(match.state.seats) < match.game.seats[-1], "seats_full")
    seating.unpair(change, person)
