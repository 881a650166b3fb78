# Finds or installs what the tests and checks need. Source it from the root of the repository.

PAGE=web
TARGET=${CARGO_TARGET_DIR:-$PWD/target}
VENV=$TARGET/venv

fail() {
    echo "error: $*" >&2
    exit 1
}

has() {
    command -v "$1" >/dev/null
}

# Installs Debian packages, if that can be done without asking for a password.
install_packages() {
    has apt-get || return 1
    as_root=
    [ "$(id -u)" = 0 ] || as_root="sudo -n"
    $as_root apt-get update -qq &&
        $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qqy --no-install-recommends "$@" >/dev/null
}

need_rust() {
    # rustup installs here, but only a new login shell has it on the path.
    PATH="$PATH:${CARGO_HOME:-${HOME:-}/.cargo}/bin"
    has cargo || fail "cargo was not found; install Rust 1.95 or later from https://rustup.rs"
}

find_browser() {
    for name in "${CHROMIUM:-chromium}" chromium-browser google-chrome; do
        command -v "$name" && return
    done
}

# Sets CHROMIUM, which stays empty if the browser is Playwright's own.
need_page_tools() {
    has npm || install_packages nodejs npm || fail "npm was not found; install Node.js 20.19 or later"
    [ "$PAGE/node_modules" -nt "$PAGE/package-lock.json" ] ||
        (cd "$PAGE" && npm ci --no-audit --no-fund --loglevel=error)
    find_browser >/dev/null ||
        install_packages chromium fonts-dejavu-core ||
        (cd "$PAGE" && npx playwright-core install --only-shell chromium) ||
        fail "no browser was found; install Chromium, or set CHROMIUM to its path"
    CHROMIUM=$(find_browser || true)
    export CHROMIUM
}

need_python_tools() {
    requirements=crates/forcewin-py/tests/requirements.txt
    cmp -s $requirements "$VENV/requirements.txt" && return
    python3 -m venv "$VENV" ||
        { install_packages python3 python3-venv && python3 -m venv "$VENV"; } ||
        fail "no virtual environment could be made; install Python 3.11 or later"
    "$VENV/bin/python" -m pip install --quiet --disable-pip-version-check --no-compile -r $requirements ||
        fail "the Python packages for the tests could not be installed"
    cp $requirements "$VENV"
}
