"""Tries speech on a copy of a saved party, for `partyhost hear --at`."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from host.app.application import Application
from host.app.errors import Mistake
from host.app.resources import built_in_deck
from host.dialogue.conversation.states import Choosing, CountingDown
from host.dialogue.understanding.free_speech import ExampleMatcher
from host.games.game import Move
from host.party import moves
from host.party.loop import InstantLoop
from host.party.state import Party
from host.party.store import FILE_NAME, Store
from host.photos.deck import Deck
from host.photos.decks import Decks
from host.photos.library import Library

if TYPE_CHECKING:
    from speech.recognition.ear import Ear

# Sound goes to the ear in steps of this length, so that the grammar follows the game as it does live.
STEP_S = 0.1


@contextmanager
def saved_party(folder: Path) -> Iterator[tuple[Party, Deck]]:
    """SQLite writes beside any file that it opens, so only copies are opened."""
    if not (folder / FILE_NAME).is_file():
        raise Mistake(f"There is no saved party in {folder}.")
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        for file in (*folder.glob("*.sqlite3*"), *folder.glob("photos/*.sqlite3*")):
            copy = Path(scratch, file.relative_to(folder))
            copy.parent.mkdir(exist_ok=True)
            try:
                shutil.copyfile(file, copy)
            except OSError as error:
                raise Mistake(f"Cannot read {file}: {error.strerror}.") from error
        party = stack.enter_context(closing(Store(Path(scratch), check=True))).party()
        yield party, Decks(built_in_deck(), stack.enter_context(closing(Library(Path(scratch, "photos")))))


class Rehearsal:
    """A host that has just asked what the moment calls for, and that notes all it then says and does."""

    def __init__(self, party: Party, deck: Deck, matcher: ExampleMatcher | None) -> None:
        self._said: list[str] = []
        self._made: list[Move] = []
        self._loop, store = InstantLoop(), Store(None)
        store.save(party)
        app = Application(self._loop, store, deck, lambda line: self._said.append(line.text))
        self._host = app.host
        self._host.observe_spoken_moves(lambda move, moment: self._made.append(moment.explicit(move)))
        if matcher:
            self._host.understand_with(matcher)
        self._loop.post(self._host.teller.ask_again)
        self._let_the_host_finish()
        self._said.clear()

    def hear_text(self, text: str) -> dict[str, object]:
        from speech.recognition.phrasebook import heard_as_written

        self._loop.post(lambda: self._host.on_heard(heard_as_written(text, self._host.listening().grammar)))
        return self._outcome()

    def hear_file(self, path: Path, ear: "Ear") -> dict[str, object]:
        for sound in ear.start_recording(path, STEP_S):
            report = ear.feed(sound, self._host.listening().grammar)
            for heard in report.heard:
                self._loop.call(lambda heard=heard: self._host.on_heard(heard)).result()  # type: ignore[misc]
        return self._outcome()

    def _let_the_host_finish(self) -> None:
        self._loop.run(0)
        while not self._host.narrator.idle:
            self._loop.run(STEP_S)

    def _outcome(self) -> dict[str, object]:
        self._let_the_host_finish()
        pending = self._host.conversation.pending
        made = [move for move in self._made if move != moves.Undo()] or self._made
        if pending and not isinstance(pending, Choosing):
            made = [self._host.teller.moment.explicit(pending.options[0].move)]
        asks = pending is not None and not isinstance(pending, CountingDown)
        return {
            "verdict": "confirm" if asks else "act" if made or self._said else "ignore",
            "move": msgspec.to_builtins(made[-1]) if made else None,
            "says": " ".join(self._said),
        }
