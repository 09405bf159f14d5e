"""`partyhost doctor` prints the findings of the checkup."""

import typer

from host.app import checkup
from host.cli import options


def doctor(
    context: typer.Context,
    listen: options.Listen = options.EVERY_ADDRESS,
    port: options.Port = None,
    voice: options.VoiceName = None,
    engine: options.Engine = None,
    speaker: options.Speaker = None,
    microphone: options.Microphone = None,
    data_dir: options.DataDir = None,
    offline: options.Offline = False,
) -> None:
    """Check voice, microphone, echo, models and network. Says a line aloud. Exits 1 if a fix is needed."""
    folder = options.common(context, data_dir, offline).data_dir
    fine = True
    for finding in checkup.findings(
        folder, listen, port, engine=engine, voice=voice, speaker=speaker, microphone=microphone
    ):
        print(f"{'ok' if finding.fine else 'FIX':4}{finding.what + ':':12}{finding.found}")
        fine &= finding.fine
    raise typer.Exit(0 if fine else 1)
