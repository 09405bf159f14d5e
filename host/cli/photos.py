"""`partyhost photos`: adds, lists, removes and exports photos."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from json import dumps
from pathlib import Path
from typing import Annotated, Literal

import msgspec
import typer
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from host.app.errors import Mistake
from host.app.resources import built_in_deck
from host.cli import options
from host.photos.deck import Side
from host.photos.decks import Decks
from host.photos.library import Added, Library, OwnPhoto

app = typer.Typer(rich_markup_mode=None)
_SIDES: tuple[Side, ...] = ("blue", "red")


@app.callback(invoke_without_command=True)
@options.with_common
def photos(context: typer.Context) -> None:
    """Add, list, remove and export photos."""
    print(context.get_help())


@app.command()
@options.with_common
def add(
    common: options.Common,
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Photos, folders or zips.")],
) -> None:
    """Add your own photos. The originals are never changed."""
    with _library(common) as library:
        results = import_photos(library, paths, restore=True)
    if not any(added.photo for added in results):
        if any(added.outcome == "refused" for added in results):
            raise typer.Exit(2)  # each has had its sentence
        raise Mistake(results[0].message if len(results) == 1 else "No photos were found there.")


def import_photos(library: Library, paths: Sequence[Path], *, restore: bool = False) -> list[Added]:
    """Shows progress and names bad files. Without `restore`, a photo that was once removed stays out."""
    paths = [path.expanduser() for path in paths]
    for path in paths:
        try:
            path.stat()
        except OSError as error:
            raise Mistake(f"Cannot add photos from {path}: {error.strerror}.") from error
    bar = _progress("Adding photos")
    task = bar.add_task("")

    def on_progress(done: int, total: int, added: Added) -> None:
        bar.update(task, completed=done, total=total)
        if added.outcome == "refused" or (restore and added.outcome == "replaced"):
            bar.console.out(added.message, highlight=False)
        elif added.photo and total > 1:
            bar.start()  # no sooner, so that a mistake gets its sentence and nothing else

    try:
        results = library.add_all(paths, on_progress, restore=restore)
    finally:
        if bar.live.is_started:
            bar.stop()
    counts = Counter(added.outcome for added in results)
    others = {
        "already here": counts["duplicate"],
        "passed over": counts["skipped"] + counts["replaced"],
        "refused": counts["refused"],
    }
    rest = "".join(f", {count} {what}" for what, count in others.items() if count)
    print(f"{_photos(counts['added'])} added{rest}.")
    return results


@app.command("list")
@options.with_common
def list_photos(
    common: options.Common,
    json: Annotated[bool, typer.Option("--json", help="Print an array, one object per photo.")] = False,
) -> None:
    """List your own photos."""
    with _library(common) as library:
        own = library.photos()
    if json:
        print(dumps(msgspec.to_builtins(own), indent=2))
        return
    for photo in own:
        print(f"{photo.id}  {photo.name:28}  {f'{photo.width}x{photo.height}':9}  {photo.title}".rstrip())
    if not own:
        print("No photos of your own yet; add some with: partyhost photos add PATH")


@app.command()
@options.with_common
def remove(
    common: options.Common,
    wanted: Annotated[list[str], typer.Argument(metavar="ID_OR_NAME...", help="As `list` shows them.")],
) -> None:
    """Remove your own photos from the games. The originals stay."""
    with _library(common) as library:
        own = library.photos()
        for photo in dict.fromkeys([_find(own, text) for text in wanted]):  # a typo removes nothing
            library.remove(photo.id)
            print(f"Removed the {photo.name} ({photo.id}).")


def _find(own: list[OwnPhoto], text: str) -> OwnPhoto:
    key = " ".join(text.casefold().split())
    found = [photo for photo in own if key in (photo.id, photo.name, f"the {photo.name}")]
    found = found or [photo for photo in own if key and key == photo.title.casefold()]
    if len(found) > 1:
        raise Mistake(
            f"{len(found)} photos have the title {text!r}; give an id from `partyhost photos list`."
        )
    if not found:
        raise Mistake(f"None of your own photos is called {text!r}; see `partyhost photos list`.")
    return found[0]


@app.command()
@options.with_common
def export(
    common: options.Common,
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    deck: Annotated[Literal["blue", "red", "own"] | None, typer.Option(help="Only this deck.")] = None,
) -> None:
    """Write one JPEG per card, own photos uncropped."""
    folder = folder.expanduser()
    with _library(common) as library:
        decks = Decks(built_in_deck(), library)
        ids = [card.id for side in _SIDES if deck in (side, None) for card in decks.cards(side)]
        ids += [photo.id for photo in library.photos() if deck in ("own", None)]
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with _progress("Exporting") as bar:
                for card_id in bar.track(ids):
                    (folder / f"{card_id}.jpg").write_bytes(decks.picture(card_id, "full"))
        except OSError as error:
            raise Mistake(f"Cannot write to {folder}: {error.strerror}.") from error
    print(f"{_photos(len(ids))} exported to {folder}.")


def _library(common: options.Common) -> closing[Library]:
    return closing(Library(common.data_dir / "photos"))


def _progress(doing: str) -> Progress:
    columns = (doing, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    return Progress(*columns, console=Console(stderr=True), redirect_stdout=False)


def _photos(count: int) -> str:
    return f"{count} photo{'s' * (count != 1)}"
