"""A sender sees only the fields that are named here, so a new secret cannot leak by default."""

from host.games import GAMES
from host.games.facts import PublicView
from host.games.game import Move, View
from host.party import earnings, latecomers, offers, play_along, preferences, questions, rules
from host.party.change import Resources
from host.party.moves import Choose, MoveUp, Pair, Request, Start, TakeSeat, Unpair
from host.party.names import LONGEST_NAME
from host.party.settings import GAMES_ANY_TIME_SETTINGS
from host.party.state import (
    ANY_TIME_SETTINGS,
    HOST,
    Match,
    Moment,
    Party,
    Person,
    Seat,
    Sender,
    organizes,
    party_settings,
    prompt_id,
)
from host.photos.deck import Card, Deck
from host.photos.limits import LARGEST_FILE


def view(moment: Moment, sender: Sender, resources: Resources, deck: Deck) -> View:
    party, shown, caught_up = moment.party, moment.shown, moment.caught_up
    me = party.owner(sender.phone)
    seat = party.seat_of(me).id if me else None
    party_moves = offers.party_moves(party, sender, resources)
    if not caught_up:
        party_moves = [move for move in party_moves if not _must_wait(move, moment)]
    told = party.as_of(shown)
    return {
        "me": {
            "person": me.id if me else None,
            "seat": seat,
            "organizes": organizes(party, sender),
            "replaced_by": _replaced_by(moment, me) if me else None,
            "sent_back": seat is not None and party.sent_back.get(seat) == moment.prompt,
            "unsure_name": me is not None and resources.is_hard_to_say(me.say or me.name),
        },
        **preferences.view(party, me),
        "seats": [_seat(seat) | {"name": told.seat(seat.id).name} for seat in party.seats],
        "former": [_seat(seat) for seat in party.former],
        "organizer": party.organizer,
        "claim": party.claim,
        "vouched_for": party.vouched_for,
        "settings": _settings(party),
        "choices": _choices(party, resources),
        "takes": {
            "photos": party.next_game.has_photos,
            "questions": party.next_game.writing.own_questions is not None,
        },
        "largest_team": party.largest_team,
        "longest_name": LONGEST_NAME,
        "proposal": _proposal(party, resources) if caught_up else [],
        "largest_photo": LARGEST_FILE,
        "has_album": bool(party.games_kept or (shown and shown.over and party.keeping.tonight)),
        "photo_changes": party.photo_changes,
        "paused": party.paused,
        "prompt": moment.prompt,
        "party_moves": party_moves,
        "game_moves": offers.game_moves(party, shown, sender) if shown and caught_up else {},
        "match": shown and _match(party, shown, party.secrets_of(me)),
        "play_along": play_along.view(moment, me) if me else None,
        "latecomer": latecomers.view(moment, me),
        "questions": questions.view(party, sender, resources),
        "cards": _cards(shown, deck) if shown else {},
    }


def _replaced_by(moment: Moment, me: Person) -> str | None:
    party = moment.party
    writer = party.person(party.typed_by.get(party.seat_of(me).id))
    return writer.name if writer and writer != me and party.overwritten.get(me.id) == moment.prompt else None


def _must_wait(move: Move, moment: Moment) -> bool:
    """Buttons wait for the narrator, since one for the next game would give this one's ending away."""
    if isinstance(move, Pair | Unpair | TakeSeat):
        return moment.is_mid_reveal
    if isinstance(move, Choose) and move.setting in GAMES_ANY_TIME_SETTINGS:
        return False
    ended = not moment.party.playing
    return rules.answers_a_prompt(Request(HOST, move)) or (ended and isinstance(move, Choose | MoveUp))


def _cards(match: Match, deck: Deck) -> View:
    cards = {deck.card(card_id): played for card_id, played in match.game.photos.on_view(match.state).items()}
    return {card.id: _card(card, played=played) for card, played in cards.items()}


def _card(card: Card, *, played: bool) -> View:
    if not played:
        return {"name": card.name}
    return {"id": card.id, "name": card.name, "caption": card.caption, "description": card.description}


def _settings(party: Party) -> dict[str, str]:
    settings = {name: party.setting(name) for name in party_settings()}
    for game in (*GAMES.values(), party.next_game):
        settings |= party.settings_of(game)
    return settings


def _choices(party: Party, resources: Resources) -> View:
    game = party.next_game
    general = {name: all_ for name, all_ in party_settings().items() if name != "side" or game.has_photos}
    own = {
        name: [c for c in all_ if resources.can_play(party, game, name, c)]
        for name, all_ in game.settings.choices.items()
    }
    return {name: general[name] for name in general if name not in ANY_TIME_SETTINGS} | own | general


def _seat(seat: Seat) -> View:
    people = [{"id": p.id, "name": p.name, "say": p.say, "phone": p.phone is not None} for p in seat.people]
    return {"id": seat.id, "name": seat.name, "color": seat.color, "bot": seat.bot, "people": people}


def _proposal(party: Party, resources: Resources) -> list[str]:
    """Returns the pairs and bots that Start would add."""
    started = offers.rehearse(party, Request(HOST, Start(), prompt_id(party.match)), resources) or party
    known = {seat.name for seat in party.seats}
    return [seat.name for seat in started.seats if seat.name not in known]


def public_view(match: Match) -> PublicView:
    game, prompt = match.game, match.prompt
    seen, scores = game.view(match.state, None), game.scores(match.state)
    return PublicView(seen, scores, prompt.ask, prompt.mover, prompt.waiting, match.state.winners)


def _match(party: Party, match: Match, secrets_of: str | None) -> View:
    prompt, awards = match.prompt, earnings.awards(party, match) if match.over else {}
    return {
        "name": match.name,
        "lesson": match.lesson,
        "seats": list(scores := match.game.scores(match.state)),
        "scores": scores,
        "awards": {award: honored.seats for award, honored in awards.items()},
        "award_names": {award: [one.name for one in honored.people] for award, honored in awards.items()},
        "mover": prompt.mover,
        "waiting": prompt.waiting,
        "last_round": match.state.last_round,
        "winners": match.state.winners,
        "winner_names": [person.name for person in earnings.winners(party, match)],
        "game": match.game.view(match.state, secrets_of),
    }
