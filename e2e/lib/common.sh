# shellcheck shell=bash
# Paths and small helpers that every script shares. Written for Bash 3.2, which macOS ships.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
CACHE=${ROUNDHOUSE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/roundhouse}
CLUSTER=${ROUNDHOUSE_CLUSTER:-default}
STATE=$CACHE/clusters/$CLUSTER
export ROOT CACHE CLUSTER STATE

say() { echo "$*" >&2; }

fail() {
  say "error: $*"
  exit 1
}

usage() {
  sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0" >&2
  exit 2
}

has() { command -v "$1" >/dev/null; }

sha256() { if has sha256sum; then sha256sum; else shasum -a 256; fi | cut -d' ' -f1; }

await() { # SECONDS WHAT COMMAND...
  local limit=$1 what=$2 deadline=$((SECONDS + $1))
  shift 2
  until "$@" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || fail "waited $limit s for $what"
    sleep 0.5
  done
}

# Starts the calling script again under `cluster exec`, unless it is there already.
enter_cluster() { # the script's arguments
  [[ ${ROUNDHOUSE_INSIDE:-} == "$CLUSTER" ]] || exec "$ROOT/e2e/cluster" exec "$0" "$@"
}

[[ $CACHE == /* ]] || fail "ROUNDHOUSE_CACHE must be an absolute path, not '$CACHE'"
[[ $CLUSTER =~ ^[a-z0-9][a-z0-9-]{0,19}$ ]] ||
  fail "ROUNDHOUSE_CLUSTER must be at most 20 lower-case letters, digits and hyphens, not '$CLUSTER'"
