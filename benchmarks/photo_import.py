"""Times `partyhost photos add` on twelve-megapixel JPEGs against a plain Pillow open-and-resize loop.

    python benchmarks/photo_import.py [--count 500]

Needs Linux, for the memory figure, and 2 GB of temporary space. Exits 1 if a target is missed.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image
from rich.console import Console
from rich.progress import track

LEAST_SPEEDUP = 2
MOST_MEGABYTES = 500
SIZE = (4000, 3000)
STDERR = Console(stderr=True)


def make_photos(folder: Path, count: int) -> list[Path]:
    """Encodes one grainy picture, and shuffles its rows of blocks: each file then shows other pixels."""
    chance = np.random.default_rng(1)
    shapes = Image.fromarray(chance.integers(0, 256, (30, 40, 3), np.uint8)).resize(SIZE)
    grain = chance.integers(-9, 10, (SIZE[1], SIZE[0], 1), np.int16)
    picture = Image.fromarray((np.asarray(shapes) + grain).clip(0, 255).astype(np.uint8))
    picture.save(jpeg := BytesIO(), "JPEG", quality=90, restart_marker_rows=1)
    data = jpeg.getvalue()
    start = data.index(b"\xff\xda") + 14  # past the header of the scan
    rows = re.split(rb"\xff[\xd0-\xd7]", data[start:-2])
    files = [folder / f"IMG_{number:04}.jpg" for number in range(count)]
    for file in files:
        order = chance.permutation(len(rows))
        scan = b"".join(rows[row] + bytes([0xFF, 0xD0 + place % 8]) for place, row in enumerate(order))
        file.write_bytes(data[:start] + scan[:-2] + b"\xff\xd9")
    return files


def plain_loop(files: list[Path]) -> float:
    started = time.perf_counter()
    for file in track(files, "Plain Pillow ", console=STDERR):
        with Image.open(file) as image:
            image.resize((1600, 1200))
    return time.perf_counter() - started


def run(command: list[str]) -> tuple[float, float]:
    """Seconds, and the sum of the peak resident megabytes of the command and each of its workers."""
    peaks: dict[str, int] = {}
    started = time.perf_counter()
    with subprocess.Popen(command) as process:
        while process.poll() is None:
            with suppress(OSError):  # threads and processes come and go
                lists = Path(f"/proc/{process.pid}/task").glob("*/children")
                for pid in [str(process.pid), *(pid for file in lists for pid in file.read_text().split())]:
                    if peak := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text()):
                        peaks[pid] = int(peak[1])
            time.sleep(0.1)
    return time.perf_counter() - started, sum(peaks.values()) * 1024 / 1e6


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=500)
    count = parser.parse_args().count
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch, "originals")).mkdir()
        files = make_photos(folder, count)
        photos = [sys.executable, "-m", "host", "photos", "--data-dir", str(Path(scratch, "data"))]
        before = time.process_time()
        plain = plain_loop(files)
        plain_cpu = time.process_time() - before
        loads = [os.getloadavg()[0]]
        seconds, megabytes = run([*photos, "add", str(folder)])
        cpu = os.times().children_user + os.times().children_system
        loads.append(os.getloadavg()[0])
        again, _ = run([*photos, "add", str(folder)])
        imported = len(json.loads(subprocess.check_output([*photos, "list", "--json"])))
        print(f"{imported} of {count} JPEGs of {files[0].stat().st_size / 1e6:.1f} MB imported")
    print(f"{os.cpu_count()} cores; load average {loads[0]:.1f} before the import and {loads[1]:.1f} after")
    print(f"Plain loop  {plain:6.1f} s ({plain_cpu:.0f} s of CPU)")
    print(f"Import      {seconds:6.1f} s ({cpu:.0f} s of CPU), {megabytes:.0f} MB at most")
    print(f"Once more   {again:6.1f} s")
    print(f"The import is {plain / seconds:.1f} times as fast as the plain loop")
    return int(imported != count or plain / seconds < LEAST_SPEEDUP or megabytes >= MOST_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main())
