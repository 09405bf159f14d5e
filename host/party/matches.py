from random import Random

from host.games.game import SeatId, Setup, require
from host.party import albums, memory, questions, seating
from host.party.change import Change
from host.party.moves import Notice
from host.party.names import namesake
from host.party.state import COLORS, Match, Person, Seat


def start(change: Change) -> None:
    require(not change.party.playing, "already_playing")
    require(change.party.seats, "nobody_here")
    _put_away(change)
    seating.fit(change, change.party.next_game.seats)
    memory.greet_the_champion(change)
    _begin(change, tuple(seat.id for seat in change.party.seats), lesson=False)


def teach(change: Change) -> None:
    """A lesson's robots take no seat at the party. A third stands in when there is nobody to teach."""
    require(not change.party.playing, "already_playing")
    require(change.party.next_game.tutorial.chapters, "no_lesson")
    _put_away(change)
    seating.fit(change, range(change.party.next_game.seats.stop))  # A crowd forms its teams first.
    party = change.party
    learners = [seat.id for seat in party.seats if not seat.bot]
    names = [name for name in change.resources.bot_names if not namesake(party, name)]
    names = [*names, *change.resources.bot_names][: 2 if learners else 3]
    robots = [
        Seat(f"r{n}", COLORS - 1 - n, (Person(f"r{n}", name, bot=True),)) for n, name in enumerate(names)
    ]
    change.set(former=tuple(robots))
    _begin(change, (*(robot.id for robot in robots), *learners), lesson=True)


def _put_away(change: Change) -> None:
    albums.close_game(change)
    change.set(former=())


def _begin(change: Change, seats: tuple[SeatId, ...], *, lesson: bool) -> None:
    party, chance = change.party, Random(change.party.seed)
    people = [person for person in party.people if not person.bot]
    if people and any(kind.secret for kind in party.next_game.move_types):
        require(any(person.phone for person in people), "needs_a_phone")
    match = Match(party.next_game.name, change.new_id(), None, lesson)
    own = {
        "own_questions": change.resources.own_questions,
        "guests_questions": [question.text for question in party.questions],
    }
    own = {
        k: [text for text in texts if questions.passes(text, party, change.resources)]
        for k, texts in own.items()
    }
    setup = Setup(
        seats=seats,
        pictures=change.resources.pictures(party),
        seed=chance.getrandbits(62),
        content={**change.resources.content[match.name], **own},
        settings=party.settings_of(party.next_game),
        met=party.met,
    )
    change.set(
        seed=chance.getrandbits(63), sealed={}, typed_by={}, overwritten={}, sent_back={}, new_phones=()
    )
    change.follow(match, match.game.start(setup))


def close_lesson(change: Change) -> None:
    if (match := change.party.match) and match.lesson and match.over:
        change.set(match=None, undo=())
        change.tell(Notice("taught"))
