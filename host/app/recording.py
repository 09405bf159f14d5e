"""The `--record` option writes the narration to a WAV file, with its pauses, effects and music."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from rich.console import Console
from rich.progress import track

from host.app.errors import Mistake
from host.dialogue.narration.script import Line
from speech import models
from speech.libraries import require_sound


@contextmanager
def recorder(
    path: Path | None, voice_name: str | None, *, offline: bool
) -> Iterator[Callable[[Line, str | None], None]]:
    """Lines and their tunes are rendered at the end. A bad path or voice is refused at the start."""
    lines: list[tuple[Line, str | None]] = []
    if path is None:
        yield lambda line, tune: None
        return
    require_sound(devices=False)
    import soundfile

    from speech.audio.mixdown import Passage, mix_down
    from speech.audio.samples import RATE
    from speech.synthesis.voice import Voice

    errors = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
    for problem in models.fetch_missing(voice=voice_name, engine="pocketsphinx", offline=offline):
        errors.print(problem)
    with closing(Voice(voice_name)) as voice:
        if not voice.works:
            raise Mistake(voice.description)
        try:
            file = path.open("wb")
        except OSError as error:
            raise Mistake(f"Cannot write {path}: {error.strerror}.") from error
        with file, soundfile.SoundFile(file, "w", RATE, 1, "PCM_16", format="WAV") as wav:
            yield lambda line, tune: lines.append((line, tune))
            passages = (
                Passage(
                    voice.render(line.spoken).result() if line.text else None, line.pause, line.sound, tune
                )
                for line, tune in track(lines, "Recording", console=errors, transient=True)
            )
            for block in mix_down(passages):
                wav.write(block[:, 0])
