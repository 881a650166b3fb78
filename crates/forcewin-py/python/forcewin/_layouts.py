"""How we and other libraries lay a board out in an array."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._native import Game
from ._warning import warn

Array = NDArray[Any]
Shape = tuple[int, ...]


@dataclass(frozen=True)
class Format:
    # The shapes of one board of so many rows and columns. All have the same order of elements.
    shapes: Callable[[int, int], list[Shape]]
    values: tuple[int, ...]
    meaning: str
    # From boards in the first of the shapes to (N, rows, columns): 0 empty, 1 x, anything else o.
    convert: Callable[[Array, Game], Array] = lambda boards, _: boards
    # The planes that describe the cells, along the first axis, and how many may be set on one.
    planes: tuple[Callable[[Array], Array], range] | None = None
    # Whether 1 comes out for the observer's stones, and not for x's.
    is_relative: bool = False
    needs_gravity: bool = False


def _openspiel(
    planes: Callable[[Game], tuple[int, int]], *, has_empty: bool = True, is_relative: bool = False
) -> Format:
    """One of OpenSpiel's orders of planes, given as the places of x's and o's."""

    def convert(boards: Array, game: Game) -> Array:
        x, o = planes(game)
        cells: Array = boards[:, x] - boards[:, o]
        return cells[:, ::-1] if game.gravity else cells

    return Format(
        shapes=lambda rows, columns: [
            (3, rows, columns),
            (3 * rows * columns,),
            (3, rows * columns),
        ],
        values=(0, 1),
        meaning="each plane holds 0 or 1",
        convert=convert,
        planes=(lambda boards: boards.swapaxes(0, 1)[: 2 + has_empty], range(has_empty, 2)),
        is_relative=is_relative,
    )


_OBSERVED = Format(
    shapes=lambda rows, columns: [(rows, columns, 2)],
    values=(0, 1),
    meaning="each plane holds 0 or 1",
    convert=lambda boards, _: boards[..., 0] - boards[..., 1],
    planes=(lambda boards: np.moveaxis(boards, 3, 0), range(2)),
    is_relative=True,
)

FORMATS: dict[str | None, Format] = {
    None: Format(
        shapes=lambda rows, columns: [(rows, columns)],
        values=(-1, 0, 1, 2),
        meaning="a cell is 0 for empty, 1 for x, and 2 or -1 for o",
    ),
    "pettingzoo": _OBSERVED,
    "pgx": _OBSERVED,
    "kaggle": Format(
        shapes=lambda rows, columns: [(rows, columns), (rows * columns,)],
        values=(0, 1, 2),
        meaning="a cell is 0, 1 or 2",
        needs_gravity=True,
    ),
    "openspiel": _openspiel(lambda game: (0, 1) if game.gravity else (2, 1)),
    "openspiel-egocentric": _openspiel(lambda _: (1, 0), is_relative=True),
    "openspiel-gomoku": _openspiel(lambda _: (0, 1), has_empty=False),
}


def warn_of_old_openspiel() -> None:
    """Older OpenSpiel orders Connect Four's planes differently, which an array does not show."""
    pyspiel = sys.modules.get("pyspiel")
    if (
        pyspiel
        and "egocentric_obs_tensor" not in pyspiel.load_game("connect_four").get_parameters()
    ):
        warn(
            "the OpenSpiel that is loaded orders Connect Four's planes by the observer; "
            'if the boards come from it, pass layout="openspiel-egocentric"'
        )
