"""The command prints just the JSON keys that the manual has."""

import re

from .command import ROOT, objects

COMMANDS = [
    "solve --all --shortest --line --book small.book empty",
    "solve --game renju --nodes 1 f8a1g8a3h9a5h10pass",
    "solve --game gomoku --shortest --nodes 40000 --threads 1 j5g7h6i7d9h8i9f7h7g9j6",
    "solve missing.txt",
    "advise --top 2 .o./.x./...",
    "explain --move b1 .o./.x./...",
    "explain --game renju f8e11g8f10h9g9h10a1d12",
    "explain --game tictactoe empty",
    "defend x../.o./..x",
    "review --game tictactoe b2b3b1a3c3a2a1 b2",
    "verify win.proof",
]


def keys_in(value):
    if isinstance(value, list):
        return {key for inner in value for key in keys_in(inner)}
    return set(value) | keys_in(list(value.values())) if isinstance(value, dict) else set()


def test_each_key_is_printed_and_documented(files):
    manual = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    tables = re.findall(r"^\| Key.*\n(?:\|.*\n)+", manual, re.MULTILINE)
    first_columns = " ".join(row.split("|")[1] for table in tables for row in table.splitlines())
    listed = set(re.findall(r"`(\w+)`", first_columns))
    printed = keys_in([objects(*line.split(), cwd=files) for line in COMMANDS])
    assert len(listed) > 30
    assert listed - printed == set()
    assert printed - set(re.findall(r"[`\"](\w+)[`\"]", manual)) == set()
