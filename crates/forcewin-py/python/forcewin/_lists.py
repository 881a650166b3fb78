"""Lists of texts and positions, which `label` takes in place of an array."""

import os
import reprlib
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, TypeAlias

from numpy.typing import ArrayLike

from . import _native, _options, _position, _text
from ._options import Layout, Turn
from ._position import Position

BoardsLike: TypeAlias = ArrayLike | Collection[Position | _text.Text]

_LISTED = (Position, *_text.KINDS)


def items(boards: object) -> list[Any] | None:
    """The items of `boards`, unless it is meant as an array of numbers."""
    if isinstance(boards, _LISTED):
        what = "a file" if isinstance(boards, os.PathLike) else "one position"
        raise TypeError(
            f"boards is {reprlib.repr(boards)}, which is {what}; "
            "use solve(), or pass a list with one position in each item"
        )
    if isinstance(boards, Iterator):
        raise TypeError("boards is an iterator; pass list(boards)")
    # Arrays of numbers and tables are not to be taken apart.
    is_flat = getattr(boards, "ndim", 1) == 1 and not isinstance(boards, Mapping)
    if is_flat and isinstance(boards, Iterable) and isinstance(next(iter(boards), None), _LISTED):
        return list(boards)
    return None


def read(
    listed: list[Any], game: str | None, turn: Turn | None, layout: Layout | None
) -> list[_native.Position]:
    """The positions, which are all of one game."""
    if layout is not None:
        raise ValueError("layout is for arrays, and boards is a list of texts or positions")
    # A wrong option must not be reported as a fault of the first board.
    _options.game(game)
    _options.turn(turn)
    if game is None:
        game = next((each.game for each in listed if isinstance(each, Position)), None)
    positions: list[_native.Position] = []
    for index, each in enumerate(listed):
        try:
            positions.append(_position.read(each, game, turn))
        except (TypeError, ValueError) as error:
            raise type(error)(f"boards[{index}]: {error}") from None
        if (found := positions[-1].game.name) != (first := positions[0].game.name):
            raise ValueError(f"boards[{index}] is of the game {found}, and boards[0] of {first}")
    return positions
