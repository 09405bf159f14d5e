"""Options that several commands share."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import platformdirs
import typer

DataDir = Annotated[
    Path | None, typer.Option(envvar="PARTYHOST_DATA_DIR", metavar="DIR", help="Where the party is saved.")
]
Offline = Annotated[bool, typer.Option("--offline", envvar="PARTYHOST_OFFLINE", help="Try no download.")]
Listen = Annotated[
    str, typer.Option(metavar="ADDR", help="Serve on this address only, and put it in the links.")
]
Port = Annotated[
    int | None, typer.Option(min=0, max=65535, metavar="N", help="Serve on this port; 0 picks one.")
]
VoiceName = Annotated[
    str | None, typer.Option("--voice", metavar="V", help="kokoro, piper, pyttsx3, ljspeech or john.")
]
Engine = Annotated[
    str | None, typer.Option(metavar="E", help="Hear with this alone: vosk, whisper or pocketsphinx.")
]
Speaker = Annotated[str | None, typer.Option(metavar="NAME", help="The speaker, by any part of its name.")]
Microphone = Annotated[
    str | None, typer.Option(metavar="NAME", help="The microphone, by any part of its name.")
]
NoAudio = Annotated[bool, typer.Option("--no-audio", help="Use captions and taps only.")]
Fast = Annotated[bool, typer.Option("--fast", help="No device, no server and no waiting.")]
Record = Annotated[Path | None, typer.Option(metavar="F.wav", help="Write the narration here.")]

EVERY_ADDRESS = "0.0.0.0"


@dataclass(frozen=True)
class Common:
    data_dir: Path
    offline: bool


def common(context: typer.Context, data_dir: Path | None, offline: bool) -> Common:
    """These two count whether they come before the subcommand or after it."""
    outer = context.obj or Common(platformdirs.user_data_path("partyhost"), False)
    given = data_dir and (not context.obj or _source(context, "data_dir") == "COMMANDLINE")
    context.obj = found = Common(
        data_dir.expanduser() if data_dir and given else outer.data_dir, offline or outer.offline
    )
    return found


def _source(context: typer.Context, name: str) -> str:
    source = context.get_parameter_source(name)
    return source.name if source else ""
