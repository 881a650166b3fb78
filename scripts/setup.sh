# Finds or installs what the tests and checks need. Source it from the root of the repository.

PAGE=web
TARGET=${CARGO_TARGET_DIR:-$PWD/target}
VENV=$TARGET/venv
WASM=wasm32-unknown-unknown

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

# Installs packages of conda-forge in the folder that is named first.
install_from_conda() {
    conda=$(command -v micromamba || command -v mamba || command -v conda) || return 1
    "$conda" create --yes --quiet --override-channels --channel conda-forge --prefix "$@" >&2
}

need_rust() {
    # rustup installs here, but only a new login shell has it on the path.
    PATH="$PATH:${CARGO_HOME:-${HOME:-}/.cargo}/bin"
    has cargo || fail "cargo was not found; install Rust 1.95 or later from https://rustup.rs"
}

# Puts a Rust that can build for the browser first on the path.
need_wasm() {
    need_rust
    has_wasm || { has rustup && rustup target add $WASM 2>/dev/null; } || true
    has_wasm && return
    conda_rust=$TARGET/conda-rust
    [ -d "$conda_rust/lib/rustlib/$WASM" ] || install_from_conda "$conda_rust" rust=1.96 rust-std-$WASM ||
        fail "Rust lacks the target $WASM; add it with rustup, or install micromamba to get it from conda-forge"
    PATH="$conda_rust/bin:$PATH"
}

has_wasm() {
    [ -d "$(rustc --print target-libdir --target $WASM)" ]
}

# Puts the Lean that lean/lean-toolchain names first on the path.
need_lean() {
    lean_version=$(sed 's/.*:v//' lean/lean-toolchain)
    (cd lean && lean --version) 2>/dev/null | grep -qF "version $lean_version," && return
    conda_lean=$TARGET/conda-lean-$lean_version
    [ -x "$conda_lean/bin/lake" ] || install_from_conda "$conda_lean" "lean4=$lean_version" ||
        fail "Lean $lean_version was not found; install it with elan, or install micromamba to get it from conda-forge"
    PATH="$conda_lean/bin:$PATH"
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

# Sets FIREFOX.
need_firefox() {
    find_firefox >/dev/null || install_packages firefox-esr ||
        fail "Firefox was not found; install it, or set FIREFOX to its path"
    FIREFOX=$(find_firefox)
    export FIREFOX
}

find_firefox() {
    for name in "${FIREFOX:-firefox}" firefox-esr /Applications/Firefox.app/Contents/MacOS/firefox; do
        command -v "$name" && return
    done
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
