"""Running the command under test, which `FORCEWIN` names."""

import json
import os
import select
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[1]
# Files as earlier releases wrote them. Never write them anew.
STORED = ROOT / "tests/stored"
PROGRAM = Path(os.environ.get("FORCEWIN", ROOT / "target/debug/forcewin")).absolute()

# Seconds. Only a command that hangs should meet this.
PATIENCE = 120


def run(*arguments, cwd=None):
    return subprocess.run(
        [PROGRAM, *arguments],
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
    )


def objects(*arguments, cwd=None):
    """What the command prints with `--json`."""
    return [json.loads(line) for line in run(*arguments, "--json", cwd=cwd).stdout.splitlines()]


def serve(*options, cwd=None):
    """Starts the server on a free port, and stops it at its first line, which is returned."""
    with subprocess.Popen(
        [PROGRAM, "serve", "--port", "0", *options],
        cwd=cwd,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ) as server:
        try:
            has_spoken, _, _ = select.select([server.stdout], [], [], PATIENCE)
            return server.stdout.readline() if has_spoken else ""
        finally:
            server.kill()
