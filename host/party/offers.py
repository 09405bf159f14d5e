"""A page shows a button only for a move that is offered here."""

from collections.abc import Iterator
from dataclasses import replace

from host.games import GAMES
from host.games.game import Move, NotAllowed, Picture, SeatId
from host.party import latecomers, moves, rights, rules
from host.party.change import Resources
from host.party.moves import Request
from host.party.state import Match, Party, Sender, party_settings, prompt_id

_STAND_INS = [Picture(str(number)) for number in range(62)]


def game_moves(party: Party, match: Match, sender: Sender) -> dict[SeatId, list[Move]]:
    if party.paused or match.over:
        return {}
    offers = {
        seat: [
            m for m in match.game.moves(match.state, seat) if rights.may_move(party, match, sender, seat, m)
        ]
        for seat in match.state.seats
    }
    return {seat: offered for seat, offered in offers.items() if offered}


def party_moves(party: Party, sender: Sender, resources: Resources) -> list[Move]:
    """Each move is tried on the rules themselves, so a button and its rule cannot disagree."""
    prompt, resources = prompt_id(party.match), for_rehearsal(resources)
    # A lesson is played through as it starts, which is too slow to try for every page.
    teach = [moves.Teach()] if party.next_game.tutorial.chapters and not party.playing else []
    # The rules treat all the choices of a party's setting alike, so one stands for the rest.
    choices = [
        moves.Choose(setting, choice)
        for setting, choices in party_settings().items()
        if allowed(party, Request(sender, moves.Choose(setting, choices[0]), prompt), resources)
        for choice in choices
    ]
    return [
        *teach,
        *choices,
        *(
            move
            for move in _candidates(party, sender)
            if allowed(party, Request(sender, move, prompt), resources)
        ),
    ]


def _stand_ins(party: Party) -> list[Picture]:
    return _STAND_INS


def for_rehearsal(resources: Resources) -> Resources:
    """Real pictures are slow to list."""
    return resources if resources.pictures is _stand_ins else replace(resources, pictures=_stand_ins)


def rehearse(party: Party, request: Request, resources: Resources) -> Party | None:
    """Returns what a request would lead to, or None if it is refused."""
    try:
        return rules.apply(party, request, for_rehearsal(resources))[0]
    except NotAllowed:
        return None


def allowed(party: Party, request: Request, resources: Resources) -> bool:
    return rehearse(party, request, resources) is not None


def _candidates(party: Party, sender: Sender) -> Iterator[Move]:
    yield from (moves.Start(), moves.AddBot(), moves.Claim(), moves.Pause(), moves.Resume(), moves.Undo())
    yield from (moves.LastRound(True), moves.LastRound(False), moves.EndGame(), moves.StartFresh())
    yield from (moves.TurnPage(1), moves.TurnPage(-1), moves.StopTeaching())
    own = {k: v for game in (*GAMES.values(), party.next_game) for k, v in game.settings.choices.items()}
    yield from (moves.Choose(setting, choice) for setting, choices in own.items() for choice in choices)
    yield from (moves.MoveUp(seat.id) for seat in party.seats)
    yield from (moves.Admit(person, True) for person in party.knocks)
    if party.playing:
        yield from (moves.Skip(seat) for seat in party.playing.prompt.waiting)
        for late in (one for seat in latecomers.waiting(party) for one in seat.people):
            if late.phone in (None, sender.phone):
                yield from (moves.TakeSeat(late.id, seat) for seat in party.playing.state.seats)
    # Trying every couple would be slow at a big table; the smallest seats stand for the rest.
    smallest = sorted((seat for seat in party.seats if not seat.bot), key=lambda seat: len(seat.people))
    for person in party.people:
        yield from (moves.Remove(person.id), moves.HandOver(person.id), moves.Unpair(person.id))
        yield moves.Rename(person.id, person.name)
        if partner := next((seat.people[0] for seat in smallest if person not in seat.people), None):
            yield moves.Pair(person.id, partner.id)
