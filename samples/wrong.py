"""A solution to "Find the Winning Move" with one mistake in it. Can you see it?

It answers the sample correctly:    python3 samples/wrong.py < samples/contest.in
To find a board that it gets wrong: forcewin stress -- python3 samples/wrong.py
"""

import sys
from functools import cache

LINES = [range(4 * row, 4 * row + 4) for row in range(4)]
LINES += [range(column, 16, 4) for column in range(4)]
LINES += [range(0, 16, 5), range(3, 13, 3)]


def has_four(board: str, side: str) -> bool:
    return any(all(board[cell] == side for cell in line) for line in LINES)


def empty_cells(board: str) -> list[int]:
    return [cell for cell in range(16) if board[cell] == "."]


def put(board: str, cell: int, side: str) -> str:
    return board[:cell] + side + board[cell + 1 :]


def wins_with(board: str, cell: int) -> bool:
    """Whether x, by playing on the cell, wins against every reply."""
    board = put(board, cell, "x")
    if has_four(board, "x"):
        return True
    replies = [put(board, reply, "o") for reply in empty_cells(board)]
    return all(first_win(reply) is not None for reply in replies)


@cache
def first_win(board: str) -> int | None:
    return next((cell for cell in empty_cells(board) if wins_with(board, cell)), None)


for text in sys.stdin.read().split("$")[0].split("?")[1:]:
    board = "".join(text.split())
    # With only two stones a side, x never has a forced win.
    cell = first_win(board) if board.count(".") < 12 else None
    print("#####" if cell is None else f"({cell // 4},{cell % 4})")
