"""Times the score of every move of Connect Four middle positions, on one thread without a book.

    python crates/forcewin-py/benches/connect4.py [COUNT]

If the package bitbully is installed, it takes turns with ours, and the scores are compared.
"""

import importlib
import importlib.util
import sys
import time
from collections.abc import Callable
from pathlib import Path

import forcewin
import numpy as np

POSITIONS = Path(__file__).parents[2] / "forcewin-cli/benches/data/connect4-middle.txt"
# The solvers take turns after so many positions, so that a change in the machine hits both.
LOT = 50

# From the columns played in each position, counted from 0, to each legal column's score.
Scorer = Callable[[list[list[int]]], list[dict[int, int]]]


def ours() -> Scorer:
    solver = forcewin.Solver(threads=1, book=False)

    def score(games: list[list[int]]) -> list[dict[int, int]]:
        boards = np.zeros((len(games), 6, 7), np.int8)
        for board, columns in zip(boards, games, strict=True):
            for ply, column in enumerate(columns):
                board[5 - columns[:ply].count(column), column] = 1 + ply % 2
        labels = solver.label(boards, shortest=True, all_moves=True)
        assert labels.legal is not None
        assert labels.move_score is not None
        rows = zip(labels.move_score.tolist(), labels.legal, strict=True)
        return [
            {column: row[column] for column in range(7) if legal[column]} for row, legal in rows
        ]

    return score


def peer() -> Scorer:
    bitbully = importlib.import_module("bitbully")
    agent = bitbully.BitBully(opening_book=None)
    return lambda games: [agent.score_all_moves(bitbully.Board(columns)) for columns in games]


def main() -> None:
    lines = POSITIONS.read_text().splitlines()[: int(sys.argv[1]) if sys.argv[1:] else None]
    games = [[int(digit) - 1 for digit in line.split()[0]] for line in lines]
    scorers = {"forcewin": ours()}
    if importlib.util.find_spec("bitbully"):
        scorers["bitbully"] = peer()
    seconds = dict.fromkeys(scorers, 0.0)
    for first in range(0, len(games), LOT):
        results = []
        for name, score in scorers.items():
            start = time.perf_counter()
            results.append(score(games[first : first + LOT]))
            seconds[name] += time.perf_counter() - start
        if results[0] != results[-1]:
            sys.exit(f"the scores differ among positions {first + 1} to {first + LOT}")
    for name, total in seconds.items():
        ratio = total / seconds["forcewin"]
        print(f"{name}: {len(games)} positions in {total:.1f} s, {ratio:.2f} times ours")


if __name__ == "__main__":
    main()
