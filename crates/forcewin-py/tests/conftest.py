import json
import os
import subprocess
from collections import defaultdict
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="session")
def command():
    """Runs the command `forcewin`, and gives the objects that it prints."""

    def run(*arguments, text=""):
        program = os.environ.get("FORCEWIN", ROOT / "target/debug/forcewin")
        done = subprocess.run(
            [program, *arguments, "--json"], input=text, capture_output=True, text=True
        )
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run


@pytest.fixture(scope="session")
def small_boards():
    """For each game, its boards with their known values."""
    games = defaultdict(list)
    for line in (ROOT / "crates/forcewin/tests/data/small-boards.tsv").read_text().splitlines():
        game, board, value, _ = line.split("\t")
        games[game].append((board, value))
    return games


@pytest.fixture(scope="session")
def root():
    return ROOT
