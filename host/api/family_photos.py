"""Guests add, name and remove the family's photos. Only its owner sees a photo before it is played."""

from contextlib import suppress
from typing import IO

import msgspec

from companion_web.backend import Refused
from host.api.running_party import RunningParty, refused
from host.games.game import Picture, View
from host.party import moves
from host.party.moves import Request
from host.party.state import HOST, TABLE, Sender, organizes
from host.photos.library import Library, OwnPhoto, PhotoError
from host.photos.library.index import Owner

MOST_PHOTOS = 5000  # This many take about 2 GB, so a guest cannot fill the disk.


class FamilyPhotos:
    def __init__(self, app: RunningParty, library: Library) -> None:
        self._app, self._library = app, library
        with suppress(PhotoError):  # Whoever opens the photos is told of the trouble.
            self._owners()

    def _owners(self) -> dict[str, Owner]:
        """The stored owners are brought up to date for everyone who is at the party."""
        party, owners = self._app.page_state.party, self._library.index.owners()
        people = {person.id: Owner(person.phone, person.name) for person in party.people if person.phone}
        present = {photo.id: people[photo.owner] for photo in self._library.photos() if photo.owner in people}
        self._library.index.set_owners({k: owner for k, owner in present.items() if owners.get(k) != owner})
        return owners | present

    def _mine(self, sender: Sender) -> set[str]:
        if sender == TABLE:
            return {photo.id for photo in self._library.photos() if photo.owner == TABLE.kind}
        return {photo for photo, owner in self._owners().items() if owner.phone == sender.phone}

    def _played(self) -> set[str]:
        shown = self._app.page_state.shown
        kept = self._app.loop.call(self._app.store.keepsakes).result()
        return {*(shown.played if shown else ()), *(page.card for game in kept for page in game.pages)}

    def may_see(self, sender: Sender, photo_id: str) -> bool:
        if self._library.index.photo(photo_id) is None:
            return False
        is_organizer = organizes(self._app.page_state.party, sender)
        return photo_id in self._mine(sender) or (is_organizer and photo_id in self._played())

    def _cost_of_removal(self) -> tuple[object, str]:
        """Only the photo that is being played can take anything with it."""
        shown = self._app.page_state.shown
        if not shown or not (card := shown.prompt.values.get("card")):
            return None, ""
        change = Request(HOST, moves.PhotoChange(removed=str(card)))
        return card, self._app.host.warn_of(change).message

    def listing(self, sender: Sender) -> bytes:
        owners, mine, played = self._owners(), self._mine(sender), self._played()

        on_view, warning = self._app.loop.call(self._cost_of_removal).result()

        def entry(photo: OwnPhoto) -> View:
            owner, is_mine, is_played = owners.get(photo.id), photo.id in mine, photo.id in played
            seen = (
                {"title": photo.title, "name": photo.name, "caption": photo.caption}
                if is_mine or is_played
                else {}
            )
            return {
                "id": photo.id,
                "mine": is_mine,
                "from": owner and owner.name,
                "played": is_played,
                "warning": warning if photo.id == on_view else "",
                **seen,
            }

        photos, sees_all = self._library.photos(), organizes(self._app.page_state.party, sender)
        listed = [entry(photo) for photo in reversed(photos) if sees_all or photo.id in mine]
        return msgspec.json.encode({"count": len(photos), "photos": listed})

    def add(self, sender: Sender, file: IO[bytes], label: str) -> str:
        person = self._app.page_state.party.owner(sender.phone)
        try:
            if len(self._library.photos()) >= MOST_PHOTOS:
                raise refused(507, "not_saved", "too_many_photos", most=MOST_PHOTOS)
            added = self._library.add(file, label, person.id if person else sender.kind)
            self._owners()
        except (OSError, PhotoError) as error:
            raise refused(507, "not_saved", cause=error) from error
        if added.photo is None:
            raise Refused(422, "bad_photo", added.message)
        if added.outcome == "added":
            self._tell(moves.PhotoChange(added=Picture(added.photo.id, private=True)))
        return added.message

    def retitle(self, sender: Sender, photo_id: str, title: str) -> None:
        if photo_id not in self._mine(sender):
            raise refused(403, "not_yours", "not_yours_to_name")
        try:
            self._library.retitle(photo_id, title)
        except PhotoError as error:
            raise Refused(422, "bad_title", str(error)) from error
        self._tell(moves.PhotoChange())

    def remove(self, sender: Sender, photo_id: str) -> None:
        if photo_id not in self._mine(sender) and not organizes(self._app.page_state.party, sender):
            raise refused(403, "not_yours", "not_yours_to_remove")
        if self._library.index.photo(photo_id):
            self._library.remove(photo_id)
            self._tell(moves.PhotoChange(removed=photo_id))

    def _tell(self, change: moves.PhotoChange) -> None:
        self._app.loop.call(lambda: self._app.host.submit(Request(HOST, change))).result()
