"""Tries speech on a copy of a saved party, for `partyhost hear --at`."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import msgspec

from host.app.application import Application
from host.app.errors import Mistake
from host.app.hearing import Hearing
from host.app.resources import built_in_deck
from host.dialogue.conversation.states import Choosing, CountingDown, Pending
from host.dialogue.understanding.decision import Decision
from host.games.game import Move
from host.party.loop import InstantLoop
from host.party.state import Moment, Party
from host.party.store import FILE_NAME, Store
from host.photos.deck import Deck
from host.photos.decks import Decks
from host.photos.library import Library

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
    """Each input finds a host that has just asked what the moment calls for, and her reply is noted."""

    def __init__(self, party: Party, deck: Deck, hearing: Hearing) -> None:
        self._party, self._deck, self._hearing = party, deck, hearing
        self._set_up()

    def _set_up(self) -> None:
        self._said: list[str] = []
        self._made: list[Move] = []
        self._asked: Pending | None = None
        self._loop, store, self._is_fresh = InstantLoop(), Store(None), True
        store.save(self._party)
        self._host = Application(
            self._loop, store, self._deck, lambda line: self._said.extend(filter(None, [line.text]))
        ).host
        self._host.observe_spoken_moves(self._note)
        self._host.on_microphone(True, transcribes=self._hearing.transcribes)
        self._loop.post(self._host.teller.ask_again)
        self._let_the_host_finish()
        self._said.clear()

    def hear_text(self, text: str) -> dict[str, object]:
        if not self._is_fresh:
            self._set_up()
        self._carry_out(self._hearing.of_text(text, self._host.context(), self._loop.now()))
        return self._outcome()

    def hear_file(self, path: Path) -> dict[str, object]:
        """Time passes as the recording plays."""
        if not self._is_fresh:
            self._set_up()
        self._is_fresh, began = False, self._loop.now()
        for report, decisions in self._hearing.of_recording(path, self._host.context, began):
            self._host.on_talking(report.room.talking)
            self._carry_out(decisions)
            self._loop.run(max(0, began + report.now - self._loop.now()))
        return self._outcome()

    def _carry_out(self, decisions: list[Decision]) -> None:
        for decision in decisions:
            self._is_fresh = False
            self._loop.call(lambda decision=decision: self._host.on_decision(decision)).result()  # type: ignore[misc]
            # A question that has timed out, or that other talk has answered, was still asked.
            self._asked = self._host.conversation.pending or (None if decision.retracts else self._asked)

    def _note(self, move: Move | None, moment: Moment) -> None:
        self._asked = None
        self._made = [*self._made, moment.explicit(move)] if move else self._made[:-1]

    def _let_the_host_finish(self) -> None:
        self._loop.run(0)
        while not self._host.narrator.idle:
            self._loop.run(STEP_S)

    def _outcome(self) -> dict[str, object]:
        self._let_the_host_finish()
        asked, made = self._asked, self._made
        if asked and not isinstance(asked, Choosing) and (isinstance(asked, CountingDown) or not made):
            made = [self._host.teller.moment.explicit(asked.options[0].move)]
        asks = asked is not None and not isinstance(asked, CountingDown) and not self._made
        return {
            "verdict": "confirm" if asks else "act" if made or self._said else "ignore",
            "move": msgspec.to_builtins(made[-1]) if made else None,
            "says": " ".join(self._said),
        }
