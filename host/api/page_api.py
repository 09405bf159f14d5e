"""The pages' way in: turns tokens into senders, JSON into requests, and moments into snapshots."""

import hashlib
import hmac
import io
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, Annotated, Any, cast, get_args

import msgspec
import segno
from msgspec import Meta, Struct

from companion_web.backend import Refused, Snapshot
from host.api.family_photos import FamilyPhotos
from host.api.host_view import host_view
from host.api.limits import Places, Rate
from host.api.sound_options import SoundOptions
from host.app.application import Application, PageState
from host.cli.evenings import album_of
from host.dialogue import wording
from host.dialogue.commands import COMMANDS
from host.games import GAMES
from host.games.game import Move, View
from host.party.moves import PARTY_MOVES, Request
from host.party.state import TABLE, Sender, organizes
from host.party.store import Links
from host.party.view import view
from host.photos.deck import Size
from host.photos.library import Library, PhotoError

POLL_S = 20.0
SHORTEST_TOKEN = 32


class Envelope(Struct, frozen=True, forbid_unknown_fields=True):
    id: Annotated[str, Meta(min_length=1, max_length=64)]
    move: dict[str, Any]
    prompt: str = ""
    seat: str | None = None
    code: str = ""


@contextmanager
def _disk_trouble_explained() -> Iterator[None]:
    try:
        yield
    except (OSError, PhotoError) as error:
        raise Refused(503, "disk_trouble", f"The host cannot get at its pictures. {error}") from error


class PageApi:
    def __init__(self, app: Application, links: Links, library: Library | None = None) -> None:
        self._app, self._links = app, links
        now = app.loop.now
        self._wrong_codes = Rate(10, 60, now, "Too many wrong codes. Try again in a minute.")
        self._moves = Rate(100, 10, now, "That's a lot of taps. Give it a moment.")
        self._waiting_guests = Places(80, "Too many pages are open.")
        self._waiting_strangers = Places(12, "Too many pages are open.")
        self._uploads = Places(20, "Too many photos are arriving at once. Try again in a moment.")
        self._photos = FamilyPhotos(app, library) if library else None
        self._views: tuple[object, dict[Sender, View]] = None, {}

    def _sender(self, token: str) -> Sender:
        if hmac.compare_digest(token.encode(), self._links.table_token.encode()):
            return TABLE
        if len(token) < SHORTEST_TOKEN:
            raise Refused(401, "no_token", "This page has no token. Open the join link again.")
        return Sender("phone", hashlib.sha256(token.encode()).hexdigest())

    def _is_guest(self, sender: Sender, moment: PageState) -> bool:
        return sender == TABLE or moment.scene.party.owner(sender.phone) is not None

    def _require_guest(self, token: str) -> PageState:
        if not self._is_guest(self._sender(token), moment := self._app.moment):
            raise Refused(403, "not_seated", "Join the party first.")
        return moment

    def view(self, token: str, seen: str, gone: Callable[[], bool]) -> Snapshot | None:
        sender, app, until = self._sender(token), self._app, time.monotonic() + POLL_S
        while True:
            moment = app.moment
            json = msgspec.json.encode(self._view(sender, moment))
            # The version is the content's own hash: a counter would tell of changes that a page cannot see.
            if (version := hashlib.blake2b(json, digest_size=8).hexdigest()) != seen:
                return Snapshot(version, json)
            places = self._waiting_guests if self._is_guest(sender, moment) else self._waiting_strangers
            with places.taken(), app.news:
                while app.moment is moment:
                    if gone() or time.monotonic() > until:
                        return None
                    app.news.wait(1)

    def _view(self, sender: Sender, moment: PageState) -> View:
        scene = moment.scene
        if not self._is_guest(sender, moment):
            return {"stranger": True, "knocking": sender.phone in scene.party.knocks.values()}
        # Most news is only a new caption, which leaves the costly part as it was.
        if (cached := self._views)[0] != (scene.party, scene.shown):
            cached = self._views = (scene.party, scene.shown), {}
        if sender not in cached[1]:
            cached[1][sender] = view(scene.party, scene.shown, sender, self._app.resources, self._app.deck)
        join = {"url": moment.join_url, "code": self._links.code}
        host = host_view(scene, moment.sound, sender) | {"download": moment.download}
        return cached[1][sender] | {"host": host, "join": join}

    def move(self, token: str, body: bytes, address: str) -> str:
        sender, moment = self._sender(token), self._app.moment
        try:
            envelope = msgspec.json.decode(body, type=Envelope)
            move = _decode(envelope.move, moment)
        except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
            raise Refused(400, "malformed", f"That is not a move that I know: {error}.") from error
        if not (guest := self._is_guest(sender, moment)):
            self._check_code(envelope.code, address)
        self._moves.check(sender if guest else address)
        self._moves.count(sender if guest else address)
        request = Request(sender, move, envelope.prompt, envelope.seat, f"{sender.phone}:{envelope.id}")
        reply = self._app.loop.call(lambda: self._app.host.submit(request)).result()
        if not reply.ok:
            raise Refused(507 if reply.reason == "not_saved" else 409, reply.reason, reply.message)
        return reply.message

    def help(self) -> bytes:
        return msgspec.json.encode({game: wording.topics(game) for game in GAMES})

    def _check_code(self, code: str, address: str) -> None:
        self._wrong_codes.check(address)
        if code.strip().upper() != self._links.code:
            self._wrong_codes.count(address)
            raise Refused(403, "wrong_code", "That isn't the party code. It's on the host's screen.")

    @_disk_trouble_explained()
    def picture(self, token: str, card_id: str, size: str) -> bytes:
        shown = self._require_guest(token).scene.shown
        in_play = shown is not None and card_id in shown.game.cards(shown.state)
        mine = self._photos is not None and self._photos.is_mine(self._sender(token), card_id)
        if size not in get_args(Size) or not (in_play or mine):
            raise Refused(404, "no_such_picture", "That picture is not in this game.")
        return self._app.deck.picture(card_id, cast(Size, size))

    @_disk_trouble_explained()
    def album(self, token: str) -> str:
        scene, app = self._require_guest(token).scene, self._app
        # A game joins the album once the narrator has told its ending.
        untold = (
            scene.party.match.number if scene.party.match and not (scene.shown and scene.shown.over) else None
        )
        kept = app.loop.call(lambda: app.store.keepsakes(scene.party.evening)).result()
        if not (games := [game for game in kept if game.number != untold]):
            raise Refused(404, "no_album", "The album starts when the first game is over.")
        return album_of(games, app.deck)

    def _family(self, token: str) -> tuple[FamilyPhotos, Sender]:
        self._require_guest(token)
        if self._photos is None:
            raise Refused(404, "no_photos", "This party takes no photos.")
        return self._photos, self._sender(token)

    @_disk_trouble_explained()
    def photos(self, token: str) -> bytes:
        photos, sender = self._family(token)
        return photos.listing(sender)

    def add_photo(self, token: str, file: IO[bytes], label: str) -> str:
        photos, sender = self._family(token)
        with self._uploads.taken():
            return photos.add(sender, file, label)

    @_disk_trouble_explained()
    def retitle_photo(self, token: str, photo_id: str, title: str) -> None:
        photos, sender = self._family(token)
        photos.retitle(sender, photo_id, title)

    @_disk_trouble_explained()
    def remove_photo(self, token: str, photo_id: str) -> None:
        photos, sender = self._family(token)
        photos.remove(sender, photo_id)

    def _sound_options(self, token: str) -> SoundOptions:
        if not organizes(self._require_guest(token).scene.party, self._sender(token)):
            raise Refused(403, "organizer_only", "Only the organizer can do that.")
        if (stage := self._app.stage) is None:
            raise Refused(404, "no_audio", "Audio is off for this party.")
        return SoundOptions(self._app, stage.room.devices)

    def sound(self, token: str) -> bytes:
        return self._sound_options(token).listing()

    def choose_sound(self, token: str, body: bytes) -> None:
        self._sound_options(token).choose(body)

    def scan_sound(self, token: str) -> None:
        self._sound_options(token).scan()

    def qr_code(self, token: str) -> bytes:
        svg = io.BytesIO()
        segno.make_qr(self._require_guest(token).join_url).save(
            svg, kind="svg", border=2, light="#fff", omitsize=True
        )
        return svg.getvalue()


def _decode(fields: dict[str, Any], moment: PageState) -> Move:
    """The game in play has first call on a name. Another game's move is well-formed, and refused later."""
    match = moment.scene.party.match
    games = [*([match.game] if match else []), *GAMES.values()]
    kinds: list[type[Move]] = [*PARTY_MOVES, *COMMANDS, *(kind for game in games for kind in game.move_types)]
    for kind in kinds:
        if kind.__struct_config__.tag == fields.get("type"):
            return msgspec.convert(fields, kind)
    raise msgspec.ValidationError("its type is unknown")
