"""A clean Debian in a folder, for trying what a new machine would do. Needs Linux, root and debootstrap."""

import fcntl
import os
import shutil
import subprocess
from pathlib import Path

import platformdirs

CACHE = platformdirs.user_cache_path("partyhost", appauthor=False) / "tests"
# How this machine finds servers, and whom it trusts. Installing ca-certificates rebuilds the bundle.
_BORROWED = (
    "etc/hosts",
    "etc/resolv.conf",
    "etc/ssl/certs/ca-certificates.crt",
    "usr/local/share/ca-certificates",
)
_PASSED_ON = ("HF_HUB_", "PIP_CERT", "SSL_CERT_", "_CA_BUNDLE", "_CA_CERTS", "_proxy", "_PROXY")
_ENTER = """
set -e
root=$1 && shift
mount --bind "$root" "$root"
mount -t proc proc "$root/proc"
mount --rbind /dev "$root/dev"
mount --rbind /sys "$root/sys"
while [ "$1" != -- ]; do
  mkdir -p "$root$2" && mount --bind -o ro "$1" "$root$2" && shift 2
done
shift && exec chroot "$root" "$@"
"""


class DebianRoot:
    def __init__(self, path):
        self.path = Path(path)

    def copy(self, path):
        """A root of one's own to change, at a path that does not exist yet."""
        subprocess.run(["cp", "--archive", "--reflink=auto", self.path, path], check=True)
        return DebianRoot(path)

    def command(self, *arguments, env=None, cwd="/", shared=None):
        """The command line that runs `arguments` inside, as the same process.

        `shared` maps folders of this machine to where they appear, read-only. The mounts are in a
        namespace of their own, so they end with the command.
        """
        passed_on = {name: value for name, value in os.environ.items() if any(p in name for p in _PASSED_ON)}
        variables = {"PATH": "/usr/local/bin:/usr/sbin:/usr/bin", "HOME": "/root", "LANG": "C.UTF-8"}
        settings = [f"{name}={value}" for name, value in (variables | passed_on | (env or {})).items()]
        folders = [folder for pair in (shared or {}).items() for folder in pair]
        enter = ["unshare", "--mount", "--propagation", "private", "sh", "-c", _ENTER, "sh", self.path]
        return list(map(str, [*enter, *folders, "--", "env", "-i", "-C", cwd, *settings, *arguments]))

    def run(self, *arguments, check=True, timeout=1800, **where):
        """Waits for the command. Both of its streams are in the result's `stdout`."""
        done = subprocess.run(
            self.command(*arguments, **where),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=timeout,
        )
        assert not (check and done.returncode), f"{arguments} gave {done.returncode}:\n{done.stdout[-4000:]}"
        return done

    def install(self, *packages):
        self.run("apt-get", "update")
        quietly = {"DEBIAN_FRONTEND": "noninteractive"}
        self.run("apt-get", "install", "-y", "--no-install-recommends", *packages, env=quietly)


def debian_root(suite, *packages):
    """Debian's smallest system, such as "trixie", with these packages. It is kept: change only a `copy`."""
    assert os.geteuid() == 0, "A clean Debian can only be made and entered by root."
    assert shutil.which("debootstrap"), "A clean Debian is made with debootstrap: install that package."
    root = DebianRoot(CACHE / "+".join([suite, *packages]))
    CACHE.mkdir(parents=True, exist_ok=True)
    with Path(f"{root.path}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # another test process may be making the same one
        if not root.path.exists():
            partial = Path(f"{root.path}.partial")
            shutil.rmtree(partial, ignore_errors=True)
            if packages:
                debian_root(suite).copy(partial).install(*packages)
            else:
                subprocess.run(
                    ["unshare", "--mount", "debootstrap", "--variant=minbase", suite, partial], check=True
                )
            partial.rename(root.path)
        for name in _BORROWED:
            if Path("/", name).exists():
                subprocess.run(["cp", "-RL", "--parents", name, root.path], cwd="/", check=True)
    return root
