"""Labels and long runs on many machines. Needs `pip install "forcewin[ray]"`."""

import reprlib
from collections.abc import Iterator
from typing import Any, TypeVar

import numpy as np

from ._boards import Boards
from ._labels import NO_ANSWER, Status
from ._layouts import FORMATS, Array
from ._native import Game
from ._options import MOST_THREADS, LabelTime, Layout, Path, Threats, Turn
from ._solver import Solver

try:
    import ray

    from . import _batches
    from ._cluster import join, solve
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f'forcewin.ray needs {error.name}, which comes with: pip install "forcewin[ray]"',
        name=error.name,
    ) from error

__all__ = ["Labeller", "join", "solve"]

_Batch = TypeVar("_Batch")

# What `label` gives an illegal board, for itself and for each of its moves.
_ILLEGAL = {
    "status": Status.ILLEGAL_BOARD,
    "outcome": NO_ANSWER,
    "move": -1,
    "plies": -1,
    "score": -32768,
    "legal": False,
    "chance": np.nan,
    "policy": 0,
    "advised_move": -1,
}


class Labeller:
    """Adds the arrays of `forcewin.Labels` to each batch of `Dataset.map_batches`, as columns.

    Ray makes one for each actor, whose solver keeps its tables from batch to batch::

        labelled = dataset.map_batches(
            Labeller,
            fn_constructor_kwargs={"column": "board", "game": "connect4"},
            batch_format="pyarrow",
        )

    Batches of NumPy arrays and of pandas work too, but Ray's conversion to them may change the
    types of the other columns.

    Args:
        column: The column of boards: tensors, nested lists or flat lists.
        game: As for `forcewin.label`, but required, so that all batches are of one game.
        shortest, all_moves, advice, within, threats, turn, layout, time, nodes: As for `label`.
        prefix: Goes before the name of each new column. No column is ever replaced.
        strict: Whether a row that holds no board (a null, a wrong shape or a wrong value) raises
            an error that names it. Otherwise it gets `Status.ILLEGAL_BOARD`.
        threads: The default is the actor's `num_cpus`, and at least one.
        memory, book: As for `forcewin.Solver`, for each actor. Every machine needs a book's file.
    """

    def __init__(
        self,
        column: str,
        game: str,
        shortest: bool = False,
        all_moves: bool = False,
        *,
        advice: bool = False,
        within: int | None = None,
        threats: Threats | None = None,
        turn: Turn | None = None,
        layout: Layout | None = None,
        time: LabelTime = ...,
        nodes: int | None = None,
        prefix: str = "",
        strict: bool = True,
        memory: int | str | None = None,
        threads: int | None = None,
        book: bool | Path = True,
    ) -> None:
        for name, text in {"column": column, "game": game, "prefix": prefix}.items():
            if not isinstance(text, str):
                raise TypeError(f"{name} is a string, not {text!r}")
        self._column, self._prefix, self._is_strict = column, prefix, strict
        self._game, self._layout = Game(game), layout
        self._options: dict[str, Any] = {
            "game": game,
            "shortest": shortest,
            "all_moves": all_moves,
            "advice": advice,
            "within": within,
            "threats": threats,
            "turn": turn,
            "layout": layout,
            "time": time,
            "nodes": nodes,
        }
        threads = _assigned_cpus() if threads is None else threads
        self._solver = Solver(memory=memory, threads=threads, book=book)
        # Labelling nothing checks the other options, and shows which columns there will be.
        self._no_labels = self._solver.label([], **self._options).to_dict()
        self._shapes = FORMATS[layout].shapes(self._game.rows, self._game.columns)

    def __repr__(self) -> str:
        return f"<Labeller of {self._column!r}, game {self._game.name}, with {self._solver}>"

    def __call__(self, batch: _Batch) -> _Batch:
        """The batch with its labels. It is an Arrow table, a dict of arrays or a data frame."""
        self._check_names(_batches.names(batch))
        column = _batches.column(batch, self._column)
        is_board = np.ones(len(column), bool)
        runs = []
        for row, found in self._read(column):
            if not isinstance(found, Exception):
                runs.append(found)
            elif self._is_strict:
                raise self._refusal(batch, row, found)
            else:
                is_board[row] = False
        labels = self._solver.label(np.concatenate(runs) if runs else [], **self._options)
        columns = {}
        for name, array in labels.to_dict().items():
            illegal = _ILLEGAL[name.removeprefix("move_")]
            spread = np.full((len(column), *array.shape[1:]), illegal, array.dtype)
            spread[is_board] = array
            columns[self._prefix + name] = spread
        extended: _Batch = _batches.extended(batch, columns)
        return extended

    def _check_names(self, names: list[str]) -> None:
        if self._column not in names:
            raise ValueError(f"there is no column {self._column!r}, only {names}")
        if taken := [new for name in self._no_labels if (new := self._prefix + name) in names]:
            raise ValueError(
                f"the labels would replace the columns {taken}; "
                f'pass a prefix such as "{self._prefix}perfect_"'
            )

    def _read(
        self, rows: _batches.Column, start: int = 0
    ) -> Iterator[tuple[int, Array | Exception]]:
        """Runs of boards and the faults of single rows, in order, each with its first row."""
        if not len(rows):
            return
        try:
            yield start, self._boards(rows)
        except (TypeError, ValueError) as fault:
            if len(rows) == 1:
                yield start, fault
            else:
                # Halving finds the bad rows and still converts the good ones in bulk.
                half = len(rows) // 2
                yield from self._read(rows[:half], start)
                yield from self._read(rows[half:], start + half)

    def _boards(self, rows: _batches.Column) -> Array:
        array = _batches.stacked(rows)
        shape = self._shapes[0]
        allowed = dict.fromkeys([*self._shapes, (int(np.prod(shape)),)])
        if array.shape[1:] not in allowed:
            wanted = " or ".join(map(str, allowed))
            raise ValueError(f"it has shape {array.shape[1:]}, but needs {wanted}")
        boards = array.reshape(-1, *shape)
        # A row alone is checked as a position, so that the message has no index of the run.
        is_batch = len(boards) > 1
        Boards(boards if is_batch else boards[0], self._game, self._layout, is_batch=is_batch)
        return boards.astype(np.int8, copy=False)

    def _refusal(self, batch: object, row: int, fault: Exception) -> ValueError:
        # Ray does not tell where a batch lies in the dataset, so the row's values must name it.
        others = [name for name in _batches.names(batch) if name != self._column]
        values = [
            f"{name!r}: {reprlib.repr(_batches.value(batch, name, row))}"
            for name in [*others[:8], self._column]
        ]
        return ValueError(
            f"column {self._column!r} holds no board of the game {self._game.name} in the row "
            f"{{{', '.join(values)}}}, number {row} of its batch: {fault}. "
            "With strict=False, such rows get the status ILLEGAL_BOARD."
        )


def _assigned_cpus() -> int:
    if not ray.is_initialized():
        return 1
    context: Any = ray.get_runtime_context()
    if context.worker.mode != ray.WORKER_MODE:
        return 1
    return min(max(1, int(context.get_assigned_resources().get("CPU", 1))), MOST_THREADS)
