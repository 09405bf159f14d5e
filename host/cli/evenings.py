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
@options.with_common
def list_evenings(common: options.Common) -> None:
    """List past evenings, whose albums can be exported or deleted."""
    with closing(Store(common.data_dir)) as store:
        kept = store.keepsakes()
    for date, grouped in groupby(kept, lambda game: game.evening):
        games = list(grouped)
        winners = wording.spoken_list(list(dict.fromkeys(name for game in games for name in game.winners)))
        print(f"{date}  {len(games)} game{'s' * (len(games) > 1)}, won by {winners or 'nobody yet'}")
    if not kept:
        print("No evenings yet.")


@app.command()
@options.with_common
def export(
    common: options.Common, date: Date, file: Annotated[Path, typer.Argument(metavar="FILE.html")]
) -> None:
    """Write an evening's album as one self-contained page."""
    with closing(Store(common.data_dir)) as store, closing(Library(common.data_dir / "photos")) as library:
        page = album_of(_games(store, date), Decks(built_in_deck(), library))
    try:
        file.write_text(page, "utf-8")
    except OSError as error:
        raise Mistake(f"Cannot write {file}: {error.strerror}.") from error
    print(f"Wrote {file}")


@app.command()
@options.with_common
def delete(common: options.Common, date: Date) -> None:
    """Delete an evening's answers and results. Photos and an unfinished game stay. Stop the host first."""
    with data_folder.claim(common.data_dir), closing(Store(common.data_dir)) as store:
        games = _games(store, date)
        store.forget(date, albums.without(store.party(), games))
    print(f"Deleted the evening of {date}.")
