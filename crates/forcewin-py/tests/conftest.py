import json
import os
import subprocess
from collections import defaultdict
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="session")
def program():
    return os.environ.get("FORCEWIN", ROOT / "target/debug/forcewin")


@pytest.fixture(scope="session")
def printed(program):
    """Runs the command `forcewin`, and gives what it prints."""

    def run(*arguments, text=""):
        done = subprocess.run(
            [program, *arguments], input=text, capture_output=True, encoding="utf-8"
        )
        return done.stdout

    return run


@pytest.fixture(scope="session")
def command(printed):
    """Runs the command `forcewin`, and gives the objects that it prints."""

    def run(*arguments, text=""):
        return [json.loads(line) for line in printed(*arguments, "--json", text=text).splitlines()]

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
