"""The checkup tries what a party needs, and names the fix for whatever is wrong."""

import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from host.app import addresses, data_folder, serving
from host.app.errors import Mistake
from host.party.store import Store, StoreError
from host.photos.library import index
from host.photos.limits import PhotoError
from speech import libraries, models
from speech.errors import SpeechError
from speech.libraries import NativeLibrary

TEST_LINE = "Testing, one, two, three. Can everybody hear me?"
CLIPPING_DB, FAINT_DB, NOISY_DB = -0.5, -45.0, -25.0
LATE_ECHO_S = 0.6
PICTURE_LIBRARIES = (
    NativeLibrary("pillow", "PIL", "there are no pictures", "import PIL.Image"),
    NativeLibrary("pillow-heif", "pillow_heif", "HEIC photos cannot be added", "pillow_heif.libheif_info()"),
    NativeLibrary("resvg-py", "resvg_py", "the built-in cards have no pictures"),
)


class Finding(NamedTuple):
    what: str
    found: str
    fine: bool = True


def findings(
    folder: Path,
    listen: str,
    port: int | None,
    *,
    engine: str | None,
    voice: str | None,
    speaker: str | None,
    microphone: str | None,
) -> Iterator[Finding]:
    """Each finding is given as soon as it is known, because the checks of sound take seconds."""
    yield from _libraries()
    yield from _models()
    yield from _speech(engine, voice, speaker, microphone)
    yield from _photos(folder / "photos")
    yield from _network(folder, listen, port)


def _libraries() -> Iterator[Finding]:
    for library in (*libraries.SOUND, *libraries.SPEECH, *PICTURE_LIBRARIES):
        if problem := library.problem():
            yield Finding("Library", problem, fine=library.extra and not library.installed)


def _models() -> Iterator[Finding]:
    missing = [model.name for model in models.CATALOG if not models.find(model.name)]
    advice = f"Not installed: {', '.join(missing)}. `partyhost models` says what each is for."
    yield Finding("Models", advice if missing else "All are installed.")


def _speech(
    engine: str | None, voice: str | None, speaker: str | None, microphone: str | None
) -> Iterator[Finding]:
    try:
        libraries.require_sound()
    except SpeechError:
        yield Finding("Sound", "It cannot be checked until the library above works.", fine=False)
        return
    yield from _hearing(engine)
    yield from _warm_voice()
    yield from _sound(voice, speaker, microphone)


def _hearing(engine: str | None) -> Iterator[Finding]:
    from speech.recognition.ear import Ear

    try:
        with closing(Ear(engine)) as ear:
            yield Finding("Hearing", ear.description)
    except SpeechError as error:
        yield Finding("Hearing", str(error), fine=False)


def _warm_voice() -> Iterator[Finding]:
    from speech.synthesis import engines, trial

    if trial.is_allowed() and engines.is_installed(models.KOKORO):
        if trial.has_passed() or trial.run(install=lambda: None):
            yield Finding("Kokoro", "This machine keeps up with it.")
        else:
            yield Finding(
                "Kokoro", "It was too slow just now, or did not load. `--voice kokoro` uses it anyway."
            )


def _sound(voice_name: str | None, speaker: str | None, microphone: str | None) -> Iterator[Finding]:
    from speech.audio import checkup
    from speech.synthesis.voice import Voice

    try:
        with closing(Voice(voice_name)) as voice:
            yield Finding("Voice", voice.description, voice.works)
            missing = checkup.missing_devices()
            for kind in missing:
                device = "Microphone" if kind == "input" else "Speaker"
                yield Finding(
                    device, f"None was found: connect a {device.lower()}, and make it the default.", False
                )
            if missing or not voice.works:
                return
            levels = checkup.measure(voice.render(TEST_LINE).result(), speaker, microphone)
    except SpeechError as error:
        yield Finding("Sound", str(error), fine=False)
        return
    if levels.loudest < FAINT_DB:
        fix = "It hears almost nothing: unmute it and the speaker. On macOS, allow your terminal to use it."
        yield Finding("Microphone", fix, fine=False)
    elif levels.quiet > NOISY_DB:
        yield Finding(
            "Microphone", "The room is very loud: turn the music down, or lower the input level.", False
        )
    else:
        yield Finding("Microphone", f"It peaks at {levels.loudest:.0f} dB.")
    if levels.loudest > CLIPPING_DB:
        yield Finding(
            "Echo", "The speaker overloads the microphone: turn it down, or move them apart.", False
        )
    elif levels.echo_delay_s is None:
        yield Finding("Echo", "None. If you heard no test line either, turn the speaker up.")
    elif levels.echo_delay_s > LATE_ECHO_S:
        late = f"The speaker runs {levels.echo_delay_s:.1f} s late."
        yield Finding("Echo", f"{late} She allows for that, but replies sooner through a wired one.")
    else:
        yield Finding("Echo", f"It comes back after {levels.echo_delay_s * 1000:.0f} ms.")


def _photos(folder: Path) -> Iterator[Finding]:
    if not (folder / index.FILE_NAME).exists():
        return
    try:
        with closing(index.Index(folder)) as photos:
            photos.check()
            yield Finding("Photos", f"All {len(photos.photos())} can be read.")
    except PhotoError as error:
        yield Finding("Photos", f"{error} Move that file away, and add the photos again.", fine=False)


def _network(folder: Path, listen: str, port: int | None) -> Iterator[Finding]:
    try:
        with (
            data_folder.claim(folder),
            closing(Store(folder, check=True)) as store,
            tempfile.TemporaryFile(dir=folder),
        ):
            links = store.links()
        yield Finding("Data", f"Saved in {folder}")
    except (Mistake, StoreError, OSError) as error:
        yield Finding("Data", f"{error} Another folder can be named with --data-dir.", fine=False)
        links = Store(None).links()
    try:
        with serving.bind(listen, port, links) as listener:
            yield Finding("Port", f"{listener.getsockname()[1]} is free. A firewall must let it in.")
    except Mistake as error:
        yield Finding("Port", str(error), fine=False)
    best, *others = addresses.reachable(listen)
    if addresses.is_ipv6_only(listen):
        yield Finding("Address", addresses.IPV6_ONLY, False)
    elif best.startswith("127."):
        yield Finding(
            "Address", f"Phones cannot reach {best}: join a Wi-Fi network, or start a hotspot.", False
        )
    else:
        also = f" If they cannot, try --listen {' or '.join(others)}." if others else ""
        yield Finding("Address", f"Phones on this network should reach {best}.{also}")
