"""`partyhost demo`: bots play a whole narrated game. It leaves the saved party alone."""

import secrets
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from host.cli import options, serving
from host.cli.evening import Evening, built_in_deck
from host.cli.options import Mistake
from host.cli.recording import recorder
from host.dialogue.wording import Line, spoken_list
from host.games import GAMES
from host.party import moves
from host.party.loop import InstantLoop, Loop
from host.party.moves import Request
from host.party.state import HOST, Party, prompt_id
from host.party.store import Store


def demo(
    context: typer.Context,
    game: Annotated[str, typer.Option(metavar="|".join(GAMES), help="Which game.")] = "awkward",
    players: Annotated[int, typer.Option(metavar="N", help="How many seats.")] = 4,
    seed: Annotated[int | None, typer.Option(metavar="S", help="The same seed plays the same game.")] = None,
    fast: Annotated[bool, typer.Option("--fast", help="No device, no server and no waiting.")] = False,
    record: Annotated[Path | None, typer.Option(metavar="F.wav", help="Write the narration here.")] = None,
    listen: options.Listen = options.EVERY_ADDRESS,
    port: options.Port = None,
    voice: options.VoiceName = None,
    no_audio: options.NoAudio = False,
    data_dir: options.DataDir = None,
    offline: options.Offline = False,
) -> None:
    """Watch bots play a whole narrated game."""
    common = options.common(context, data_dir, offline)
    if game not in GAMES:
        raise Mistake(f"There is no game called {game!r}: choose {spoken_list(list(GAMES), 'or')}.")
    if players not in (seats := GAMES[game].seats):
        raise Mistake(f"That game takes {seats[0]} to {seats[-1]} players, not {players}.")
    store = Store(None)
    store.save(Party(seed=secrets.randbits(63) if seed is None else seed % 2**63, settings={"game": game}))
    with ExitStack() as stack:
        keep = stack.enter_context(recorder(record, voice, offline=common.offline))

        def on_line(line: Line) -> None:
            print(line.text)
            keep(line)

        evening = Evening(InstantLoop() if fast else Loop(), store, built_in_deck(), on_line)
        evening.loop.post(lambda: _seat_bots_and_start(evening, players))
        if fast:
            evening.loop.run()
        else:
            listener = serving.bind(listen, port, store.links())
            if not no_audio:
                room = serving.open_room(evening, voice, "pocketsphinx", offline=common.offline, listen=False)
                stack.enter_context(room)
            serving.open_doors(evening, store, listen, listener)
            serving.run_until_stopped(evening)
    party = evening.host.party
    if party.match and party.match.over:
        print(
            "Winner:", spoken_list([party.seat(seat).name for seat in party.match.state.winners]) or "nobody"
        )


def _seat_bots_and_start(evening: Evening, players: int) -> None:
    host = evening.host

    def stop_when_told() -> None:
        if host.party.playing or not host.narrator.idle:
            evening.loop.set_timer("demo", 1, stop_when_told)
        else:
            evening.loop.stop()

    for _ in range(players):
        host.submit(Request(HOST, moves.AddBot()))
    host.submit(Request(HOST, moves.Start(), prompt_id(None)))
    stop_when_told()
