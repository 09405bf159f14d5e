"""A party's state says who is here, how they sit, and which game is in play."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from host.games import GAMES
from host.games.contract import Game
from host.games.game import Hunches, Move, Prompt, SeatId
from host.games.lesson import lesson_in
from host.party.keepsake import Keeping

PersonId = str
Phone = str  # A phone is known by the hash of its token, so that the token itself is never stored.
Farewell = Literal["removed", "replaced", "refused", "fresh"]

MOST_PEOPLE = 18  # The six seats of the smaller game hold three people each.
COLORS = 8
ANY_TIME_SETTINGS = ("hearing", "talk", "voice", "speed", "volume", "screen", "music")
# The first choice is the default.
SETTINGS: dict[str, tuple[str, ...]] = {
    "side": ("blue", "red"),
    "hearing": ("open", "name", "hold"),
    "screen": ("auto", "none"),
    "music": ("on", "off"),
    "talk": ("chatty", "brief"),
    "voice": ("usual", "kokoro", "ljspeech", "john", "pyttsx3"),
    "speed": ("1.0", "0.7", "0.85", "1.15", "1.3"),
    "volume": ("1.0", "0.4", "0.7", "1.25", "1.5"),
}


def party_settings() -> dict[str, tuple[str, ...]]:
    return {"game": tuple(GAMES), **SETTINGS}


class Preferences(Struct, frozen=True):
    pictures: bool = False
    large_text: bool = False
    descriptions: bool = False
    whisper: bool = False


class Person(Struct, frozen=True):
    id: PersonId
    name: str
    phone: Phone | None = None
    bot: bool = False
    say: str = ""  # A name is respelled here if the voice gets it wrong.
    heard_as: str = ""  # This is how the ear wrote the name down when it was said to the host.
    preferences: Preferences = Preferences()


class Seat(Struct, frozen=True):
    id: SeatId
    color: int
    people: tuple[Person, ...]

    @property
    def ids(self) -> tuple[PersonId, ...]:
        return tuple(person.id for person in self.people)

    @property
    def has_phone(self) -> bool:
        return any(person.phone for person in self.people)

    @property
    def bot(self) -> bool:
        return self.people[0].bot

    @property
    def name(self) -> str:
        return " & ".join(person.name for person in self.people)


class OwnQuestion(Struct, frozen=True):
    id: str
    text: str
    author: PersonId
    phone: Phone | None


class Lot(Struct, frozen=True):
    """These holdings are out of play while their owners share someone else's."""

    owners: tuple[PersonId, ...]
    holdings: tuple[str, ...]


class Match(Struct, frozen=True):
    """A match is one game, from its start to its winner."""

    name: str
    number: int
    state: Any
    lesson: bool = False
    owners: dict[str, tuple[PersonId, ...]] = {}  # These people earned each of the holdings in play.
    set_aside: tuple[Lot, ...] = ()
    newcomers: tuple[PersonId, ...] = ()  # They have joined a team since anyone last earned anything.

    @property
    def holdings(self) -> Mapping[str, SeatId]:
        return self.game.prizes.holdings(self.state)

    @property
    def game(self) -> Game[Any]:
        return lesson_in(GAMES[self.name]) if self.lesson else GAMES[self.name]

    @property
    def prompt(self) -> Prompt:
        return self.game.prompt(self.state)

    @property
    def played(self) -> list[str]:
        return [card for card, played in self.game.photos.on_view(self.state).items() if played]

    @property
    def over(self) -> bool:
        return self.state.winners is not None


class Undo(Struct, frozen=True):
    seat: SeatId
    match: Match


class Onlookers(Struct, frozen=True):
    """This is kept out of the match, so that no undo, line or other page can betray any of it."""

    prompt: str = ""
    hunches: dict[PersonId, Hunches] = {}
    laughs: dict[int, float] = {}


class Party(Struct, frozen=True, kw_only=True):
    seed: int
    ids: int = 0  # People, seats and matches take their ids from this one count.
    seats: tuple[Seat, ...] = ()
    former: tuple[Seat, ...] = ()  # This match may still name seats that are gone, and teams as they were.
    organizer: PersonId | None = None
    claim: PersonId | None = None  # This person has asked to be the organizer.
    knocks: dict[PersonId, Phone] = {}  # New phones wait here to be accepted as these people.
    settings: dict[str, str] = {}
    game_settings: dict[str, dict[str, str]] = {}
    match: Match | None = None
    paused: bool = False
    evening: str = ""  # An evening is known by its date, with a number added from that date's second on.
    dates: dict[str, int] = {}  # Each date has had this many evenings.
    album_of: tuple[PersonId, ...] = ()  # These people were here when the album last grew.
    dormant_since: int | None = None  # This was `ids` when an earlier evening's game was put on offer.
    games_kept: int = 0  # The count covers this evening's games before the one in `match`.
    photo_changes: int = 0  # Pages fetch the photos again when this count moves.
    undo: tuple[Undo, ...] = ()
    sealed: dict[SeatId, PersonId | None] = {}  # No phone sees these seats' secrets. Each names its carrier.
    typed_by: dict[SeatId, PersonId] = {}  # This person sent the seat's latest secret.
    overwritten: dict[PersonId, str] = {}  # A partner replaced this person's secret, at this prompt.
    sent_back: dict[SeatId, str] = {}  # A tightened filter gave this seat its secret back, at this prompt.
    wishes: dict[PersonId, SeatId] = {}  # These latecomers have asked for these seats, from the next round.
    questions: tuple[OwnQuestion, ...] = ()
    onlookers: Onlookers = Onlookers()
    new_phones: tuple[PersonId, ...] = ()  # They changed phones in this game, and see only what they type.
    vouched_for: PersonId | None = None  # A guest has let in a new phone as this organizer, who may refuse.
    farewells: dict[Phone, Farewell] = {}  # This is why each of these phones is no longer at the party.
    met: tuple[str, ...] = ()  # These questions have been asked on any evening, the least recent first.
    champions: tuple[str, ...] = ()  # These names won the latest game that anyone won.
    evenings: int = 0
    keeping: Keeping = Keeping()

    @property
    def people(self) -> list[Person]:
        return [person for seat in self.seats for person in seat.people]

    @property
    def largest_team(self) -> int:
        return 3 if len(self.people) > 12 else 2

    @property
    def playing(self) -> Match | None:
        return self.match if self.match and not self.match.over else None

    @property
    def sole_mover(self) -> SeatId | None:
        """This is the seat of people whose move it is, if the game is waiting for nothing else."""
        prompt = self.playing.prompt if self.playing and not self.paused else None
        seat = prompt.mover if prompt and prompt.waiting == (prompt.mover,) else None
        return None if seat and self.seat(seat).bot else seat

    @property
    def next_game(self) -> Game[Any]:
        return GAMES[self.setting("game")]

    def setting(self, name: str) -> str:
        return self.settings.get(name, party_settings()[name][0])

    def settings_of(self, game: Game[Any]) -> dict[str, str]:
        chosen = self.game_settings.get(game.name, {})
        return {name: chosen.get(name, choices[0]) for name, choices in game.settings.choices.items()}

    def person(self, person_id: PersonId | None) -> Person | None:
        return next((person for person in self.people if person.id == person_id), None)

    def owner(self, phone: Phone | None) -> Person | None:
        return next((person for person in self.people if phone and person.phone == phone), None)

    def secrets_of(self, person: Person | None) -> SeatId | None:
        """Returns the seat whose secrets this person's phone may show."""
        if person is None or (seat := self.seat_of(person).id) in self.sealed:
            return None
        return seat if person.id not in self.new_phones or self.typed_by.get(seat) == person.id else None

    def seat(self, seat_id: SeatId) -> Seat:
        return next(seat for seat in (*self.seats, *self.former) if seat.id == seat_id)

    def as_of(self, match: Match | None) -> "Party":
        """A team goes by its old people until the narrator has come to the latecomer who joined it."""
        if not (match and self.playing) or not (late := {*self.playing.newcomers} - {*match.newcomers}):
            return self
        seats = (
            replace(s, people=tuple(p for p in s.people if p.id not in late) or s.people) for s in self.seats
        )
        return replace(self, seats=tuple(seats))

    def seat_of(self, person: Person) -> Seat:
        return next(seat for seat in self.seats if any(other.id == person.id for other in seat.people))


def prompt_id(match: Match | None) -> str:
    return f"{match.number}.{match.prompt.id}" if match else "lobby"


class Moment(Struct, frozen=True):
    """Pages follow the narrator, so the saved party goes with its match as far as it has been told."""

    party: Party
    shown: Match | None

    @property
    def prompt(self) -> str:
        return prompt_id(self.shown)

    @property
    def game_name(self) -> str | None:
        return self.shown.name if self.shown else None

    @property
    def game_or_next(self) -> Game[Any]:
        return self.shown.game if self.shown and not self.shown.over else self.party.next_game

    @property
    def readings(self) -> list[str]:
        return self.shown.game.writing.readings(self.shown.state) if self.shown else []

    def explicit(self, move: Move) -> Move:
        return self.shown.game.talk.explicit(self.shown.state, move) if self.shown else move

    def has_yet_to_see(self, match: Match | None) -> bool:
        """Whether this state of the game is in a later round than the one that the table is being told."""
        if not (match and self.shown) or match.number != self.shown.number:
            return False
        return match.game.rounds.number(match.state) > match.game.rounds.number(self.shown.state)

    @property
    def is_mid_reveal(self) -> bool:
        """Whether the table has yet to hear how a round, or the game, has come out."""
        is_ending = self.shown is not None and not self.shown.over and not self.party.playing
        return is_ending or self.has_yet_to_see(self.party.match)

    @property
    def caught_up(self) -> bool:
        return self.prompt == prompt_id(self.party.match)


class Sender(Struct, frozen=True):
    """Rights depend on where a move comes from. The host's own bots and timers send as "host"."""

    kind: Literal["phone", "table", "voice", "host"]
    phone: Phone | None = None


TABLE, VOICE, HOST = Sender("table"), Sender("voice"), Sender("host")


def organizes(party: Party, sender: Sender) -> bool:
    person = party.owner(sender.phone)
    return sender in (TABLE, HOST) or (person is not None and person.id == party.organizer)


def speaks_for_the_table(party: Party, sender: Sender) -> bool:
    """A spoken move of this kind arrives only after the host has asked back, and after its beat (T4)."""
    return sender == VOICE or organizes(party, sender)
