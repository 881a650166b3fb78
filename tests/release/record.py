"""Writes the records, from the command in `FORCEWIN` and the Python package that is installed.

Both must be those of the release: `python -m tests.release.record`.
"""

import json
import re
import shutil
import tempfile
from pathlib import Path

from ..command import ROOT, objects, run
from . import FILES, RECORDS, command_lines, python_names

BOOK = "book --game 5,4,4,gravity --plies 4 --threads 1"
SGF_BOARD = "o.....o/......./...x.../...x.../.xx..../......./o.....o"

# The game and the position of each proof. They cover each rule, outcome and width of the board.
PROOFS = {
    "win.proof": "4,3,3 empty",
    "win-see.proof": "6,5,4 empty",
    "win-exact.proof": "4,4,3,exact empty",
    "win-gomoku.proof": "gomoku j5g7h6i7d9h8i9f7h7g9j6",
    "win-gravity-exact.proof": "4,3,3,gravity,exact empty",
    "loss-connect4.proof": "connect4 266174164354157411",
    "draw.proof.gz": "5,5,4 empty",
    "draw-tictactoe.proof": "tictactoe empty",
    "draw-exact.proof": "5,4,4,exact empty",
    "draw-gravity.proof": "3,3,3,gravity empty",
}

# Between them these print every key. No answer here depends on how strong the search is.
JSON_COMMANDS = [
    "solve --all --shortest --line xo./.x./..o",
    "solve --all --shortest --line .o./.x./...",
    "solve --all --shortest --game 4,3,3,gravity empty",
    "solve --all --within 1 .o./.x./...",
    "solve --nodes 1 --game 12,11,6 empty",
    "solve --time 1ms --game 12,11,6 empty",
    "solve --book small.book empty",
    "solve xxx/oo./...",
    "solve .o./.?./...",
    "solve missing.txt",
    "review --time none --game tictactoe b2b3b1a3c3a2a1",
    "review --time none --game tictactoe b2b3a3c1a2",
    "review --nodes 1 --game 12,11,6 f6",
    "review --game tictactoe b2b2",
    "verify win.proof",
    "verify samples/contest.in",
    "verify --memory 1b win.proof",
    "verify missing.proof",
    "generate --game tictactoe --count 6",
    "generate --game tictactoe --count 1 --win-in 2",
]


def write_files():
    def write(line):
        run(*line.split(), cwd=FILES).check_returncode()

    for name, position in PROOFS.items():
        write(f"solve --threads 1 --proof {name} --game {position}")
    write(f"solve --threads 1 --sgf win.sgf --game 7,7,5 {SGF_BOARD}")

    # The command removes its journal at the end, but a second name keeps it.
    half = FILES / "half.book.journal"
    half.write_bytes(b"")
    (FILES / "small.book.journal").hardlink_to(half)
    write(f"{BOOK} small.book")
    head, records = half.read_bytes().split(b"\n", 1)
    half.write_bytes(head + b"\n" + records[: len(records) // 24 * 12])


def write_json():
    with tempfile.TemporaryDirectory() as directory:
        shutil.copytree(FILES, directory, dirs_exist_ok=True)
        shutil.copytree(ROOT / "samples", Path(directory, "samples"))
        printed = {line: objects(*line.split(), cwd=directory) for line in JSON_COMMANDS}
    entries = (f"{json.dumps(line)}: {json.dumps(each)}" for line, each in printed.items())
    (RECORDS / "json.json").write_text("{\n" + ",\n".join(entries) + "\n}\n")


def unrecorded_options():
    """What the help offers and `commands.txt`, which is written by hand, does not use."""
    lines = [line for each in command_lines.patterns() for line in command_lines.expand(each)]
    # The tests give every server its port.
    used = {(line[0], word) for line in lines for word in line[1:]} | {("serve", "--port")}
    for name in re.findall(r"^  (?!forcewin|help)([a-z]+)  ", run("--help").stdout, re.MULTILINE):
        for options in re.findall(r"^ {2,6}(?:(-\w), )?(--[\w-]+)", run(name, "-h").stdout, re.M):
            yield from (f"{name} {each}" for each in options if each and (name, each) not in used)


if __name__ == "__main__":
    write_files()
    write_json()
    (RECORDS / "python.txt").write_text("".join(f"{fact}\n" for fact in python_names.facts()))
    if missing := list(unrecorded_options()):
        raise SystemExit(f"commands.txt lacks: {', '.join(missing)}")
