# shellcheck shell=bash
# Finds or fetches some Python to run set_up.py, which does the rest. Macs run this with bash 3.2.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

say() { printf '%s\n' "$*" >&2; }

fail() { say "$*" && exit 1; }

find_python() {
  local python
  for python in python3 python3.13 python3.12 python3.11 "$ROOT/.venv/bin/python"; do
    python=$(command -v "$python") || continue
    # Without the developer tools, a Mac's python3 only opens a window that offers them.
    if [ "$python" = /usr/bin/python3 ] && [ "$(uname)" = Darwin ]; then
      xcode-select -p >/dev/null 2>&1 || continue
    fi
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 9))' 2>/dev/null; then
      echo "$python"
      return
    fi
  done
  return 1
}

# set_up play|check|full-check|uv
set_up() {
  local log=$ROOT/set-up.log python sudo=sudo version
  if ! python=$(find_python); then
    touch "$log" 2>/dev/null || fail "Cannot write in $ROOT: move it to a folder of your own, and run this again."
    say "Installing Python"
    if [ "$(uname)" = Linux ] && command -v apt-get >/dev/null; then
      if [ "$(id -u)" = 0 ]; then sudo=""; fi
      $sudo sh -c 'apt-get update; DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends python3' \
        >>"$log" 2>&1 || true
      python=$(find_python) ||
        fail "Could not install Python: connect to the internet and run \"sudo apt-get install python3\" (details are in $log)."
    else
      version=$(sed -n 's/^uv==\([^ ]*\).*/\1/p' "$ROOT/requirements/installer.lock")
      {
        curl -fsSL "https://astral.sh/uv/$version/install.sh" | UV_UNMANAGED_INSTALL="$ROOT/.tools" sh &&
          "$ROOT/.tools/uv" python install --system-certs --no-bin 3.13 &&
          python=$("$ROOT/.tools/uv" python find --system --no-project 3.13)
      } >>"$log" 2>&1 ||
        fail "Could not fetch Python: check the internet connection, or install Python 3.13 from python.org, and run this again (details are in $log)."
    fi
  fi
  "$python" "$ROOT/scripts/set_up.py" "$1"
}
