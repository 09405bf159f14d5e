"""The saved parties at which the conversation benchmark speaks. Its cases rely on the facts laid out here."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from host.games.awkward.state import DIE, Round
from host.games.feud.cards import full_deck
from host.party.state import Party
from host.party.store import Store
from tests.hosting import TABLE, Hosted, deck

FAMILY = ("Nadia", "Oscar", "Grandpa", "Ruby", "Felix")
QUESTION = "What did the neighbors say about this?"
# The answers stand in the order in which they are read.
ANSWERS = {
    "Ruby": "Somebody call the fire department",
    "Felix": "I can smell burnt frosting from here",
    "Grandpa": "That woman is older than the dinosaurs",
    "Oscar": "We should bring marshmallows",
}
PHOTOS = {card.name: card.id for card in deck().cards("blue")}
PICTURES = ("beach", "wedding", "picnic", "lasers", "goat", "sweaters", "snowman", "aquarium", "pumpkin")


def _laid_out(table: Hosted, **changes: object) -> Hosted:
    match = replace(table.party.match, state=replace(table.state, **changes))
    return Hosted(party=replace(table.party, match=match, undo=()))


def _play_round(table: Hosted, favorite: str, guesses: dict[str, str]) -> None:
    """The guesses map each author to the one whom the roller takes them for."""
    table.do(TABLE, "roll")
    for name, text in zip(table.writers, ("Say cheese", "Not again", "Run", "Who is that"), strict=True):
        table.do(name, "write", text=text)
    numbers = {table.name(answer.author): n for n, answer in enumerate(table.state.round.answers, 1)}
    table.do(TABLE, "favorite", answer=numbers[favorite])
    for author, guess in guesses.items():
        table.do(TABLE, "guess", answer=numbers[author], author=table.seat(guess))
    table.do(TABLE, "lock")


def _awkward() -> Iterator[tuple[str, Party]]:
    """Felix has just earned no chip, Nadia rolls for the birthday photo, and Oscar needs only C6."""
    table = Hosted(*FAMILY)
    yield "lobby", table.party

    table.do(TABLE, "start")
    seat, played = table.seat, [PHOTOS[name] for name in ("goat", "birthday", "cactus")]
    table = _laid_out(
        table,
        board=tuple(PHOTOS.values()),
        pile=(*played[1:], *(card for card in PHOTOS.values() if card not in played)),
        round=Round(played[0]),
        roller=seat("Felix"),
        chips={"A6": seat("Oscar"), "B6": seat("Oscar"), "F7": seat("Nadia")},
        menu=(*table.state.menu[: len(DIE) - 1], QUESTION),
        asked=(),
    )
    _play_round(table, "Ruby", {"Ruby": "Ruby", "Nadia": "Oscar", "Oscar": "Grandpa"})
    yield "roll", table.party

    table.do(TABLE, "roll", number=DIE[-1])
    for name in ("Oscar", "Felix"):
        table.do(name, "write", text=ANSWERS[name])
    yield "write", table.party

    for name in ("Grandpa", "Ruby"):
        table.do(name, "write", text=ANSWERS[name])
    answers = sorted(table.state.round.answers, key=lambda one: [*ANSWERS].index(table.name(one.author)))
    table = _laid_out(table, round=replace(table.state.round, answers=tuple(answers)))
    yield "favorite", table.party

    table.do(TABLE, "favorite", answer=3)
    table.do(TABLE, "guess", answer=1, author=seat("Oscar"))
    yield "guess", table.party
    yield "paused", replace(table.party, paused=True)

    table.do(TABLE, "guess", answer=2, author=seat("Felix"))
    table.do(TABLE, "guess", answer=3, author=seat("Grandpa"))
    yield "lock", table.party

    table.do(TABLE, "lock")
    yield "place", table.party

    table.do(TABLE, "place", space="G7")
    _play_round(table, "Felix", {name: name for name in ("Grandpa", "Ruby", "Felix")})
    table.do(TABLE, "place", space="C6")
    yield "over", table.party


def _feud(nadia: str) -> Hosted:
    """It is Nadia's turn. Oscar has three snowmen and a goat, and the next card is the last goat."""
    table = Hosted("Nadia", "Oscar", "Ruby", game="feud")
    table.do(TABLE, "start")
    hands = {"Nadia": nadia, "Oscar": "6-0 6-1 6-2 4-2", "Ruby": "8-0 8-1 0-0 5-0"}
    seats, row, top = tuple(map(table.seat, hands)), ("3-0", "8-2", "1-0"), "4-3"
    placed = {*" ".join(hands.values()).split(), *row, top}
    return _laid_out(
        table,
        pictures=tuple(PHOTOS[name] for name in PICTURES),
        puzzles={table.seat(name): (tuple(hand.split()),) for name, hand in hands.items()},
        seats=seats,
        to_go=seats,
        phase="turn",
        held=None,
        deck=(top, *(card for card in full_deck(len(hands)) if card not in placed)),
        row=row,
        pile=(),
        aside=(),
        lap=4,
    )


def moments() -> dict[str, Party]:
    drawn = _feud("4-0 4-1 2-0 7-0")
    drawn.do(TABLE, "draw")
    return dict(_awkward()) | {"turn": _feud("4-0 4-1 take-0 bring-0").party, "drawn": drawn.party}


def save(party: Party, folder: Path) -> None:
    with closing(Store(folder)) as store:
        store.save(party)


def names_in(party: Party) -> dict[str, str]:
    """Maps the ids in a move to the words that the cases use for them."""
    cards = {card: card.partition("-")[0] for card in full_deck(3)}
    faces = {card: PICTURES[int(kind)] if kind.isdigit() else kind for card, kind in cards.items()}
    return faces | {one.id: one.name for one in (*party.seats, *party.people)}
