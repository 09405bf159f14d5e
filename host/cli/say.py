"""`partyhost say` reads texts as the host would read a player's answer."""

from contextlib import closing
from typing import Annotated

import typer

from host.cli import options
from host.games.awkward import AWKWARD
from speech import models
from speech.libraries import require_sound
from speech.synthesis.speakable import as_read


@options.with_common
def say(
    common: options.Common,
    texts: Annotated[list[str], typer.Argument(metavar="TEXT...", help="As a player might type them.")],
    fast: Annotated[bool, typer.Option("--fast", help="Only print the words.")] = False,
    voice: options.VoiceName = None,
    speaker: options.Speaker = None,
) -> None:
    """Read each text as a player's answer would be read, and print the words, a line each."""
    answers = [AWKWARD.writing.as_shown(text) for text in texts]
    for answer in answers:
        print(as_read(answer))
    if fast:
        return
    require_sound()
    from speech.audio.checkup import play
    from speech.synthesis.voice import Voice

    for problem in models.fetch_missing(voice=voice, engine="pocketsphinx", offline=common.offline):
        typer.echo(problem, err=True)
    with closing(Voice(voice)) as reader:
        for line in [reader.render(f"“{answer}.”") for answer in answers]:
            play(line.result(), speaker)
