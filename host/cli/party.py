"""`partyhost`: hosts a party."""

from pathlib import Path
from typing import Annotated

import typer

from host.app import terminal
from host.app.hosting import host_party
from host.app.question_file import read_questions
from host.app.sound_choices import SoundChoices
from host.cli import options
from host.cli.photos import import_photos


@options.with_common
def party(
    common: options.Common,
    listen: options.Listen = options.EVERY_ADDRESS,
    port: options.Port = None,
    photos: Annotated[
        list[Path] | None, typer.Option(metavar="DIR", help="Add the photos in this folder or zip first.")
    ] = None,
    questions: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your own questions, one per line.")
    ] = None,
    voice: options.VoiceName = None,
    engine: options.Engine = None,
    speaker: options.Speaker = None,
    microphone: options.Microphone = None,
    no_audio: options.NoAudio = False,
) -> None:
    """Host a party: a talking host for family photo games. Ctrl-C stops it, and nothing is lost."""
    terminal.never_block()
    host_party(
        common.data_dir,
        listen,
        port,
        None if no_audio else SoundChoices(voice, engine, speaker, microphone),
        read_questions(questions.expanduser()) if questions else [],
        lambda library: photos and import_photos(library, photos),
        offline=common.offline,
    )
