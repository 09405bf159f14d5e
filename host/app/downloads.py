"""Fetches the speech models while the party goes on, and puts each to use as it arrives."""

import time
from collections.abc import Callable, Sequence

from speech import models
from speech.errors import SpeechError
from speech.models import Model
from speech.status import Download

# A machine may start before its Wi-Fi does, so a download that found no connection is tried again.
RETRY_S = 30.0


def fetch_all(
    wanted: Sequence[Model], on_progress: Callable[[Download | None], None], use: Callable[[Model], None]
) -> None:
    """Runs on a thread of its own until every model has arrived or has been refused."""
    waiting, arrived, told = list(wanted), list[Model](), set[str]()
    shown: Download | None = None

    def show(download: Download | None) -> None:
        nonlocal shown
        if download != shown:
            on_progress(shown := download)

    def progress(model: Model, size: int) -> None:
        on_bar(model, size)
        done = sum(other.megabytes for other in arrived) + size / 1e6
        total = sum(other.megabytes for other in (*arrived, *waiting))
        show(Download("voice" if model.part == "voice" else "ear", min(int(100 * done / total), 99)))

    while waiting:
        for model in list(waiting):
            try:
                with models.progress_bar() as on_bar:
                    models.install(model.name, offline=False, on_progress=progress)
                arrived.append(model)
                use(model)
            except SpeechError as error:
                if str(error) not in told:
                    told.add(str(error))
                    print(error)
                if isinstance(error, models.DownloadInterrupted):
                    continue
            waiting.remove(model)
        show(None)
        time.sleep(RETRY_S if waiting else 0)
