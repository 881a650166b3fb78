"""What `label` returns."""

from dataclasses import dataclass, fields
from enum import IntEnum
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from ._native import Game

NO_ANSWER: Final = -128
"""The outcome of a board or a move that has none: unsolved, illegal, or without the win that
was asked for."""


class Status(IntEnum):
    """What became of one board.

    Attributes:
        SOLVED: All that was asked is known. With `threats` or `within`, an outcome of `NO_ANSWER`
            then means that there is no such win.
        LIMIT_REACHED: A limit left some of it open. What is given is still exact.
        ILLEGAL_BOARD: A stone floats, the side to move has won, or the numbers of stones allow
            neither side to move (or, with an observer's planes, not the observer).
    """

    SOLVED = 0
    LIMIT_REACHED = 1
    ILLEGAL_BOARD = 2


@dataclass(frozen=True, eq=False)
class Labels:
    """Values for N boards, each for its side to move. What was not asked for is None.

    An *action* is a column with gravity, and otherwise the cell `row * columns + column`. In
    Renju one more, `rows * columns`, is a pass.

    Attributes:
        game: The game that the boards were read as.
        outcome: (N,) 1 for a win, 0 for a draw, -1 for a loss, or `NO_ANSWER`, which is -128.
        status: (N,) Values of `Status`.
        move: (N,) An action that achieves the outcome; -1 if that is unknown or the game is over.
        plies: (N,) With `shortest`: both sides' moves to the winning stone, or else -1.
        score: (N,) With `shortest` and gravity: the score of Connect Four solvers, or -32768.
        legal: (N, actions) With `all_moves`: whether the action can be played.
        move_outcome: (N, actions) With `all_moves`: its `outcome`, for the side that plays it.
        move_plies: (N, actions) With both: its `plies`, itself included.
        move_score: (N, actions) With both and gravity: its `score`.
        chance: (N,) With `advice`: the expected score from 0 to 1. It is an estimate where the
            outcome is not proved, and NaN if the game then has no model.
        policy: (N, actions) With `advice`: how likely each action is to be the one to play. Where
            the outcome is proved, the actions that are known to keep it share it evenly.
        advised_move: (N,) With `advice`: the action that is or looks best, or -1 if there is none.
    """

    game: str
    outcome: NDArray[np.int8]
    status: NDArray[np.int8]
    move: NDArray[np.int16]
    plies: NDArray[np.int16] | None = None
    score: NDArray[np.int16] | None = None
    legal: NDArray[np.bool_] | None = None
    move_outcome: NDArray[np.int8] | None = None
    move_plies: NDArray[np.int16] | None = None
    move_score: NDArray[np.int16] | None = None
    chance: NDArray[np.float32] | None = None
    policy: NDArray[np.float32] | None = None
    advised_move: NDArray[np.int16] | None = None

    def __len__(self) -> int:
        return len(self.outcome)

    def to_dict(self) -> dict[str, NDArray[Any]]:
        """The arrays that are present, by name, as for `numpy.savez`."""
        arrays = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: array for name, array in arrays.items() if isinstance(array, np.ndarray)}


# The numbers in a record of the native module, which `label.rs` writes.
_HEAD = {
    "status": np.int8,
    "move": np.int16,
    "outcome": np.int8,
    "plies": np.int16,
    "score": np.int16,
}
_ACTION = {
    "legal": np.bool_,
    "move_outcome": np.int8,
    "move_plies": np.int16,
    "move_score": np.int16,
}


def allocate(count: int, game: Game, *, shortest: bool, all_moves: bool, advice: bool) -> Labels:
    arrays: dict[str, Any] = {}
    for name, dtype in (_HEAD | _ACTION if all_moves else _HEAD).items():
        is_wanted = {"plies": shortest, "score": shortest and game.gravity}
        if is_wanted.get(name.removeprefix("move_"), True):
            arrays[name] = np.empty((count, game.actions) if name in _ACTION else count, dtype)
    if advice:
        arrays["chance"] = np.empty(count, np.float32)
        arrays["policy"] = np.empty((count, game.actions), np.float32)
        arrays["advised_move"] = np.empty(count, np.int16)
    return Labels(game.name, **arrays)


def fill(labels: Labels, start: int, count: int, records: bytes) -> None:
    numbers = np.frombuffer(records, np.int16).reshape(count, -1)
    columns: dict[str, NDArray[Any]] = {name: numbers[:, at] for at, name in enumerate(_HEAD)}
    if labels.policy is not None:
        numbers, advice = np.hsplit(numbers, [-2 * (2 + labels.policy.shape[1])])
        floats = advice.copy().view(np.float32)
        columns |= {"chance": floats[:, 0], "advised_move": floats[:, 1], "policy": floats[:, 2:]}
    for index, name in enumerate(_ACTION, len(_HEAD)):
        columns[name] = numbers[:, index :: len(_ACTION)]
    for name, array in labels.to_dict().items():
        array[start : start + count] = columns[name]
