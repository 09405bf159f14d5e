"""A timed line shows whether this machine can keep up with Kokoro. The result is kept beside the models.

Other work can only make a trial slower. So a pass stands, and a failure is looked at again.
"""

import io
import os
import platform
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

import msgspec
import soundfile
from msgspec import Struct

from speech import models
from speech.errors import SpeechError
from speech.models.locations import own_places
from speech.synthesis import engines

LINE = "Maria has three chips left, and it is her turn to roll."
# These are seconds of work for a second of speech. With more, a line is not ready when the one before ends.
MOST_COST = 0.6
MOST_PIPER_COST = MOST_COST / 4  # Kokoro takes at least four times as long as either of Piper's voices.
TIMINGS, BETWEEN_TIMINGS_S, TIMEOUT_S = 3, 4.0, 20.0
STARTS_TRIED = 3  # After this many failures, a machine is only tried now and then.
RETRY_S = 14 * 24 * 3600


class Record(Struct, frozen=True):
    machine: str  # A folder of models can be carried to another one.
    passed: bool = False
    failures: int = 0
    at: float = 0.0


def is_allowed() -> bool:
    return os.environ.get("PARTYHOST_KOKORO") != "0"


def has_passed() -> bool:
    return is_allowed() and _record().passed


def is_due() -> bool:
    record = _record()
    is_open = record.failures < STARTS_TRIED or abs(time.time() - record.at) > RETRY_S
    return is_allowed() and not record.passed and is_open


def run(install: Callable[[], object]) -> bool:
    """Kokoro is installed, by `install`, only where Piper's speed gives it a chance."""
    if not engines.is_installed(models.KOKORO):
        piper = next(filter(engines.is_installed, models.VOICES), None)
        if piper is None:
            return False
        if not _keeps_up(piper, MOST_PIPER_COST):
            return _note(passed=False)
        install()
        if not engines.is_installed(models.KOKORO):
            return False
    return _note(passed=_keeps_up(models.KOKORO, MOST_COST))


def _keeps_up(name: str, most_cost: float) -> bool:
    """The worker is the trial's own, so a voice that fails leaves nothing in memory."""
    with suppress(SpeechError), closing(engines.worker_for(name)) as worker:
        worker.start()
        for timing in range(TIMINGS):
            time.sleep(BETWEEN_TIMINGS_S if timing else 0)
            began = time.monotonic()
            file = worker.call("speak", LINE, 1.0, timeout=TIMEOUT_S)
            if time.monotonic() - began <= most_cost * soundfile.info(io.BytesIO(file)).duration:
                return True
    return False


def _note(*, passed: bool) -> bool:
    record = Record(_machine(), passed, 0 if passed else _record().failures + 1, time.time())
    with suppress(OSError):  # Where nothing can be kept, the trial is made at each start.
        _path().write_bytes(msgspec.json.encode(record))
    return passed


def _record() -> Record:
    with suppress(OSError, msgspec.DecodeError):
        if (record := msgspec.json.decode(_path().read_bytes(), type=Record)).machine == _machine():
            return record
    return Record(_machine())


def _machine() -> str:
    return f"{platform.system()} {platform.machine()} {os.cpu_count()}"


def _path() -> Path:
    return own_places()[0] / "kokoro-trial.json"
