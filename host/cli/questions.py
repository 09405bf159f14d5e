"""`partyhost questions`: lists and exports the questions that guests have added from their phones."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from host.app.errors import Mistake
from host.app.question_export import write_questions
from host.cli import options
from host.party.store import Store

app = typer.Typer(rich_markup_mode=None)


def _saved(folder: Path) -> list[str]:
    with closing(Store(folder)) as store:
        return [question.text for question in store.party().questions]


@app.callback(invoke_without_command=True)
@app.command("list")
@options.with_common
def list_questions(common: options.Common) -> None:
    """List the questions that guests have added, which can be exported."""
    print("\n".join(_saved(common.data_dir)) or "No questions yet.")


@app.command()
@options.with_common
def export(common: options.Common, file: Annotated[Path, typer.Argument(metavar="FILE")]) -> None:
    """Write the guests' questions to a file that --questions reads."""
    if not (questions := _saved(common.data_dir)):
        raise Mistake("Nobody has added a question yet; add some from a phone, in the lobby.")
    for question in write_questions(file.expanduser(), questions):
        print(f"Check this one, which --questions will not read word for word: {question}")
    print(f"Wrote {len(questions)} question{'s' * (len(questions) > 1)} to {file}")
