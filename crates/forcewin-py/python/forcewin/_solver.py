"""The solver, with its tables."""

import os
import pathlib
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from numpy.typing import ArrayLike

from . import _answer, _labels, _native, _options
from ._answer import Answer
from ._boards import Boards
from ._labels import Labels
from ._options import Layout, Path, Threats, Turn
from ._progress import Progress, reporter
from ._proofs import NotProvedError, replacing

Position = str | bytes | os.PathLike[str] | ArrayLike


class Solver:
    """Solves positions of any game, and keeps what it has learnt about the latest one.

    A pickle or a copy has its settings and its book, and starts with empty tables. Threads may
    share a solver, and then take turns.

    Args:
        memory: The most that the tables may take, in bytes or as `"256M"`. The default is 1G or a
            quarter of what the machine allows, whichever is less. Small jobs stay small.
        threads: The default is all cores.
        book: True for the built-in opening book, False for none, or the file of another.
    """

    def __init__(
        self,
        *,
        memory: int | str | None = None,
        threads: int | None = None,
        book: bool | Path = True,
    ) -> None:
        threads = _options.whole("threads", threads, 1, _options.MOST_THREADS)
        book = book or False
        contents = (
            None
            if isinstance(book, bool)
            else pathlib.Path(_options.path("book", book)).read_bytes()
        )
        state = {"memory": _options.size(memory), "threads": threads}
        try:
            self.__setstate__(state | {"built_in": book is True, "book": contents})
        except ValueError as error:
            raise ValueError(f"cannot use the book {str(book)!r}: {error}") from None

    def __getstate__(self) -> dict[str, Any]:
        return self._settings

    def __setstate__(self, settings: dict[str, Any]) -> None:
        self._settings = settings
        self._native = _native.Solver(**settings)
        self._lock = threading.RLock()
        self._is_busy = False
        self._process = os.getpid()

    @contextmanager
    def _turn(self) -> Iterator[_native.Solver]:
        if self._process != os.getpid():
            # The fork may have caught another thread in the middle of a search.
            self.__setstate__(self._settings)
        with self._lock:
            if self._is_busy:
                raise RuntimeError("a solver cannot be used by its own progress function")
            self._is_busy = True
            try:
                yield self._native
            finally:
                self._is_busy = False

    def __repr__(self) -> str:
        return f"Solver(memory={self._settings['memory']}, threads={self._settings['threads']})"

    def solve(
        self,
        position: Position,
        game: str | None = None,
        shortest: bool = False,
        all_moves: bool = False,
        *,
        line: bool = False,
        within: int | None = None,
        threats: Threats | None = None,
        turn: Turn | None = None,
        ply: int | None = None,
        layout: Layout | None = None,
        proof: Path | None = None,
        time: float | None = 60,
        nodes: int | None = None,
        progress: Progress = False,
    ) -> Answer:
        """Find out who wins one position, and with which move. See `forcewin.solve`."""
        proof = None if proof is None else _options.path("proof", proof)
        mover = _options.choice("turn", turn, "x", "o")
        parsed = _position(position, _game(game), mover, _options.whole("ply", ply), layout)
        question = _native.Question(
            shortest=bool(shortest),
            all_moves=bool(all_moves),
            line=bool(line),
            within=_options.whole("within", within),
            threats=_options.choice("threats", threats, "fours", "threes"),
            time=_options.seconds(time),
            nodes=_options.whole("nodes", nodes),
        )
        if proof is not None and isinstance(position, os.PathLike) and _is_same(position, proof):
            raise ValueError("the proof would replace the file of the position")
        with (
            self._turn() as solver,
            reporter(progress, "nodes") as report,
            nullcontext() if proof is None else replacing(proof) as file,
        ):
            files = (file, proof) if file and proof else None
            text, excuse = solver.solve(parsed, question, files, report)
            answer = _answer.from_json(text)
            report(answer.nodes)
            if excuse:
                raise NotProvedError(excuse, answer)
        return answer

    def label(
        self,
        boards: ArrayLike,
        game: str | None = None,
        shortest: bool = False,
        all_moves: bool = False,
        *,
        turn: Turn | None = None,
        layout: Layout | None = None,
        time: float | None = 60,
        nodes: int | None = None,
        progress: Progress = False,
    ) -> Labels:
        """Solve many boards of one game. See `forcewin.label`."""
        shortest, all_moves = bool(shortest), bool(all_moves)
        limits: dict[str, Any] = {
            "time": _options.seconds(time),
            "nodes": _options.whole("nodes", nodes),
        }
        question = _native.Question(shortest=shortest, all_moves=all_moves, **limits)
        checked = Boards(boards, _game(game), layout, is_batch=True)
        labels = _labels.allocate(
            len(checked), checked.game, shortest=shortest, all_moves=all_moves
        )
        encoding = (checked.game, _options.choice("turn", turn, "x", "o"), checked.is_relative)
        if turn is None and len(checked):
            checked.warn_of_missing_turn()
        with self._turn() as solver, reporter(progress, "boards", len(checked)) as report:

            def tick(done: int) -> None:
                report(start + done)

            for start, cells in checked.cells():
                count = len(cells) // (checked.game.rows * checked.game.columns)
                _labels.fill(labels, start, count, solver.label(cells, encoding, question, tick))
                tick(count)
        return labels


def _game(name: str | None) -> _native.Game | None:
    if name is not None and not isinstance(name, str):
        raise TypeError(f'game is a name such as "connect4" or "7,6,4,gravity", not {name!r}')
    return None if name is None else _native.Game(name)


def _position(
    position: Position,
    game: _native.Game | None,
    turn: str | None,
    ply: int | None,
    layout: Layout | None,
) -> _native.Position:
    if isinstance(position, os.PathLike):
        try:
            return _position(pathlib.Path(position).read_bytes(), game, turn, ply, layout)
        except ValueError as error:
            raise ValueError(f"{os.fspath(position)!r}: {error}") from None
    if isinstance(position, str):
        try:
            return _position(position.encode(errors="replace"), game, turn, ply, layout)
        except ValueError as error:
            hint = " (to read the file of this name, pass a pathlib.Path)" * os.path.isfile(
                position
            )
            raise ValueError(f"{error}{hint}") from None
    if isinstance(position, bytes):
        if layout is not None:
            raise ValueError("layout is for arrays, and this position is text")
        return _native.Position.read(position, game, turn, ply)
    if ply is not None:
        raise ValueError("ply is for records and lists of moves, and this position is an array")
    board = Boards(position, game, layout, is_batch=False)
    [(_, cells)] = board.cells()
    return _native.Position.from_cells(cells, board.game, turn, board.is_relative)


def _is_same(one: Path, other: Path) -> bool:
    return os.path.exists(other) and os.path.samefile(one, other)
