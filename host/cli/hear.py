"""`partyhost hear`: what the host would make of recordings.

A real host is put at that point of a game, so the phrases and the decision are those of a live one.
"""

import json
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from host.app.errors import Mistake
from host.app.staged_round import Ask, hear_in_round, table_at
from host.cli import options
from speech import models
from speech.libraries import require_sound

if TYPE_CHECKING:
    from host.app.hearing import Hearing


@options.with_common
def hear(
    common: options.Common,
    inputs: Annotated[list[str], typer.Argument(metavar="FILE...", help="Recordings, such as WAV or FLAC.")],
    at: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Hear at the moment saved in this folder.")
    ] = None,
    text: Annotated[bool, typer.Option("--text", help="With --at: take sentences, not recordings.")] = False,
    ask: Annotated[Ask | None, typer.Option(help="Without --at: what the host has just asked.")] = None,
    players: Annotated[
        str | None, typer.Option(metavar="A,B,C", help="Who could have written an answer.")
    ] = None,
    answers: Annotated[
        int | None, typer.Option(min=2, max=5, metavar="N", help="How many answers were read.")
    ] = None,
    played: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Without --at: what the loudspeaker was given meanwhile."),
    ] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Add each stretch, its candidates, evidence and decision.")
    ] = False,
    engine: options.Engine = None,
) -> None:
    """Print, as one JSON line each, what the host would make of recordings."""
    staged = {"--ask": ask, "--players": players, "--answers": answers}
    if at and any(staged.values()):
        raise Mistake("--at takes the question and the players from the saved party, so give it alone.")
    if at and played:
        raise Mistake("--played goes with --ask, not with --at.")
    if not at and text:
        raise Mistake("--text needs --at.")
    if not at and (absent := [flag for flag, value in staged.items() if value is None]):
        raise Mistake(f"Missing option '{absent[0]}'.")
    with ExitStack() as stack:
        require_sound(devices=False)
        from host.app.rehearsal import Rehearsal, saved_party

        if at:
            party, deck = stack.enter_context(saved_party(at.expanduser()))
            hearing = _open(stack, engine, offline=common.offline, needs_ear=not text)
            rehearsal = Rehearsal(party, deck, hearing)
        else:
            assert ask
            host = table_at(ask, (players or "").split(","), answers or 0).host
            hearing = _open(stack, engine, offline=common.offline, needs_ear=True)
        for one in inputs:
            if text:
                line = rehearsal.hear_text(one)
            elif at:
                line = {"file": one} | rehearsal.hear_file(Path(one))
            else:
                line = {"file": str(Path(one))} | hear_in_round(host, Path(one), hearing, played)
            print(json.dumps(line | ({"why": hearing.why()} if explain else {})))


def _open(stack: ExitStack, engine: str | None, *, offline: bool, needs_ear: bool) -> "Hearing":
    from host.app.hearing import Hearing
    from speech.recognition.ear import Ear

    fetched = engine if needs_ear else "whisper"  # Typed words are read as Whisper's would be.
    for problem in models.fetch_missing(voice="pyttsx3", engine=fetched, offline=offline):
        typer.echo(problem, err=True)
    ear = stack.enter_context(closing(Ear(engine))) if needs_ear else None
    if ear:
        typer.echo(ear.description, err=True)
    hearing = stack.enter_context(closing(Hearing(ear)))
    typer.echo(hearing.embedder.description(has_transcripts=hearing.transcribes), err=True)
    return hearing
