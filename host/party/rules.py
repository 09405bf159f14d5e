"""The party's rules are pure, like a game's, and the same whichever game is in play."""

from host.games.game import Absence, Ending, FinalRound, NewPicture, NotAllowed, Withdrawal, require
from host.games.lesson import PageTurn
from host.party import (
    albums,
    earnings,
    latecomers,
    matches,
    memory,
    moves,
    people,
    play_along,
    preferences,
    questions,
    rights,
    seating,
    settings,
)
from host.party.change import Change, MatchEvent, Resources
from host.party.moves import Choice, News, Notice, PartyMove, Request
from host.party.state import (
    SETTINGS,
    Party,
    Undo,
    organizes,
    prompt_id,
    speaks_for_the_table,
)

UNDO_DEPTH = 12


def apply(party: Party, request: Request, resources: Resources) -> tuple[Party, list[MatchEvent]]:
    change, move = Change(party, request.sender, resources), request.move
    stranger = request.sender.kind == "phone" and change.me is None
    require(not stranger or isinstance(move, moves.Join | moves.Knock), "not_seated")
    if answers_a_prompt(request):
        require(request.prompt == prompt_id(party.match), "stale")
    if isinstance(move, moves.Hunch | moves.Funniest | moves.Laugh):
        play_along.apply(change, move, request.prompt)
    elif isinstance(move, moves.Prefer):
        preferences.apply(change, move, request.seat)
    elif isinstance(move, PartyMove):
        may = speaks_for_the_table if isinstance(move, moves.Skip | moves.EndGame) else organizes
        require(not move.organizer_only or may(party, request.sender), "organizer_only")
        _party_move(change, move)
    else:
        _game_move(change, request)
    earnings.note_what_was_earned(change, party)
    albums.keep_what_is_new(change)
    albums.close_when_all_have_gone(change)
    memory.note_what_happened(change)
    matches.close_lesson(change)
    latecomers.deal_in(change, party)
    seating.settle(change)
    if not change.party.playing:
        change.set(paused=False, dormant_since=None)
    return change.party, change.steps


def answers_a_prompt(request: Request) -> bool:
    return not isinstance(request.move, PartyMove) or isinstance(
        request.move, moves.Start | moves.Teach | moves.Skip | moves.Undo
    )


def _party_move(change: Change, move: PartyMove) -> None:
    party = change.party
    match move:
        case moves.Choose(setting, choice):
            settings.choose(change, setting, choice)
        case moves.AddQuestion() | moves.EditQuestion() | moves.RemoveQuestion():
            questions.apply(change, move)
        case moves.Start():
            matches.start(change)
        case moves.Teach():
            matches.teach(change)
        case moves.TurnPage() | moves.StopTeaching():
            require(change.match.lesson, "not_now")
            require(not party.paused, "paused")
            change.play("", PageTurn(move.by) if isinstance(move, moves.TurnPage) else Ending())
        case moves.Adjust(setting, by):
            steps = sorted(SETTINGS[setting])
            at = steps.index(party.setting(setting)) + by
            require(0 <= at < len(steps), "at_the_limit")
            change.set(settings=party.settings | {setting: steps[at]})
            change.tell(Choice(f"{setting}.{'up' if by > 0 else 'down'}"))
        case moves.Pause():
            require(party.playing, "no_game")
            require(not party.paused, "paused")
            change.set(paused=True)
        case moves.Resume():
            require(party.paused, "not_paused")
            change.set(paused=False, dormant_since=None)
        case moves.Undo():
            _undo(change)
        case moves.Skip(seat):
            require(seat in change.match.state.seats, "no_such_person")
            change.tell(News("skipped", party.seat(seat).name))
            change.play(seat, Absence())
        case moves.LastRound(on):
            require(change.match.state.last_round != on and not change.match.lesson, "not_now")
            change.tell(Notice("last_round" if on else "more_rounds"))
            change.play(change.match.state.seats[0], FinalRound(on))
            require(not change.party.playing or change.match.state.last_round == on, "no_last_round")
            require(change.party.playing or speaks_for_the_table(party, change.sender), "organizer_only")
        case moves.EndWithRound():
            change.tell(Notice("was_last_round"))
            change.play(change.match.state.seats[0], Ending())
        case moves.EndGame():
            change.play(change.match.state.seats[0], Ending())
        case moves.NewEvening(date):
            albums.open_evening(change, date)
            change.set(
                evenings=party.evenings + 1, dormant_since=party.dormant_since or party.ids, paused=True
            )
            if not party.playing:
                _start_fresh(change)
        case moves.StartFresh():
            require(party.dormant_since is not None, "not_now")
            _start_fresh(change)
            change.tell(Notice("fresh"))
        case moves.PhotoChange(added, removed):
            change.set(photo_changes=party.photo_changes + 1)
            if party.playing and added:
                change.play(party.playing.state.seats[0], NewPicture(added))
            if party.playing and removed:
                spares = tuple(change.resources.pictures(party))
                change.play(party.playing.state.seats[0], Withdrawal(removed, spares))
        case _:
            people.apply(change, move)


def _start_fresh(change: Change) -> None:
    """A fresh start keeps whoever asked for it, and whoever has come since the old game was offered."""
    party = change.party
    albums.close_game(change)
    change.set(undo=(), sealed={})
    for person in party.people:
        if int(person.id[1:]) <= (party.dormant_since or 0) and person != change.me:
            seating.stand_up(change, person)
            seating.say_farewell(change, person.phone, "fresh")
    change.set(former=())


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
    match.game.writing.check_aloud(match.state, move, change.resources.aloud)
    play_along.hand_in_before(change, seat, move)
    change.play(seat, move)
    assert change.party.match
    if move.secret:
        sealed = {other: carrier for other, carrier in party.sealed.items() if other != seat}
        if rights.must_seal(party, request.sender, seat):
            sealed[seat] = me.id if me else None
        if me and party.seat_of(me).id != seat:
            sealed[party.seat_of(me).id] = None
        first = party.typed_by.get(seat) if seat in match.prompt.answered else None
        if first and me and first != me.id:
            change.set(overwritten=party.overwritten | {first: request.prompt})
        change.set(sent_back={other: at for other, at in party.sent_back.items() if other != seat})
        change.set(sealed=sealed, typed_by=party.typed_by | {seat: me.id if me else ""})
    elif (
        not party.seat(seat).bot
        and change.party.playing
        and match.game.undoable(match.state, change.party.match.state)
    ):
        change.set(undo=(*party.undo, Undo(seat, match))[-UNDO_DEPTH:])
