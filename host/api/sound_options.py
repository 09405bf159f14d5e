"""The organizer chooses the speaker and the microphone from a page, so nobody touches the laptop."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import msgspec

from companion_web.backend import Refused
from host.api.running_party import RunningParty, refused
from host.party.store import DeviceChoice, StoreError
from speech.errors import SpeechError
from speech.status import DeviceKind

if TYPE_CHECKING:
    from speech.audio.device_pair import DevicePair


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except msgspec.MsgspecError as error:
        raise refused(400, "malformed", "malformed_device", cause=error) from error
    except SpeechError as error:
        raise Refused(409, "no_such_device", str(error)) from error
    except StoreError as error:
        raise Refused(507, "not_saved", str(error)) from error


class SoundOptions:
    def __init__(self, app: RunningParty, devices: "DevicePair") -> None:
        self._app, self._devices = app, devices

    def listing(self) -> bytes:
        devices = self._devices
        listing: dict[str, object] = {"level": round(devices.microphone.level, 2)}
        for device in (devices.speaker, devices.microphone):
            names = devices.names[device.kind]
            listing |= {
                f"{device.kind}s": names,
                device.kind: device.wanted if device.wanted in names else None,
            }
        return msgspec.json.encode(listing)

    @_explained()
    def choose(self, body: bytes) -> None:
        app = self._app
        choices = msgspec.json.decode(body, type=dict[DeviceKind, str | None])
        for kind, name in choices.items():
            self._devices.choose(kind, name)

        def keep() -> None:
            saved = msgspec.structs.asdict(app.store.devices())
            app.store.save_devices(DeviceChoice(**saved | dict[str, str | None](choices.items())))
            if "speaker" in choices:
                app.host.teller.say("talk.new_speaker")

        app.loop.call(keep).result()

    @_explained()
    def scan(self) -> None:
        self._devices.scan()
