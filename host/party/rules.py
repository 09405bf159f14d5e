"""`apply` for the whole party: pure, like a game's, and the same whichever game is in play."""

from random import Random

from host.games.game import Absence, Curfew, Ending, NotAllowed, Setup, require
from host.party import moves, people, rights, seating
from host.party.change import Change, Step, Supplies
from host.party.moves import Choice, News, Notice, PartyMove, Request
from host.party.state import SETTINGS, Match, Party, Undo, organizes, prompt_id

UNDO_DEPTH = 12
_ANY_TIME_SETTINGS = ("hearing",)


def apply(party: Party, request: Request, supplies: Supplies) -> tuple[Party, list[Step]]:
    change, move = Change(party, request.sender, supplies), request.move
    stranger = request.sender.kind == "phone" and change.me is None
    require(not stranger or isinstance(move, moves.Join | moves.Knock), "not_seated")
    if answers_a_prompt(request):
        require(request.prompt == prompt_id(party.match), "stale")
    if isinstance(move, PartyMove):
        require(not move.organizer_only or organizes(party, request.sender), "organizer_only")
        _party_move(change, move)
    else:
        _game_move(change, request)
    seating.seat_latecomers(change)
    seating.settle(change)
    return change.party, change.steps


def answers_a_prompt(request: Request) -> bool:
    return not isinstance(request.move, PartyMove) or isinstance(
        request.move, moves.Start | moves.Skip | moves.Undo
    )


def _party_move(change: Change, move: PartyMove) -> None:
    party = change.party
    match move:
        case moves.Choose(setting, choice):
            require(choice in SETTINGS.get(setting, ()), "no_such_choice")
            require(not party.playing or setting in _ANY_TIME_SETTINGS, "between_games_only")
            change.set(settings=party.settings | {setting: choice})
            change.tell(Choice(f"{setting}.{choice}"))
        case moves.Start():
            _start(change)
        case moves.Pause():
            require(not change.match.over and not party.paused, "paused")
            change.set(paused=True)
        case moves.Resume():
            require(party.paused, "not_paused")
            change.set(paused=False)
        case moves.Undo():
            _undo(change)
        case moves.Skip(seat):
            require(seat in change.match.state.seats, "no_such_person")
            change.tell(News("skipped", party.seat(seat).name))
            change.play(seat, Absence())
        case moves.LastRound(on):
            require(change.match.state.last_round != on, "not_now")
            change.tell(Notice("last_round" if on else "more_rounds"))
            change.play(change.match.state.seats[0], Curfew(on))
        case moves.EndGame():
            change.play(change.match.state.seats[0], Ending())
        case _:
            people.apply(change, move)
    change.set(paused=change.party.paused and change.party.playing is not None)


def _start(change: Change) -> None:
    require(not change.party.playing, "already_playing")
    require(change.party.seats, "nobody_here")
    game = change.party.next_game
    change.set(match=None, former=())
    seating.fit(change, game.seats)
    party, chance = change.party, Random(change.party.seed)
    setup = Setup(
        seats=tuple(seat.id for seat in party.seats),
        pictures=change.supplies.pictures(party),
        seed=chance.getrandbits(63),
        content=change.supplies.content[game.name],
        settings={name: party.setting(name) for name in game.settings},
    )
    change.set(seed=chance.getrandbits(63), sealed={})
    change.follow(Match(game.name, change.new_id(), None), game.start(setup))


def _undo(change: Change) -> None:
    party = change.party
    require(not party.paused, "paused")
    require(party.undo, "nothing_to_undo")
    last = party.undo[-1]
    mine = rights.may_move(party, change.match, change.sender, last.seat, moves.Undo())
    require(mine or organizes(party, change.sender), "not_yours_to_undo")
    change.set(match=last.match, undo=party.undo[:-1])
    change.tell(Notice("undone"))


def _game_move(change: Change, request: Request) -> None:
    party, match, move, me = change.party, change.match, request.move, change.me
    require(isinstance(move, match.game.move_types), "not_now")
    require(not party.paused, "paused")
    seat = request.seat or (party.seat_of(me).id if me else match.prompt.mover)
    if seat is None or seat not in match.state.seats:
        raise NotAllowed("sitting_out")
    require(rights.may_move(party, match, request.sender, seat, move), "not_your_seat", seat=seat)
    change.play(seat, move)
    assert change.party.match
    if move.secret:
        sealed = {other: carrier for other, carrier in party.sealed.items() if other != seat}
        if rights.must_seal(party, request.sender, seat):
            sealed[seat] = me.id if me else None
        change.set(sealed=sealed)
    elif not party.seat(seat).bot and match.game.undoable(match.state, change.party.match.state):
        change.set(undo=(*party.undo, Undo(seat, match))[-UNDO_DEPTH:])
