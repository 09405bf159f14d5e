"""The `partyhost` command: arguments and printing, one module for each subcommand."""

import gc
import os


def main() -> None:
    # The host's own arrays are small, and idle threads of NumPy's would spin on the ear's core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.disable()  # What is imported stays until the end, so searching it for garbage only slows the start.
    from host.cli.program import run

    gc.freeze()
    gc.enable()
    run()
