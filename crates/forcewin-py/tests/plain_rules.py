"""The rules in their plainest form, sharing nothing with the package."""

from itertools import groupby

import numpy as np


class Rules:
    def __init__(self, game):
        words = game.split(",")
        self.columns, self.rows, self.k = map(int, words[:3])
        self.gravity, self.exact = "gravity" in words, "exact" in words

    def empty(self):
        return np.zeros((self.rows, self.columns), np.int8)

    def winner(self, board):
        offsets = range(-self.rows, self.columns)
        diagonals = [each.diagonal(n) for each in (board, board[::-1]) for n in offsets]
        for line in [*board, *board.T, *diagonals]:
            for stone, run in groupby(line.tolist()):
                length = len(list(run))
                if stone and (length == self.k or (length > self.k and not self.exact)):
                    return ".xo"[stone]
        return None

    def moves(self, board):
        """For each legal action, its name and its cell."""
        moves = {}
        for row, column in [] if self.winner(board) else np.argwhere(board == 0).tolist():
            if self.gravity:
                # The lowest empty cell comes last, and stays.
                moves[column] = str(column + 1), (row, column)
            else:
                name = f"{chr(ord('a') + column)}{self.rows - row}"
                moves[row * self.columns + column] = name, (row, column)
        return dict(sorted(moves.items()))

    def play(self, board, cell):
        after = board.copy()
        after[cell] = 1 + np.count_nonzero(board) % 2
        return after
