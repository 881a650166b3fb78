"""Moves, and the ways to give one."""

import reprlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import SupportsIndex

from . import _options


@dataclass(frozen=True)
class Move:
    """Where a stone goes, counted from 0 at the top left, and what players call that move.

    In Renju, the move named `pass` has None for its row and its column.
    """

    row: int | None
    column: int | None
    name: str


MoveLike = str | SupportsIndex | tuple[int, int] | Move
NativeMove = str | int | tuple[int, int]


@contextmanager
def playing(move: MoveLike) -> Iterator[NativeMove]:
    """The move as the native module takes it. A ValueError in the block gets the move's name."""
    native = _native_form(move)
    try:
        if not isinstance(native, str):
            parts = native if isinstance(native, tuple) else (native,)
            if not all(0 <= part <= _options.LARGEST for part in parts):
                raise ValueError("the board has no such place")
        yield native
    except ValueError as error:
        kind = "action" if isinstance(native, int) else "move"
        shown = move.name if isinstance(move, Move) else native
        raise ValueError(f"the {kind} {reprlib.repr(shown)} cannot be played: {error}") from None


def _native_form(move: object) -> NativeMove:
    if isinstance(move, Move):
        return move.name if move.row is None or move.column is None else (move.row, move.column)
    if isinstance(move, str):
        return move.encode(errors="replace").decode()
    if _options.is_whole(move):
        return int(move)
    if isinstance(move, tuple) and len(move) == 2 and all(map(_options.is_whole, move)):
        return int(move[0]), int(move[1])
    raise TypeError(
        "a move is a name (a string), an action (a whole number), a Move or (row, column), "
        f"not {reprlib.repr(move)}"
    )
