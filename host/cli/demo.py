"""`partyhost demo`: bots play a whole narrated game. It leaves the saved party alone."""

import secrets
from typing import Annotated

import typer

from host.app import terminal, unsaved_party
from host.app.application import Application
from host.app.errors import Mistake
from host.app.sound_choices import SoundChoices
from host.cli import options
from host.dialogue.wording import spoken_list
from host.games import FIRST_GAME, GAMES
from host.party import moves
from host.party.moves import Request
from host.party.state import HOST, Party, prompt_id


@options.with_common
def demo(
    common: options.Common,
    game: Annotated[str, typer.Option(metavar="|".join(GAMES), help="Which game.")] = FIRST_GAME,
    players: Annotated[int, typer.Option(metavar="N", help="How many seats.")] = 4,
    seed: Annotated[int | None, typer.Option(metavar="S", help="The same seed plays the same game.")] = None,
    fast: options.Fast = False,
    record: options.Record = None,
    listen: options.Listen = options.EVERY_ADDRESS,
    port: options.Port = None,
    voice: options.VoiceName = None,
    speaker: options.Speaker = None,
    no_audio: options.NoAudio = False,
) -> None:
    """Watch bots play a whole narrated game."""
    if not fast:  # With nobody playing, a slow reader of the transcript is worth waiting for.
        terminal.never_block()
    unsaved_party.require_game(game)
    if players not in (seats := GAMES[game].seats):
        raise Mistake(f"That game takes {seats[0]} to {seats[-1]} players, not {players}.")
    party = Party(seed=secrets.randbits(63) if seed is None else seed % 2**63, settings={"game": game})
    sound = SoundChoices(voice, "pocketsphinx", speaker)
    how = unsaved_party.ShowOptions(fast, record, listen, port, sound, no_audio, common.offline)
    party = unsaved_party.show(party, how, lambda app: seat_bots_and_start(app, players), listens=False)
    if party.match and party.match.over:
        print(
            "Winner:", spoken_list([party.seat(seat).name for seat in party.match.state.winners]) or "nobody"
        )


def seat_bots_and_start(app: Application, players: int) -> None:
    for _ in range(players):
        app.host.submit(Request(HOST, moves.AddBot()))
    _start_once_introduced(app)


def _start_once_introduced(app: Application) -> None:
    if app.host.narrator.idle:
        app.host.submit(Request(HOST, moves.Start(), prompt_id(None)))
    else:
        app.loop.set_timer("introductions", 0.5, lambda: _start_once_introduced(app))
