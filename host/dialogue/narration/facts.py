"""Answers to questions about the party and about any game. They hold only what the table screen shows."""

from collections.abc import Iterator
from functools import partial

from host.dialogue import wording
from host.dialogue.wording import languages
from host.games import GAMES
from host.games.facts import Fact
from host.games.play import leaders
from host.party.state import Moment
from host.party.view import public_view
from speech.synthesis.reusable import Reusable

# Each of these is answered by its line alone.
_FIXED = ("host", "phone", "time", "timer", "thanks", "goodbye", "joining", "hush")


class _OwnWords(languages.Translated, Reusable):
    """These come from the wording, so their sound may be kept."""


def facts_about(name: str, about: str | None, moment: Moment) -> list[Fact]:
    """The game in play answers first. With no facts at all, the host says what can be done instead."""
    shown = moment.shown
    if shown and name in shown.game.talk.facts and not (moment.party.paused and name == "advice"):
        return list(shown.game.talk.facts[name](public_view(shown), about))
    return list(_party_facts(name, about, moment))


def _party_facts(name: str, about: str | None, moment: Moment) -> Iterator[Fact]:
    party, shown = moment.party, moment.shown
    if name in _FIXED:
        yield Fact(name)
    elif name == "games":
        yield from (
            Fact("a_game", {key: languages.line(key, game) for key in ("title", "summary")}) for game in GAMES
        )
    elif name in ("length", "rules"):
        game = moment.game_or_next.name
        title, text = (partial(wording.plain_in, key=key, game=game) for key in ("title", name))
        yield Fact(name, {"title": _OwnWords.of(title), "text": _OwnWords.of(text)})
    elif name == "settings":
        yield Fact("settings.paused" if party.paused else "settings.playing")
    elif name == "last_round":
        yield Fact(
            "last_round.yes" if shown and shown.state.last_round and not shown.over else "last_round.no"
        )
    elif name == "players" or (shown is None and name == "waiting"):
        yield Fact("players" if party.seats else "no_players", {"seats": [seat.id for seat in party.seats]})
    elif shown:
        yield from _progress(name, about, moment)


def _progress(name: str, about: str | None, moment: Moment) -> Iterator[Fact]:
    assert moment.shown
    view = public_view(moment.shown)
    seats = list(view.scores)
    if view.winners is not None:
        yield Fact("won" if view.winners else "nobody_won", {"seats": view.winners})
    elif name == "leader":
        ahead = leaders(view.scores)
        key = "level" if len(ahead) in (0, len(seats)) else "leaders" if ahead[1:] else "leader"
        yield Fact(key, {"seats": ahead, "scores": [(seat, view.scores[seat]) for seat in ahead]})
    elif name == "next" and view.mover in seats:
        yield Fact("next", {"mover": view.mover, "seat": seats[(seats.index(view.mover) + 1) % len(seats)]})
    elif name in ("turn", "waiting"):
        several = view.waiting and view.waiting != (view.mover,)
        if view.mover and (name == "turn" or not several):
            yield Fact("turn", {"seat": view.mover})
        if several and about and about not in view.waiting and about != view.mover:
            yield Fact("done", {"seat": about})
        if several:
            yield Fact("waiting", {"seats": view.waiting})
        if moment.party.paused:
            yield Fact("paused")
