"""Answers to questions about a game of Foto Feud. "I" is taken to be whoever's turn it is."""

from collections import Counter
from collections.abc import Iterable, Iterator

from host.games.facts import Fact, FactFinder, PublicView
from host.games.feud import moves
from host.games.feud.bot import bot
from host.games.feud.cards import BRING, PIECES, TAKE, Card, is_piece, kind, matches
from host.games.feud.state import Feud, Phase
from host.games.game import SeatId, snake_case


def _face(view: PublicView, card: Card) -> str:
    return str(view.game["pictures"][int(kind(card))]) if is_piece(card) else kind(card)


def _counted(view: PublicView, cards: Iterable[Card]) -> list[tuple[str, int]]:
    return Counter(_face(view, card) for card in cards).most_common()


def _held_with(view: PublicView, card: Card) -> int:
    """Returns how many pieces of the card's picture the mover has in one puzzle."""
    return max(matches(puzzle)[kind(card)] for puzzle in view.game["puzzles"][view.mover])


def _seats(view: PublicView, seat: SeatId | None) -> list[SeatId]:
    return [one for one in view.game["puzzles"] if (seat or view.mover) in (one, None)]


def cards(view: PublicView, seat: SeatId | None) -> Iterator[Fact]:
    for one in _seats(view, seat):
        first, *second = view.game["puzzles"][one]
        yield Fact("cards" if first else "no_cards", {"seat": one, "cards": _counted(view, first)})
        yield from (Fact("second_puzzle", {"cards": _counted(view, puzzle)}) for puzzle in second if puzzle)


def discard(view: PublicView, _: str | None) -> Iterator[Fact]:
    *older, last = view.game["row"] or [None]
    yield Fact("discard", {"face": _face(view, last)}) if last else Fact("no_discard")
    if older and view.mover and _holds(view, BRING):
        yield Fact("older_discards", {"cards": _counted(view, older)})


def drawn(view: PublicView, _: str | None) -> Iterator[Fact]:
    held = view.game["held"]
    yield Fact("drawn", {"seat": view.mover, "face": _face(view, held)}) if held else Fact("not_drawn")


def need(view: PublicView, seat: SeatId | None) -> Iterator[Fact]:
    for one in _seats(view, seat):
        counts = [pair for puzzle in view.game["puzzles"][one] for pair in matches(puzzle).items()]
        picture, count = max(counts, key=lambda pair: pair[1], default=("", 0))
        if count < 2:
            yield Fact("need_a_pair", {"seat": one})
        else:
            yield Fact("need", {"seat": one, "face": _face(view, picture), "count": PIECES - count})


def match(view: PublicView, _: str | None) -> Iterator[Fact]:
    """It is about the drawn card, or else the last discard."""
    card = view.game["held"] or next(reversed(view.game["row"]), None)
    if card is None or view.mover is None:
        yield Fact("not_drawn")
    elif is_piece(card):
        yield Fact(f"match.{_held_with(view, card)}", {"face": _face(view, card)})
    else:
        yield Fact("action_card", {"face": _face(view, card)})


def deck(view: PublicView, _: str | None) -> Iterator[Fact]:
    yield Fact("deck", {"count": view.game["deck"]})


def holder(view: PublicView, face: str | None) -> Iterator[Fact]:
    def count(found: Iterable[Card]) -> int:
        return sum(_face(view, card) == face for card in found)

    if face is None:
        return
    for seat, puzzles in view.game["puzzles"].items():
        if held := sum(map(count, puzzles)):
            yield Fact("cards", {"seat": seat, "cards": [(face, held)]})
    if discarded := count(view.game["row"]):
        yield Fact("in_the_row", {"cards": [(face, discarded)]})


def advice(view: PublicView, _: str | None) -> Iterator[Fact]:
    """The robot is asked what it would do, at a table that is rebuilt from the public view."""
    phase: Phase = view.game["phase"]
    if view.mover is None or phase not in ("turn", "hold", "swap"):
        return
    state = Feud(
        seed=0,
        seats=tuple(view.scores),
        lap_limit=False,
        to_go=(view.mover,),
        deck=("",) * view.game["deck"],
        must_keep=view.ask == "give_up",
        **{field: view.game[field] for field in ("pictures", "puzzles", "held", "row", "pile", "phase")},
    )
    move = bot(state, view.mover, {})
    card = state.row[-1] if move == moves.TakeLast() else getattr(move, "card", None)
    values = {
        "face": card and state.face(card),
        "seat": getattr(move, "opponent", card and state.owner(card)),
        "number": getattr(move, "puzzle", 0) + 1,
    }
    if isinstance(move, moves.Shift) and move.other:
        yield Fact("advice.trade", values | {"other": state.face(move.other)})
    elif isinstance(move, moves.Swap) and len(state.mine) + len(state.puzzles[move.opponent]) > 2:
        yield Fact("advice.swap_puzzles", values | {"mine": move.mine + 1, "theirs": move.theirs + 1})
    else:
        yield Fact(f"advice.{snake_case(type(move).__name__)}", values)


def _holds(view: PublicView, action: str) -> bool:
    return any(kind(card) == action for puzzle in view.game["puzzles"][view.mover] for card in puzzle)


def by_ear(view: PublicView) -> Iterator[Fact]:
    """A hand is read only when its owner has to choose from it, and a discard only when it is of use."""
    held, row = view.game["held"], view.game["row"]
    if view.game["phase"] == "hold":
        if _held_with(view, held):
            yield from match(view, None)
        yield from cards(view, None)
        yield from advice(view, None) if _held_with(view, held) == PIECES - 1 else ()
    elif view.game["phase"] == "swap":
        yield from cards(view, None)
        yield from advice(view, None)
    elif view.game["phase"] == "turn":
        if len(row) < len(
            view.scores
        ):  # So few discards mean that this is the player's first turn, or nearly.
            yield from cards(view, None)
        if row and (count := _held_with(view, row[-1])):
            yield Fact("useful_discard", {"seat": view.mover, "face": _face(view, row[-1]), "count": count})
        if _holds(view, TAKE) or _holds(view, BRING):
            yield from (fact for fact in advice(view, None) if fact.key.startswith("advice.play"))


FACTS: dict[str, FactFinder] = {
    finder.__name__: finder for finder in (cards, discard, drawn, need, match, deck, holder, advice)
}
