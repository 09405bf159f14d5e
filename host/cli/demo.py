"""`partyhost demo`: bots play a whole narrated game. It leaves the saved party alone."""

import secrets
from typing import Annotated

import typer

from host.cli import options, showing
from host.cli.evening import Evening
from host.cli.options import Mistake
from host.dialogue.wording import spoken_list
from host.games import GAMES
from host.party import moves
from host.party.moves import Request
from host.party.state import HOST, Party, prompt_id


def demo(
    context: typer.Context,
    game: Annotated[str, typer.Option(metavar="|".join(GAMES), help="Which game.")] = "awkward",
    players: Annotated[int, typer.Option(metavar="N", help="How many seats.")] = 4,
    seed: Annotated[int | None, typer.Option(metavar="S", help="The same seed plays the same game.")] = None,
    fast: showing.Fast = False,
    record: showing.Record = None,
    listen: options.Listen = options.EVERY_ADDRESS,
    port: options.Port = None,
    voice: options.VoiceName = None,
    speaker: options.Speaker = None,
    no_audio: options.NoAudio = False,
    data_dir: options.DataDir = None,
    offline: options.Offline = False,
) -> None:
    """Watch bots play a whole narrated game."""
    offline = options.common(context, data_dir, offline).offline
    showing.require_game(game)
    if players not in (seats := GAMES[game].seats):
        raise Mistake(f"That game takes {seats[0]} to {seats[-1]} players, not {players}.")
    party = Party(seed=secrets.randbits(63) if seed is None else seed % 2**63, settings={"game": game})
    sound = options.SoundChoices(voice, "pocketsphinx", speaker)
    venue = showing.Venue(fast, record, listen, port, sound, no_audio, offline)
    party = showing.show(party, venue, lambda evening: seat_bots_and_start(evening, players), listens=False)
    if party.match and party.match.over:
        print(
            "Winner:", spoken_list([party.seat(seat).name for seat in party.match.state.winners]) or "nobody"
        )


def seat_bots_and_start(evening: Evening, players: int) -> None:
    for _ in range(players):
        evening.host.submit(Request(HOST, moves.AddBot()))
    evening.host.submit(Request(HOST, moves.Start(), prompt_id(None)))
