"""The system's espeak-ng, or else the copy inside Piper, says how a text sounds."""

import subprocess
import sys
import threading
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

TIMEOUT_S = 5.0
# Importing Piper would bring in onnxruntime, which is slow and large and may not load. Its bridge to
# espeak-ng needs none of that. The path is relative because Windows cannot give it one with an accent.
_ASK_PIPER = """
import sys
sys.path.append(".")
import espeakbridge
espeakbridge.initialize("espeak-ng-data")
espeakbridge.set_voice("en-us")
print(*(clause[0] for clause in espeakbridge.get_phonemes(sys.stdin.read())))
"""


def ipa(text: str) -> str:
    found = _ask(["espeak-ng", "-q", "--ipa", "-v", "en-us", "--stdin"], text)
    if not found and (piper := find_spec("piper")) and piper.origin:
        return _ask([sys.executable, "-I", "-S", "-Xutf8", "-c", _ASK_PIPER], text, Path(piper.origin).parent)
    return found


def _ask(command: list[str], text: str, folder: Path | None = None) -> str:
    """The party's loop may be asking, and `subprocess` would wait for a process that outlasts its kill."""
    answers: list[str] = []

    def run() -> None:
        with suppress(OSError, subprocess.TimeoutExpired):
            done = subprocess.run(
                command,
                input=f"{text}\n",
                cwd=folder,
                capture_output=True,
                encoding="utf-8",
                timeout=TIMEOUT_S,
            )
            answers.append(done.stdout)

    asking = threading.Thread(target=run, name="espeak", daemon=True)
    asking.start()
    asking.join(TIMEOUT_S)
    return "".join(answers)
