"""`partyhost models`: lists and installs speech models."""

from typing import Annotated

import typer

from host.cli import options
from speech import models

app = typer.Typer(rich_markup_mode=None)


@app.callback(invoke_without_command=True)
@options.with_common
def list_models() -> None:
    """List the speech models, and where each is installed."""
    for model in models.CATALOG:
        where = models.find(model.name)
        print(f"{model.name:10}{model.purpose} ({model.megabytes} MB, {model.license})")
        print(
            " " * 9,
            f"installed in {where}" if where else f"not installed: partyhost models install {model.name}",
        )


@app.command()
@options.with_common
def install(
    common: options.Common,
    name_or_zip: Annotated[str, typer.Argument(help="A name from the list, or a copy of a model's zip.")],
) -> None:
    """Download a model, or unpack it from a zip, and verify it."""
    with models.progress_bar() as on_progress:
        folder = models.install(name_or_zip, offline=common.offline, on_progress=on_progress)
    print("Installed in", folder)
