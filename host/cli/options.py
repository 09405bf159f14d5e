"""Options that several commands share."""

from collections.abc import Callable
from dataclasses import dataclass
from inspect import Signature, signature
from pathlib import Path
from typing import Annotated, Any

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


def with_common(command: Callable[..., None]) -> Callable[..., None]:
    """Adds --data-dir and --offline, which count whether they come before the subcommand or after it.

    The command may ask for `common` and `context`. A group's own command runs only with no subcommand.
    """
    own = signature(command).parameters

    def run(context: typer.Context, data_dir: DataDir = None, offline: Offline = False, **given: Any) -> None:
        outer = context.obj or Common(platformdirs.user_data_path("partyhost"), False)
        source = context.get_parameter_source("data_dir")
        is_given = not context.obj or (source and source.name == "COMMANDLINE")
        folder = data_dir.expanduser() if data_dir and is_given else outer.data_dir
        context.obj = Common(folder, offline or outer.offline)
        if not context.invoked_subcommand:
            given |= {"common": context.obj, "context": context}
            command(**{name: given[name] for name in own})

    context, data_dir, offline, _ = signature(run).parameters.values()
    rest = [one for name, one in own.items() if name not in ("common", "context")]
    # Typer reads a command's options from its signature.
    run.__signature__ = Signature([context, *rest, data_dir, offline])  # type: ignore[attr-defined]
    run.__name__, run.__doc__ = command.__name__, command.__doc__
    return run
