# shellcheck shell=bash
# Shared by scripts/play and scripts/check. Each step says what it installs, and is skipped once done.

say() { printf '==> %s\n' "$*" >&2; }

as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

# system_packages "DEBIAN PACKAGES" "HOMEBREW PACKAGES". Failing is not fatal: the host names what it lacks.
system_packages() {
  local missing=() package
  if command -v apt-get >/dev/null; then
    for package in $1; do
      dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    say "Installing system packages: ${missing[*]}"
    as_root apt-get update -q >&2 || true
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -q -y --no-install-recommends "${missing[@]}" >&2 ||
      say "Could not install them; going on without."
  elif command -v brew >/dev/null; then
    for package in $2; do brew list "$package" >/dev/null 2>&1 || missing+=("$package"); done
    [ ${#missing[@]} -gt 0 ] || return 0
    say "Installing with Homebrew: ${missing[*]}"
    brew install "${missing[@]}" >&2 || say "Could not install them; going on without."
  else
    say "Found neither apt nor Homebrew. Your system needs its own equivalents of: $1"
  fi
}

find_python() {
  local python
  for python in python3.12 python3.11 python3.13 python3; do
    if "$python" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      echo "$python"
      return
    fi
  done
  say "Party Host needs Python 3.11 or newer, with its venv module."
  return 2
}

# python_environment play|check: fills .venv from that lock file, and again whenever the file changes.
python_environment() {
  local lock=$ROOT/requirements/$1.lock stamp=$ROOT/.venv/$1.stamp wanted python
  wanted="$ROOT $(cat "$lock" "$ROOT/pyproject.toml" | cksum)"
  [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ] || return 0
  if ! "$ROOT/.venv/bin/python" -m pip --version >/dev/null 2>&1; then
    python=$(find_python)
    say "Creating a Python environment in .venv"
    "$python" -m venv --clear "$ROOT/.venv"
  fi
  say "Installing Python packages from requirements/$1.lock"
  "$ROOT/.venv/bin/python" -m pip install --disable-pip-version-check --require-hashes --no-deps -r "$lock" |
    { grep -vE '^(Ignoring|Requirement already)' >&2 || true; }
  "$ROOT/.venv/bin/python" -m pip install --disable-pip-version-check --quiet --no-deps --editable "$ROOT"
  echo "$wanted" >"$stamp"
}

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck disable=SC2034  # used by the scripts that source this
DEBIAN="python3-venv libportaudio2 libatomic1 espeak-ng ca-certificates fonts-noto-color-emoji" BREW="python@3.12 espeak-ng"
