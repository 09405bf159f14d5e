"""Guests add, name and remove the family's photos. Only its owner sees a photo before it is played."""

import shutil
import tempfile
from pathlib import Path
from typing import IO

import msgspec

from companion_web.backend import Refused
from host.api.running_party import RunningParty, refused
from host.games.game import Picture, View
from host.party import moves
from host.party.moves import Request
from host.party.state import HOST, Sender, organizes
from host.photos.library import Library, OwnPhoto, PhotoError

MOST_PHOTOS = 5000  # This many take about 2 GB, so a guest cannot fill the disk.


class FamilyPhotos:
    def __init__(self, app: RunningParty, library: Library) -> None:
        self._app, self._library = app, library

    def _me(self, sender: Sender) -> str | None:
        person = self._app.page_state.party.owner(sender.phone)
        return person.id if person else None

    def is_mine(self, sender: Sender, photo_id: str) -> bool:
        photo = self._library.index.photo(photo_id)
        return photo is not None and photo.owner is not None and photo.owner == self._me(sender)

    def listing(self, sender: Sender) -> bytes:
        state, me = self._app.page_state, self._me(sender)
        party, played = state.party, state.shown.played if state.shown else []

        def entry(photo: OwnPhoto) -> View:
            owner, mine = party.person(photo.owner), me is not None and photo.owner == me
            seen = {"title": photo.title, "name": photo.name} if mine or photo.id in played else {}
            return {"id": photo.id, "mine": mine, "from": owner and owner.name, **seen}

        photos = self._library.photos()
        listed = [entry(p) for p in reversed(photos) if organizes(party, sender) or (me and p.owner == me)]
        return msgspec.json.encode({"count": len(photos), "photos": listed})

    def add(self, sender: Sender, file: IO[bytes], label: str) -> str:
        try:
            if len(self._library.photos()) >= MOST_PHOTOS:
                raise refused(507, "not_saved", "too_many_photos", most=MOST_PHOTOS)
            with tempfile.TemporaryDirectory() as scratch:
                with (path := Path(scratch, "upload")).open("wb") as copy:
                    shutil.copyfileobj(file, copy)
                added = self._library.add(path, label, self._me(sender))
        except (OSError, PhotoError) as error:
            raise refused(507, "not_saved", cause=error) from error
        if added.photo is None:
            raise Refused(422, "bad_photo", added.message)
        if added.outcome == "added":
            self._tell(moves.PhotoChange(added=Picture(added.photo.id, private=True)))
        return added.message

    def retitle(self, sender: Sender, photo_id: str, title: str) -> None:
        if not self.is_mine(sender, photo_id):
            raise refused(403, "not_yours", "not_yours_to_name")
        try:
            self._library.retitle(photo_id, title)
        except PhotoError as error:
            raise Refused(422, "bad_title", str(error)) from error
        self._tell(moves.PhotoChange())

    def remove(self, sender: Sender, photo_id: str) -> None:
        if not self.is_mine(sender, photo_id) and not organizes(self._app.page_state.party, sender):
            raise refused(403, "not_yours", "not_yours_to_remove")
        if self._library.index.photo(photo_id):
            self._library.remove(photo_id)
            self._tell(moves.PhotoChange(removed=photo_id))

    def _tell(self, change: moves.PhotoChange) -> None:
        self._app.loop.call(lambda: self._app.host.submit(Request(HOST, change))).result()
