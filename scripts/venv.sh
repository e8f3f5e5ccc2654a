# Sourced by the other scripts. `prepare EXTRAS` installs the checkout in .venv, once for each
# set of extras and version of pyproject.toml, and leaves $root and $bin set.
root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
bin="$root/.venv/bin"

prepare() {
    stamp="$root/.venv/installed${1:+-$1}"
    wanted="$root $(cksum < "$root/pyproject.toml")"
    if [ -x "$bin/python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; then
        return
    fi
    if ! "$bin/python" -m pip --version >/dev/null 2>&1; then
        if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
            echo "pokercalc needs python3 to be Python 3.11 or later" >&2
            exit 1
        fi
        python3 -m venv --clear "$root/.venv" >&2
    fi
    echo "Installing into $root/.venv (only needed once)..." >&2
    "$bin/python" -m pip install --quiet --disable-pip-version-check \
        --editable "$root${1:+[$1]}" >&2 </dev/null
    echo "$wanted" > "$stamp"
}
