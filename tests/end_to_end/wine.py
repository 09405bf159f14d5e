"""Windows' own Python and wheels under Wine, in a clean Debian, for a user whose name is not ASCII."""

import fcntl
import hashlib
import shutil
import subprocess
from pathlib import Path

from speech import models
from tests.end_to_end.debian_root import CACHE, debian_root

ROOT = Path(__file__).parents[2]
LOCK = ROOT / "requirements/play.lock"
USER = "José"
HOME = f"/root/.wine/drive_c/users/{USER}"
PYTHON = rf"C:\users\{USER}\python\python.exe"
_SETTINGS = {
    "USER": USER,
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml=;ucrtbase=n,b",  # NumPy needs Microsoft's own C library
    "XDG_RUNTIME_DIR": "/tmp",
    "PARTYHOST_OFFLINE": "1",
}


def _windows_python():
    """With the locked packages. It is kept until the lock changes."""
    folder = CACHE / f"windows-{hashlib.sha256(LOCK.read_bytes()).hexdigest()[:12]}"
    if not (folder / "complete").exists():
        assert shutil.which("micromamba"), (
            "Windows' Python comes from conda-forge: put micromamba on the PATH."
        )
        for outdated in CACHE.glob("windows-*"):
            shutil.rmtree(outdated)
        create = ["micromamba", "create", "--quiet", "--yes", "-c", "conda-forge", "--prefix"]
        subprocess.run([*create, folder / "python", "--platform", "win-64", "python=3.11"], check=True)
        subprocess.run([*create, folder / "tools", "uv"], check=True)
        install = [folder / "tools/bin/uv", "pip", "install", "--quiet", "--no-deps", "--require-hashes"]
        windows = ["--python-platform", "windows", "--python-version", "3.11"]
        target = folder / "python/Lib/site-packages"
        subprocess.run([*install, *windows, "--target", target, "-r", LOCK], cwd=folder, check=True)
        (folder / "complete").touch()
    return folder / "python"


class Wine:
    def __init__(self, folder):
        self._root = debian_root("trixie", "wine", "wine64").copy(folder)
        self._root.run("wineboot", "--init", env=_SETTINGS)
        self.home = folder / HOME[1:]
        with (CACHE / "windows.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)  # another test process may be fetching it
            shutil.copytree(_windows_python(), self.home / "python", symlinks=True)
        self.checkout = self.home / "partyhost"
        for part in ("host", "speech", "companion_web", "scripts", "requirements"):
            shutil.copytree(ROOT / part, self.checkout / part)
        for file in ("pyproject.toml", "README.md"):
            shutil.copy(ROOT / file, self.checkout)
        for name in ("whisper", "ljspeech"):
            if model := models.find(name):
                shutil.copytree(model, self.home / "AppData/Local/partyhost/Cache/models" / model.name)

    def python(self, *arguments, env=None, shared=None):
        """The command line that runs Windows' Python in the checkout."""
        return self._command(PYTHON, *arguments, env=env, shared=shared)

    def play(self, env=None):
        """The command line that runs `play.cmd`, on a machine that has Python on its path."""
        path = {"WINEPATH": PYTHON.rpartition("\\")[0]}
        return self._command("cmd", "/c", r"scripts\play.cmd", env=path | (env or {}))

    def _command(self, *arguments, env, shared=None):
        where = {"env": _SETTINGS | (env or {}), "cwd": f"{HOME}/partyhost", "shared": shared}
        return self._root.command("wine", *arguments, **where)

    def close(self):
        self._root.run("wineserver", "--kill", env=_SETTINGS, check=False)  # only this copy's own
        shutil.rmtree(self._root.path)
