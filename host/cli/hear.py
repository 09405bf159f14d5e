"""`partyhost hear`: what the host would make of recordings.

A real host is put at that point of a game, so the phrases and thresholds are those of a live one.
"""

import json
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from host.app.staged_round import Ask, plain_meaning, table_at
from host.cli import options
from speech import models
from speech.libraries import require_sound
from speech.recognition.grammar import Heard


def hear(
    context: typer.Context,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Recordings, such as WAV or FLAC.")],
    ask: Annotated[Ask, typer.Option(help="What the host has just asked.")],
    players: Annotated[str, typer.Option(metavar="A,B,C", help="Who could have written an answer.")],
    answers: Annotated[int, typer.Option(min=2, max=5, metavar="N", help="How many answers were read.")],
    engine: options.Engine = None,
    data_dir: options.DataDir = None,
    offline: options.Offline = False,
) -> None:
    """Print, as one JSON line each, what the host would make of recordings."""
    require_sound(devices=False)
    from speech.recognition.ear import Ear
    from speech.recognition.turns import standing

    common = options.common(context, data_dir, offline)
    app = table_at(ask, players.split(","), answers)
    listening = app.host.listening()
    for problem in models.fetch_missing(voice="pyttsx3", engine=engine, offline=common.offline):
        typer.echo(problem, err=True)
    with closing(Ear(engine)) as ear:
        typer.echo(ear.description, err=True)
        for file in files:
            utterances = ear.hear_file(file, listening.grammar)
            heard = next((h for h in standing(utterances) if h.verdict != "ignore"), Heard(verdict="ignore"))
            meanings = [plain_meaning(listening.intents[m][0].move, app.host.party) for m in heard.meanings]
            line = {"file": str(file), "verdict": heard.verdict, "meaning": meanings[0] if meanings else None}
            extras = {"more": meanings[1:], "retracted": sum(one.retracts for one in utterances)}
            print(json.dumps(line | {"words": heard.words} | {k: v for k, v in extras.items() if v}))
