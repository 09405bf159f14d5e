"""The API turns tokens into senders, JSON into requests, and moments into snapshots."""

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
from host.api import translation
from host.api.album import album_of
from host.api.family_photos import FamilyPhotos
from host.api.host_view import host_view
from host.api.limits import ConcurrencyLimit, RateLimit
from host.api.running_party import PageState, refused
from host.api.sound_options import SoundOptions
from host.api.whisper import SpeakingParty, Whispers
from host.dialogue import wording
from host.dialogue.commands import COMMANDS
from host.dialogue.wording import languages
from host.games import GAMES
from host.games.game import Move, View
from host.party.moves import PARTY_MOVES, Request
from host.party.state import TABLE, Sender, organizes
from host.party.store import Links
from host.party.view import view
from host.photos.deck import Size
from host.photos.library import Library, PhotoError

POLL_S = 3.0  # A page takes a much longer silence to mean that the host hangs.
SHORTEST_TOKEN = 32


class Envelope(Struct, frozen=True, forbid_unknown_fields=True):
    id: Annotated[str, Meta(min_length=1, max_length=64)]
    move: dict[str, Any]
    prompt: str = ""
    seat: str | None = None
    code: str = ""
    accepts: str | None = None


@contextmanager
def _disk_trouble_explained() -> Iterator[None]:
    try:
        yield
    except (OSError, PhotoError) as error:
        raise refused(503, "disk_trouble", cause=error) from error


class PageApi:
    def __init__(self, app: SpeakingParty, links: Links, library: Library | None = None) -> None:
        self._app, self._links = app, links
        now = app.loop.now
        self._wrong_codes = RateLimit(10, 60, now, "too_many_codes")
        self._moves = RateLimit(100, 10, now, "too_many_taps")
        self._waiting_guests = ConcurrencyLimit(80, "too_many_pages")
        self._waiting_strangers = ConcurrencyLimit(12, "too_many_pages")
        self._uploads = ConcurrencyLimit(20, "too_many_uploads")
        self._photos = FamilyPhotos(app, library) if library else None
        self._whispers = Whispers(app)
        self._views: tuple[object, dict[Sender, View]] = None, {}

    def _sender(self, token: str) -> Sender:
        if hmac.compare_digest(token.encode(), self._links.table_token.encode()):
            return TABLE
        if len(token) < SHORTEST_TOKEN:
            raise refused(401, "no_token")
        return Sender("phone", hashlib.sha256(token.encode()).hexdigest())

    def _is_guest(self, sender: Sender, state: PageState) -> bool:
        return sender == TABLE or state.party.owner(sender.phone) is not None

    def is_guest(self, token: str) -> bool:
        return len(token) >= SHORTEST_TOKEN and self._is_guest(self._sender(token), self._app.page_state)

    def _require_guest(self, token: str) -> PageState:
        if not self._is_guest(self._sender(token), state := self._app.page_state):
            raise refused(403, "not_seated")
        return state

    def view(self, token: str, seen: str, gone: Callable[[], bool], wanted: str = "") -> Snapshot | None:
        sender, app, until = self._sender(token), self._app, time.monotonic() + POLL_S
        while True:
            self._note_page(sender)
            state = app.page_state
            json = msgspec.json.encode(self._view(sender, state, languages.best(wanted)))
            # The version is the content's own hash: a counter would tell of changes that a page cannot see.
            if (version := hashlib.blake2b(json, digest_size=8).hexdigest()) != seen:
                return Snapshot(version, json)
            limit = self._waiting_guests if self._is_guest(sender, state) else self._waiting_strangers
            with limit.taken(), app.page_state_changed:
                while app.page_state is state:
                    self._note_page(sender)
                    if gone() or time.monotonic() > until:
                        return None
                    app.page_state_changed.wait(1)

    def _note_page(self, sender: Sender) -> None:
        if sender == TABLE:
            self._app.table_screen_seen_at = self._app.loop.now()

    def _view(self, sender: Sender, state: PageState, language: str) -> View:
        if not self._is_guest(sender, state):
            why = state.party.farewells.get(sender.phone or "")
            told = {"why": wording.plain_in(language, f"api.farewell.{why}")} if why else {}
            return {"stranger": True, "knocking": sender.phone in state.party.knocks.values(), **told}
        # Most changes are only a new caption, which leaves the costly part as it was.
        if (cached := self._views)[0] != (moment := state.scene.moment):
            cached = self._views = moment, {}
        if sender not in cached[1]:
            cached[1][sender] = view(moment, sender, self._app.resources, self._app.deck)
        join = {"url": state.join_url, "code": self._links.code}
        whole = cached[1][sender] | {"host": host_view(state, sender, language), "join": join}
        return translation.with_content_in(language, whole)

    def move(self, token: str, body: bytes, address: str, wanted: str = "") -> str:
        sender, state = self._sender(token), self._app.page_state
        try:
            envelope = msgspec.json.decode(body, type=Envelope)
            move = _decode(envelope.move, state)
        except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
            raise refused(400, "malformed", cause=error) from error
        if not (guest := self._is_guest(sender, state)):
            self._check_code(envelope.code, address)
        self._moves.check(sender if guest else address)
        self._moves.count(sender if guest else address)
        request = Request(
            sender, move, envelope.prompt, envelope.seat, f"{sender.phone}:{envelope.id}", envelope.accepts
        )
        language = languages.best(wanted)
        reply = self._app.loop.call(lambda: translation.submit(self._app.host, request, language)).result()
        if not reply.ok:
            raise Refused(
                507 if reply.reason == "not_saved" else 409, reply.reason, reply.message, reply.label
            )
        return reply.message

    def whisper(self, token: str, body: bytes) -> bytes:
        if self._require_guest(token).party.owner((sender := self._sender(token)).phone) is None:
            raise refused(403, "not_seated")
        return self._whispers.wav(sender, body)

    def help(self, wanted: str = "") -> bytes:
        return translation.help_json(languages.best(wanted))

    def labels(self, wanted: str) -> bytes:
        return translation.labels_json(languages.best(wanted))

    def translate(self, message: str, wanted: str) -> str:
        return translation.message_in(languages.best(wanted), message)

    def _check_code(self, code: str, address: str) -> None:
        self._wrong_codes.check(address)
        if code.strip().upper() != self._links.code:
            self._wrong_codes.count(address)
            raise refused(403, "wrong_code")

    @_disk_trouble_explained()
    def picture(self, token: str, card_id: str, size: str) -> bytes:
        shown = self._require_guest(token).shown
        in_play = shown is not None and card_id in shown.game.photos.on_view(shown.state)
        may_see = in_play or (self._photos is not None and self._photos.may_see(self._sender(token), card_id))
        if size not in get_args(Size) or not may_see:
            raise refused(404, "no_such_picture")
        return self._app.deck.picture(card_id, cast(Size, size))

    @_disk_trouble_explained()
    def album(self, token: str, wanted: str = "") -> str:
        state, app = self._require_guest(token), self._app
        # A game joins the album once the narrator has told its ending.
        tonight = state.party.keeping.tonight
        untold = tonight.number if tonight and not (state.shown and state.shown.over) else None
        kept = app.loop.call(lambda: app.store.keepsakes(state.party.evening)).result()
        if not (games := [game for game in kept if game.number != untold]):
            raise refused(404, "no_album")
        return album_of(games, app.deck, languages.best(wanted))

    def _family(self, token: str) -> tuple[FamilyPhotos, Sender]:
        self._require_guest(token)
        if self._photos is None:
            raise refused(404, "no_photos")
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
        if not organizes(self._require_guest(token).party, self._sender(token)):
            raise refused(403, "organizer_only")
        if (devices := self._app.devices) is None:
            raise refused(404, "no_audio")
        return SoundOptions(self._app, devices)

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


def _decode(fields: dict[str, Any], state: PageState) -> Move:
    """The game in play has first call on a name. Another game's move is well-formed, and refused later."""
    match = state.party.match
    games = [*([match.game] if match else []), *GAMES.values()]
    kinds: list[type[Move]] = [*PARTY_MOVES, *COMMANDS, *(kind for game in games for kind in game.move_types)]
    for kind in kinds:
        if kind.__struct_config__.tag == fields.get("type"):
            return msgspec.convert(fields, kind)
    raise msgspec.ValidationError("its type is unknown")
