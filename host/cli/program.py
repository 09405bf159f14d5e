"""Puts the commands together, and turns a user's mistake into one sentence and exit code 2."""

import io
import sys

import typer

from host.app.errors import Mistake
from host.app.question_file import QuestionsError
from host.cli import demo, doctor, evenings, hear, models, party, photos, questions, say, tutorial
from host.dialogue.wording import WordingError
from host.party.store import StoreError
from host.photos.limits import PhotoError
from speech.errors import SpeechError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.callback(invoke_without_command=True)(party.party)
app.command()(demo.demo)
app.command()(tutorial.tutorial)
app.command()(doctor.doctor)
app.command()(hear.hear)
app.command(context_settings={"ignore_unknown_options": True})(say.say)  # An answer may start with a dash.
app.add_typer(evenings.app, name="evenings")
app.add_typer(models.app, name="models")
app.add_typer(photos.app, name="photos")
app.add_typer(questions.app, name="questions")


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A name may be in any script, and Windows would write files and pipes in its local code page.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="replace", line_buffering=True)
    try:
        sys.exit(app(prog_name="partyhost", standalone_mode=False))
    except (Mistake, PhotoError, QuestionsError, SpeechError, StoreError, WordingError) as error:
        message = str(error)
    except typer.TyperException as error:
        message = " ".join(error.format_message().split())
    except typer.Abort:
        sys.exit(130)
    print(message, file=sys.stderr)
    sys.exit(2)
