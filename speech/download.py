"""One verified download, with a progress bar on stderr."""

import logging
from pathlib import Path

import pooch
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

from speech.errors import SpeechError

CONNECT_TIMEOUT_S = 3  # a party with no internet waits this long per address; less fails on poor Wi-Fi
STALL_TIMEOUT_S = 30


class _Bar:
    """Rich behind the part of tqdm's interface that pooch uses. It appears with the first bytes."""

    def __init__(self, label: str) -> None:
        self.total = 0
        columns = ("{task.description}", BarColumn(), DownloadColumn(), TimeRemainingColumn())
        self._progress = Progress(*columns, console=Console(stderr=True), redirect_stdout=False)
        self._task = self._progress.add_task(label)

    def update(self, count: int) -> None:
        self._progress.start()
        self._progress.update(self._task, total=self.total or None, advance=count)

    def reset(self) -> None:
        self._progress.update(self._task, completed=0)

    def close(self) -> None:
        if self._progress.live.is_started:
            self._progress.stop()


def download(model: str, urls: tuple[str, ...], sha256: str, path: Path) -> Path:
    """Save the first of `urls` that arrives with the right hash."""
    pooch.get_logger().setLevel(logging.ERROR)
    reason = "check the internet connection"
    for url in urls:
        bar = _Bar(f"Downloading {path.name}")
        fetch = pooch.HTTPDownloader(
            progressbar=bar, chunk_size=1 << 16, timeout=(CONNECT_TIMEOUT_S, STALL_TIMEOUT_S)
        )
        try:
            return Path(pooch.retrieve(url, f"sha256:{sha256}", path.name, path.parent, downloader=fetch))
        except OSError as error:  # includes every error of `requests`, which carry no errno
            if error.errno:
                raise
        except ValueError:
            reason = "what arrived was damaged"
        finally:
            bar.close()
    raise SpeechError(
        f"The {model} model could not be downloaded ({reason}); "
        f"try again with `partyhost models install {model}`."
    )
