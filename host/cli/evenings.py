"""`partyhost evenings`: lists, exports and deletes the albums of past evenings."""

from contextlib import closing
from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from host.api.album import album_of
from host.app import data_folder
from host.app.errors import Mistake
from host.app.resources import built_in_deck
from host.cli import options
from host.dialogue import wording
from host.party import albums
from host.party.keepsake import Keepsake
from host.party.store import Store
from host.photos.decks import Decks
from host.photos.library import Library

app = typer.Typer(rich_markup_mode=None)
Date = Annotated[str, typer.Argument(metavar="DATE", help="As the list shows it, such as 2026-12-25.")]


def _games(store: Store, date: str) -> list[Keepsake]:
    if not (games := store.keepsakes(date)):
        raise Mistake(f"There is no evening {date!r}; see `partyhost evenings list`.")
    return games


@app.callback(invoke_without_command=True)
@app.command("list")
def list_evenings(
    context: typer.Context, data_dir: options.DataDir = None, offline: options.Offline = False
) -> None:
    """List past evenings, whose albums can be exported or deleted."""
    folder = options.common(context, data_dir, offline).data_dir
    if context.invoked_subcommand:
        return
    with closing(Store(folder)) as store:
        kept = store.keepsakes()
    for date, grouped in groupby(kept, lambda game: game.evening):
        games = list(grouped)
        winners = wording.spoken_list(list(dict.fromkeys(name for game in games for name in game.winners)))
        print(f"{date}  {len(games)} game{'s' * (len(games) > 1)}, won by {winners or 'nobody yet'}")
    if not kept:
        print("No evenings yet.")


@app.command()
def export(
    context: typer.Context,
    date: Date,
    file: Annotated[Path, typer.Argument(metavar="FILE.html")],
    data_dir: options.DataDir = None,
    offline: options.Offline = False,
) -> None:
    """Write an evening's album as one self-contained page."""
    folder = options.common(context, data_dir, offline).data_dir
    with closing(Store(folder)) as store, closing(Library(folder / "photos")) as library:
        page = album_of(_games(store, date), Decks(built_in_deck(), library))
    try:
        file.write_text(page, "utf-8")
    except OSError as error:
        raise Mistake(f"Cannot write {file}: {error.strerror}.") from error
    print(f"Wrote {file}")


@app.command()
def delete(
    context: typer.Context, date: Date, data_dir: options.DataDir = None, offline: options.Offline = False
) -> None:
    """Delete an evening's answers and results. Photos and an unfinished game stay. Stop the host first."""
    folder = options.common(context, data_dir, offline).data_dir
    with data_folder.claim(folder), closing(Store(folder)) as store:
        games = _games(store, date)
        store.forget(date, albums.without(store.party(), games))
    print(f"Deleted the evening of {date}.")
