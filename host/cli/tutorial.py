"""`partyhost tutorial`: a game's narrated lesson. It leaves the saved party alone."""

from typing import Annotated

import typer

from host.app import terminal, unsaved_party
from host.app.application import Application
from host.app.errors import Mistake
from host.app.sound_choices import SoundChoices
from host.cli import options
from host.games import FIRST_GAME, GAMES
from host.party import moves
from host.party.moves import Request
from host.party.state import HOST, Party, prompt_id

JOINING_S = 15.0  # the lesson starts once nobody new has joined for this long


@options.with_common
def tutorial(
    common: options.Common,
    game: Annotated[str, typer.Argument(metavar="|".join(GAMES), help="Which game.")] = FIRST_GAME,
    fast: options.Fast = False,
    record: options.Record = None,
    listen: options.Listen = options.EVERY_ADDRESS,
    port: options.Port = None,
    voice: options.VoiceName = None,
    engine: options.Engine = None,
    speaker: options.Speaker = None,
    microphone: options.Microphone = None,
    no_audio: options.NoAudio = False,
) -> None:
    """Learn a game in under three minutes. Join to try each step, or watch robots do it."""
    if not fast:  # With nobody playing, a slow reader of the transcript is worth waiting for.
        terminal.never_block()
    unsaved_party.require_game(game)
    if not GAMES[game].tutorial.chapters:
        raise Mistake(f"The game {game!r} has no tutorial.")
    sound = SoundChoices(voice, engine, speaker, microphone)
    how = unsaved_party.ShowOptions(fast, record, listen, port, sound, no_audio, common.offline)
    unsaved_party.show(Party(seed=1, settings={"game": game}), how, teach if fast else _invite, listens=True)


def teach(app: Application) -> None:
    app.host.submit(Request(HOST, moves.Teach(), prompt_id(None)))


def _invite(app: Application) -> None:
    def wait(ids: int) -> None:
        def ring() -> None:
            now = app.host.party.ids
            teach(app) if now == ids else wait(now)

        app.loop.set_timer("joining", JOINING_S, ring)

    app.host.teller.announce("talk.lesson_invitation")
    wait(0)
