"""Answers to questions about a game of Awkward Family Photos."""

from collections.abc import Iterator

from host.games.awkward.board import SPACES, good_spaces
from host.games.facts import Fact, FactFinder, PublicView
from host.games.game import SeatId


def question(view: PublicView, _: str | None) -> Iterator[Fact]:
    yield Fact("question", view.game) if view.game["question"] else Fact("no_question")


def guesses(view: PublicView, _: str | None) -> Iterator[Fact]:
    made = [(answer["number"], answer["guess"]) for answer in view.game["answers"] if answer["guess"]]
    yield Fact("guesses", {"guesses": made}) if made else Fact("no_guesses")


def names_left(view: PublicView, _: str | None) -> Iterator[Fact]:
    named = {answer["guess"] for answer in view.game["answers"]}
    if left := [seat for seat in view.game["suspects"] or view.game["still_writing"] if seat not in named]:
        yield Fact("names_left", {"seats": left})
    else:
        yield from guesses(view, None)


def favorite(view: PublicView, _: str | None) -> Iterator[Fact]:
    picked = view.game["favorite"]
    yield Fact("favorite", view.game["answers"][picked - 1]) if picked else Fact("no_favorite")


def author(view: PublicView, _: str | None) -> Iterator[Fact]:
    """Between rounds the question is about the round before."""
    answers = view.game["answers"] or (view.game["last_answers"] if view.game["phase"] != "write" else [])
    if answers and all(answer["author"] for answer in answers):
        yield from (Fact("author", answer) for answer in answers)
    else:
        yield Fact("secret")


def chips(view: PublicView, seat: SeatId | None) -> Iterator[Fact]:
    """The microphone cannot tell who "I" is, so without a name the roller comes first, and then the rest."""
    others = [] if view.ask == "place" else [other for other, score in view.scores.items() if score]
    for one in [seat] if seat else dict.fromkeys(filter(None, [view.mover, *others])):
        spaces = [space for space in SPACES if view.game["chips"].get(space) == one]
        yield Fact("chips" if spaces else "no_chips", {"seat": one, "count": len(spaces), "spaces": spaces})


def no_chip(view: PublicView, seat: SeatId | None) -> Iterator[Fact]:
    if (last := view.game["last_result"]) is None:
        yield Fact("no_round_yet")
        return
    if seat != last["roller"]:
        yield Fact("chip_for_favorite", last)
    if seat in (None, last["roller"]):
        yield Fact("roller_earned" if last["right"] >= last["needed"] else "roller_missed", last)


def stuck(view: PublicView, _: str | None) -> Iterator[Fact]:
    yield from [Fact("stuck")] if view.ask == "write" else advice(view, None)


def advice(view: PublicView, _: str | None) -> Iterator[Fact]:
    if view.ask == "place":
        yield from _good_spaces(view)
    elif view.ask in ("roll", "write", "favorite", "guess", "lock"):
        yield Fact("stuck" if view.ask == "write" else f"advice.{view.ask}")
        yield from names_left(view, None) if view.ask == "guess" else ()


def _good_spaces(view: PublicView) -> Iterator[Fact]:
    taken = view.game["chips"]
    vacant = [space for space in SPACES if space not in taken and space != view.game["space"]]
    best, *others = good_spaces(taken, view.mover or "", vacant)
    yield Fact(f"best_space.{best.reason}", best._asdict())
    yield Fact("other_spaces", {"spaces": [other.space for other in others]})


def by_ear(view: PublicView) -> Iterator[Fact]:
    if view.ask == "place":
        yield from _good_spaces(view)


FACTS: dict[str, FactFinder] = {
    finder.__name__: finder
    for finder in (question, guesses, names_left, favorite, author, chips, no_chip, stuck, advice)
}


def last_reveal(view: PublicView) -> Iterator[Fact]:
    """Until the next question is rolled, the table may not have heard who wrote what."""
    if view.game["phase"] in ("place", "roll", "short", "over") and (answers := view.game["last_answers"]):
        yield Fact("last_reveal")
        yield from (Fact("author", answer) for answer in answers)
