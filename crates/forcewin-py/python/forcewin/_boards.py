"""Checking an array of boards, and turning it into bytes for the native module."""

import reprlib
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from ._layouts import FORMATS, Array, Shape, warn_of_old_openspiel
from ._native import Game
from ._warning import warn

# The games that a shape alone may stand for.
_NAMED = {
    name: Game(name) for name in ("tictactoe", "poj1568", "connect4", "gomoku", "gomoku-standard")
}

# Boards are converted about so many cells at a time, which bounds the memory that this takes.
_CHUNK_CELLS = 1 << 20


class Boards:
    """An array whose shape and values have been checked."""

    def __init__(
        self, boards: ArrayLike, game: Game | None, layout: str | None, *, is_batch: bool
    ) -> None:
        if not isinstance(layout, str | None) or layout not in FORMATS:
            names = ", ".join(repr(name) for name in FORMATS if name)
            raise ValueError(f"layout is {names} or None, not {layout!r}")
        self._name = "boards" if is_batch else "position"
        self._is_batch = is_batch
        self._layout = FORMATS[layout]
        if game and self._layout.needs_gravity and not game.gravity:
            raise ValueError(f'layout "{layout}" has gravity, which game="{game.name}" lacks')
        array = self._numbers(boards)
        if is_batch and array.shape == (0,) and game:
            array = array.reshape(0, *self._shapes(game)[0])
        self.game = self._fitting_game(array.shape, game, layout)
        self.is_relative = self._layout.is_relative
        self._array = array if is_batch else array[np.newaxis]
        for start, chunk in self._chunks():
            self._check(start, chunk)
        if layout == "openspiel" and self.game.gravity:
            warn_of_old_openspiel()

    def __len__(self) -> int:
        return len(self._array)

    def cells(self) -> Iterator[tuple[int, bytes]]:
        """The first row of each chunk, and a byte for each of its cells."""
        for start, chunk in self._chunks():
            yield start, self._layout.convert(self._shaped(chunk), self.game).tobytes()

    def warn_of_missing_turn(self) -> None:
        """If 1 is always the side to move, half of the boards are illegal without `turn`."""
        _, chunk = next(self._chunks())
        if self._layout is FORMATS[None] and chunk.min() < 0 and chunk.max() < 2:
            lacking = np.count_nonzero(chunk.sum(axis=(1, 2), dtype=np.int16) == -1)
            if lacking * 4 >= len(chunk):
                advice = 'if 1 is always the side to move, pass turn="x"'
                warn(f"many boards have one more -1 than 1, and are illegal; {advice}")

    def _shaped(self, chunk: Array) -> Array:
        return chunk.astype(np.int8, copy=False).reshape(-1, *self._shapes(self.game)[0])

    def _chunks(self) -> Iterator[tuple[int, Array]]:
        step = _CHUNK_CELLS // (self.game.rows * self.game.columns)
        for start in range(0, len(self), step):
            yield start, self._array[start : start + step]

    def _shapes(self, game: Game) -> list[Shape]:
        return self._layout.shapes(game.rows, game.columns)

    def _numbers(self, boards: ArrayLike) -> Array:
        if np.ma.is_masked(boards):
            raise ValueError(f"{self._name} has masked cells; fill them, or leave their boards out")
        try:
            array = np.asarray(boards)
            if array.dtype == object:
                # A column of pandas holds its arrays, or its numbers, as objects.
                array = np.array(array.tolist())
        except ValueError as error:
            raise ValueError(f"{self._name} is no array: its parts differ in shape") from error
        if array.dtype.kind in "biuf" and array.ndim > 0:
            return array
        first = array.flat[0] if array.size else None
        hint = ""
        if isinstance(first, dict):
            hint = "; pass the array that is inside the observation"
        elif array.dtype.kind in "SUiu":
            hint = "; a position in notation is one string"
        raise TypeError(
            f"{self._name} must be an array of numbers, not {reprlib.repr(boards)}{hint}"
        )

    def _fitting_game(self, shape: Shape, game: Game | None, layout: str | None) -> Game:
        one = shape[self._is_batch :]
        described = f"{self._name} has shape {shape}"
        if game and one in self._shapes(game):
            return game
        candidates = [game] if game else _NAMED.values()
        if self._is_batch and any(shape in self._shapes(each) for each in candidates):
            raise ValueError(f"{described}, which is one board; use solve(), or pass [boards]")
        if not self._is_batch and any(shape[1:] in self._shapes(each) for each in candidates):
            raise ValueError(f"{described}, which is a batch of boards; use label()")
        if game:
            lead = ("N",) * self._is_batch
            shapes = [", ".join(map(str, lead + each)) for each in self._shapes(game)]
            wanted = " or ".join(f"({each})" for each in shapes)
            where = f" in layout {layout!r}" if layout else ""
            raise ValueError(f"{described}, but the game {game.name}{where} needs {wanted}")
        fitting = [
            name
            for name, named in _NAMED.items()
            if one in self._shapes(named) and (named.gravity or not self._layout.needs_gravity)
        ]
        if len(fitting) == 1:
            return _NAMED[fitting[0]]
        if fitting:
            choices = " or ".join(f'game="{name}"' for name in fitting)
            raise ValueError(f"{described}, which fits several games; pass {choices}")
        example = (1,) * self._is_batch + self._shapes(_NAMED["connect4"])[-1]
        raise ValueError(
            f"{described}, which fits no named game (connect4 would be {example}); pass "
            'game="COLUMNS,ROWS,K", or layout= for the array of another library'
        )

    def _check(self, start: int, chunk: Array) -> None:
        layout = self._layout
        # The allowed values have no gaps, so for integers the minimum and maximum are enough.
        is_in_range = (
            layout.values[0] <= chunk.min().item() <= chunk.max().item() <= layout.values[-1]
        )
        if not is_in_range or (chunk.dtype.kind == "f" and (np.rint(chunk) != chunk).any()):
            index = np.argwhere(~np.isin(chunk.astype(np.float64), layout.values))[0]
            raise ValueError(
                f"{self._place(start, *index)} is {chunk[tuple(index)]}, but {layout.meaning}"
            )
        if layout.planes:
            planes, allowed = layout.planes
            counts = np.ascontiguousarray(planes(self._shaped(chunk))).sum(axis=0, dtype=np.int8)
            if counts.min() not in allowed or counts.max() not in allowed:
                board, row, column = np.argwhere(~np.isin(counts, allowed))[0]
                is_mnk = layout is FORMATS["openspiel"] and not self.game.gravity
                hint = '; for its game gomoku, pass layout="openspiel-gomoku"' * is_mnk
                raise ValueError(
                    f"{self._place(start, board)} has {counts[board, row, column]} planes set in "
                    f"row {row}, column {column}, but may have {' or '.join(map(str, allowed))}"
                    + hint
                )

    def _place(self, start: int, board: int, *within: int) -> str:
        index = [start + board] * self._is_batch + list(within)
        return f"{self._name}[{', '.join(map(str, index))}]" if index else self._name
