"""Wires the host to its voice and ear, and publishes what pages are built from after every job."""

import threading
from collections.abc import Callable

import platformdirs
from msgspec import Struct

from host.dialogue import wording
from host.dialogue.host import Host, Scene
from host.dialogue.narrator import Mouth, Mute
from host.dialogue.wording import Line
from host.games.game import Picture
from host.party.change import Supplies
from host.party.keeper import Keeper
from host.party.loop import Loop
from host.party.state import Party
from host.party.store import Store
from host.photos.deck import Deck
from host.photos.portraits import Portraits
from speech.grammar import Grammar
from speech.status import Status


class Moment(Struct, frozen=True):
    scene: Scene
    sound: Status
    join_url: str


def built_in_deck() -> Deck:
    return Portraits(platformdirs.user_cache_path("partyhost") / "cards")


def supplies_from(deck: Deck) -> Supplies:
    def pictures(party: Party) -> list[Picture]:
        cards = deck.cards("red" if party.setting("side") == "red" else "blue")
        return [Picture(card.id, bold=number < 19) for number, card in enumerate(cards)]

    return Supplies(pictures, wording.content(), wording.load("party")["bots"])


class Evening:
    def __init__(
        self, loop: Loop, store: Store, deck: Deck, on_line: Callable[[Line], None] = lambda _: None
    ) -> None:
        self.loop, self.deck = loop, deck
        self.supplies = supplies_from(deck)
        self.host = Host(loop, Keeper(store, self.supplies), deck, Mute(), on_line)
        self.join_url = ""
        self.news = threading.Condition()
        self._sound = Status(ready=True)
        self._listen: Callable[[Grammar], None] | None = None
        self.moment = Moment(self.host.scene(), self._sound, self.join_url)
        loop.after_each = self._publish

    def open_room(self, voice: str | None, engine: str | None, *, listen: bool = True) -> Callable[[], None]:
        """Gives the host a real voice and ear. Returns how to close them."""
        from speech.room import Room  # slow to import, and not needed without audio

        room = Room(
            voice,
            engine,
            on_heard=lambda _, heard: self.loop.post(lambda: self.host.hearing.on_heard(heard)),
            on_status=lambda status: self.loop.post(lambda: self._on_status(status)),
        )
        self._sound = Status()
        self.use(room, room.listen if listen else None)
        return room.close

    def use(self, mouth: Mouth, listen: Callable[[Grammar], None] | None) -> None:
        self.host.narrator.mouth, self._listen = mouth, listen

    def _on_status(self, status: Status) -> None:
        for note in status.notes:
            if note not in self._sound.notes:
                print(note)
        self._sound = status
        self.host.hearing.someone_talking = status.talking

    def _publish(self) -> None:
        self.host.keep_time()
        moment = Moment(self.host.scene(), self._sound, self.join_url)
        if self._listen:
            self._listen(self.host.hearing.listening().grammar)
        if moment != self.moment:
            with self.news:
                self.moment = moment
                self.news.notify_all()
