"""`partyhost hear`: what the host would make of recordings.

A real host is put at that point of a game, so the phrases and thresholds are those of a live one.
"""

import json
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from host.app.errors import Mistake
from host.app.rehearsal import Rehearsal, saved_party
from host.app.resources import open_matcher
from host.app.staged_round import Ask, hear_in_round, table_at
from host.cli import options
from speech import models
from speech.errors import SpeechError
from speech.libraries import require_sound
from speech.recognition.matcher import Matcher

if TYPE_CHECKING:
    from speech.recognition.ear import Ear


def hear(
    context: typer.Context,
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
    engine: options.Engine = None,
    data_dir: options.DataDir = None,
    offline: options.Offline = False,
) -> None:
    """Print, as one JSON line each, what the host would make of recordings."""
    offline = options.common(context, data_dir, offline).offline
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
        if at:
            party, deck = stack.enter_context(saved_party(at.expanduser()))
        else:
            assert ask
            app = table_at(ask, (players or "").split(","), answers or 0)
        ear, matcher = _open(stack, engine, offline=offline, needs_ear=not text)
        if matcher and not at:
            app.host.understand_with(matcher)
        for one in inputs:
            if ear is None:
                line = Rehearsal(party, deck, matcher).hear_text(one)
            elif at:
                line = {"file": one} | Rehearsal(party, deck, matcher).hear_file(Path(one), ear)
            else:
                line = {"file": str(Path(one))} | hear_in_round(app.host, Path(one), ear, played)
            print(json.dumps(line))


def _open(
    stack: ExitStack, engine: str | None, *, offline: bool, needs_ear: bool
) -> tuple["Ear | None", Matcher | None]:
    require_sound(devices=False)
    from speech.recognition.ear import Ear

    for problem in models.fetch_missing(voice="pyttsx3", engine=engine, offline=offline):
        typer.echo(problem, err=True)
    ear = stack.enter_context(closing(Ear(engine))) if needs_ear else None
    if ear:
        typer.echo(ear.description, err=True)
    try:
        return ear, open_matcher(ear)
    except SpeechError as error:
        typer.echo(error, err=True)
        return ear, None
