"""A phone can have any short text said to it alone. Neither the party nor its narrator ever learns of it."""

import threading
from typing import Protocol

import msgspec

from companion_web.backend import Refused
from host.api.limits import ConcurrencyLimit, RateLimit
from host.api.running_party import RunningParty
from host.party.state import Sender
from speech.errors import SpeechError
from speech.synthesis.private_voice import PrivateVoice

LONGEST = 500  # A photo's description, or a hand of cards, fits in this many characters.
MOST_A_MINUTE = 90  # A child taps picture after picture.


class SpeakingParty(RunningParty, Protocol):
    @property
    def voice_name(self) -> str:
        """This is the voice that the table hears, or "" without audio."""


class Wanted(msgspec.Struct, forbid_unknown_fields=True):
    text: str


class Whispers:
    def __init__(self, app: SpeakingParty) -> None:
        self._app, self._voice, self._turn = app, PrivateVoice(), threading.Lock()
        self._rate = RateLimit(MOST_A_MINUTE, 60, app.loop.now, "too_many_taps")
        self._waiting = ConcurrencyLimit(8, "too_many_taps")
        self._newest: dict[Sender, object] = {}

    def wav(self, sender: Sender, body: bytes) -> bytes:
        text = _text(body)
        self._rate.check(sender)
        self._rate.count(sender)
        self._newest[sender] = this = object()
        with self._waiting.taken(), self._turn:
            if self._newest[sender] is not this:
                raise Refused(409, "overtaken", "This phone has asked to hear something else since.")
            speed = float(self._app.page_state.party.setting("speed"))
            try:
                return self._voice.wav(text, self._app.voice_name, speed)
            except SpeechError as error:
                advice = "Run `partyhost doctor` on the host's computer."
                raise Refused(503, "no_voice", f"There is no voice to whisper with. {advice}") from error


def _text(body: bytes) -> str:
    try:
        text = msgspec.json.decode(body, type=Wanted).text.strip()
    except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
        raise Refused(400, "malformed", f"That is not a text to whisper: {error}.") from error
    if not 0 < len(text) <= LONGEST:
        raise Refused(400, "malformed", f"A whisper takes from 1 to {LONGEST} characters.")
    return text
