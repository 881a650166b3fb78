"""The solver, with its tables."""

import os
import pathlib
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, cast

from numpy.typing import ArrayLike

from . import _labels, _lists, _native, _options, _position, _review
from ._advice import Advice
from ._answer import Answer
from ._boards import Boards
from ._defences import Defences
from ._explanation import Explanation
from ._labels import Labels
from ._lists import BoardsLike
from ._move import Move, MoveLike, playing
from ._options import LabelTime, Layout, Path, Rule, Threats, Turn
from ._position import PositionLike
from ._progress import Progress, reporter
from ._proofs import NotProvedError, destination
from ._puzzle import Puzzle
from ._results import parse
from ._review import RecordLike, Review
from ._warning import warn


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

    _book_file: str | None = None

    def __init__(
        self,
        *,
        memory: int | str | None = None,
        threads: int | None = None,
        book: bool | Path = True,
    ) -> None:
        threads = _options.threads(threads)
        book = book or False
        contents = None
        if not isinstance(book, bool):
            file = pathlib.Path(_options.path("book", book))
            self._book_file, contents = os.path.abspath(file), file.read_bytes()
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
    def _exclusive(self) -> Iterator[_native.Solver]:
        """The native solver, once no other thread is using it."""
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
        position: PositionLike,
        game: str | None = None,
        shortest: bool = False,
        all_moves: bool = False,
        *,
        line: bool = False,
        within: int | None = None,
        threats: Threats | None = None,
        turn: Turn | None = None,
        rule: Rule | None = None,
        ply: int | None = None,
        layout: Layout | None = None,
        proof: Path | None = None,
        force: bool = False,
        time: float | None = 60,
        nodes: int | None = None,
        progress: Progress = False,
    ) -> Answer:
        """Find out who wins one position, and with which move. See `forcewin.solve`."""
        parsed = _position.read(position, game, turn, ply, layout, rule)
        question = _options.question(
            time, nodes, threats, within, shortest=shortest, all_moves=all_moves, line=line
        )
        source = position if isinstance(position, os.PathLike) else None
        inputs = {"the file of the position": source, "the book": self._book_file}
        file = None if proof is None else destination("proof", proof, force, inputs)
        with self._exclusive() as solver, reporter(progress, "nodes") as report:
            text, why_unproved = solver.solve(parsed, question, file, report)
            answer = parse(Answer, text)
            report(answer.nodes)
            if why_unproved:
                raise NotProvedError(why_unproved, answer)
        return answer

    def label(
        self,
        boards: BoardsLike,
        game: str | None = None,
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
        progress: Progress = False,
    ) -> Labels:
        """Solve many boards of one game. See `forcewin.label`."""
        wanted = {"shortest": shortest, "all_moves": all_moves}
        time, advice = _options.label_time(time, advice), bool(advice)
        question = _options.question(time, nodes, threats, within, **wanted)
        chunks: Iterable[tuple[int, _native._Boards]]
        if listed := _lists.items(boards):
            positions = _lists.read(listed, game, turn, layout)
            rules, count, chunks = positions[0].game, len(positions), [(0, positions)]
        else:
            array = Boards(cast(ArrayLike, boards), _options.game(game), layout, is_batch=True)
            rules, count, mover = array.game, len(array), _options.turn(turn)
            chunks = ((start, (cells, mover, array.is_relative)) for start, cells in array.cells())
            if turn is None and count:
                array.warn_of_missing_turn()
        labels = _labels.allocate(count, rules, advice=advice, **wanted)
        with self._exclusive() as solver, reporter(progress, "boards", count) as report:

            def tick(done: int) -> None:
                report(start + done)

            for start, chunk in chunks:
                records, size = solver.label(chunk, rules, question, advice, tick)
                _labels.fill(labels, start, size, records)
                tick(size)
        return labels

    def advise(
        self,
        position: PositionLike,
        game: str | None = None,
        *,
        top: int = 5,
        turn: Turn | None = None,
        rule: Rule | None = None,
        ply: int | None = None,
        layout: Layout | None = None,
        time: float | None = 2,
        nodes: int | None = None,
        progress: Progress = False,
    ) -> Advice:
        """Rank the best moves, with estimates where nothing is proved. See `forcewin.advise`."""
        parsed = _position.read(position, game, turn, ply, layout, rule)
        top, limits = _options.number("top", top, 1), _options.question(time, nodes)
        with self._exclusive() as solver, reporter(progress, "nodes") as report:
            fields, text = solver.advise(parsed, top, limits, report)
        return parse(Advice, fields, _text=text)

    def play(
        self,
        position: PositionLike,
        game: str | None = None,
        *,
        level: int = 10,
        seed: int = 1,
        turn: Turn | None = None,
        rule: Rule | None = None,
        ply: int | None = None,
        layout: Layout | None = None,
        time: float | None = 1,
        nodes: int | None = None,
        progress: Progress = False,
    ) -> Move:
        """Make the move of an opponent of some level. See `forcewin.play`."""
        parsed = _position.read(position, game, turn, ply, layout, rule)
        opponent = (_options.level(level), _options.seed(seed))
        limits = _options.question(time, nodes)
        with self._exclusive() as solver, reporter(progress, "nodes") as report:
            return parse(Move, solver.play(parsed, opponent, limits, report))

    def explain(
        self,
        position: PositionLike,
        game: str | None = None,
        *,
        move: MoveLike | None = None,
        depth: int | None = None,
        turn: Turn | None = None,
        rule: Rule | None = None,
        ply: int | None = None,
        layout: Layout | None = None,
        time: float | None = 60,
        nodes: int | None = None,
        progress: Progress = False,
    ) -> Explanation:
        """Say why a position or a move wins, draws or loses. See `forcewin.explain`."""
        parsed, tried = _position.read(position, game, turn, ply, layout, rule), None
        if move is not None:
            with playing(move) as given:
                tried = parsed.find(given)
        depth, limits = _options.whole("depth", depth), _options.question(time, nodes)
        with self._exclusive() as solver, reporter(progress, "nodes") as report:
            fields, text, svg = solver.explain(parsed, tried, depth, limits, report)
        return parse(Explanation, fields, _text=text, _svg=svg)

    def defend(
        self,
        position: PositionLike,
        game: str | None = None,
        *,
        threats: Threats = "threes",
        turn: Turn | None = None,
        rule: Rule | None = None,
        ply: int | None = None,
        layout: Layout | None = None,
        time: float | None = 60,
        nodes: int | None = None,
        progress: Progress = False,
    ) -> Defences:
        """Say what the opponent threatens, and which moves stop it. See `forcewin.defend`."""
        parsed = _position.read(position, game, turn, ply, layout, rule)
        question = _options.question(time, nodes, threats)
        with self._exclusive() as solver, reporter(progress, "nodes") as report:
            fields, text = solver.defend(parsed, question, report)
        return parse(Defences, fields, _text=text)

    def review(
        self,
        record: RecordLike,
        game: str | None = None,
        *,
        threats: Threats | None = None,
        rule: Rule | None = None,
        ply: int | None = None,
        time: float | None = 0.5,
        nodes: int | None = None,
        progress: Progress = False,
    ) -> Review:
        """Find the wins that a game found, missed and gave away. See `forcewin.review`."""
        start, moves, line = _review.read(record, game, rule, ply)
        question = _options.question(time, nodes, threats)
        with self._exclusive() as solver, reporter(progress, "moves", len(moves)) as report:
            review = _review.from_native(*solver.review(start, moves, line, question, report))
            report(len(moves))
        return review

    def puzzles(
        self,
        game: str,
        win_in: int | None = None,
        count: int = 10,
        seed: int = 1,
        *,
        unique: bool = False,
        defend: bool = False,
        time: float | None = 60,
        progress: Progress = False,
    ) -> list[Puzzle]:
        """Find positions in which x wins, or has only one defence. See `forcewin.puzzles`."""
        win_in = _options.whole("win_in", win_in, 1, _options.LONGEST_PUZZLE)
        kind = (_options.required_game(game), win_in, bool(unique), bool(defend))
        count, seed = _options.number("count", count), _options.seed(seed)
        limits = _options.question(time)
        with self._exclusive() as solver, reporter(progress, "puzzles", count) as report:
            found, shortage = solver.puzzles(kind, count, seed, limits, report)
            report(len(found))
        if shortage:
            warn(f"made {len(found):,} of {count:,} puzzles: {shortage}")
        return [parse(Puzzle, fields, _question=task, _solution=key) for fields, task, key in found]
