"""`partyhost doctor` prints the findings of the checkup."""

from typing import Annotated

import typer

from host.app import checkup
from host.cli import options
from speech.libraries import require_sound


@options.with_common
def doctor(
    common: options.Common,
    listen: options.Listen = options.EVERY_ADDRESS,
    port: options.Port = None,
    voice: options.VoiceName = None,
    engine: options.Engine = None,
    speaker: options.Speaker = None,
    microphone: options.Microphone = None,
    hearing: Annotated[
        bool, typer.Option("--hearing", help="Instead, measure each engine on a few moves and some chatter.")
    ] = False,
) -> None:
    """Check voice, microphone, echo, models and network. Says a line aloud. Exits 1 if a fix is needed."""
    if hearing:
        require_sound(devices=False)
        from host.app.hearing_check import figures

        for line in figures(engine, voice):
            print(line, flush=True)
        return
    fine = True
    for finding in checkup.findings(
        common.data_dir, listen, port, engine=engine, voice=voice, speaker=speaker, microphone=microphone
    ):
        print(f"{'ok' if finding.fine else 'FIX':4}{finding.what + ':':12}{finding.found}")
        fine &= finding.fine
    raise typer.Exit(0 if fine else 1)
