"""What `puzzles` returns."""

from dataclasses import dataclass, field
from typing import Literal

from . import _display
from ._move import Move
from ._options import Outcome
from ._results import LEFT_OUT, OfPosition, Printed


@dataclass(frozen=True)
class Puzzle(OfPosition, Printed):
    """The fields of a puzzle of `forcewin generate --json`: x wins, or has only one defence.

    It prints with its solution. A notebook draws it, and shows the solution on a click.

    Attributes:
        outcome: What the solution leads to.
        move: The first of the solutions.
        plies: In a win, both sides' moves to the winning stone.
        line: The names of those moves, against the longest defence.
        solutions: Every first move that wins in time, in board order, or the one defence.
        difficulty: From 1 to 5.
        slower: The other first moves that win in up to two more moves.
        unsettled: Those for which that was too hard to tell, if there are any.
        trap: For a defence, the names of the most natural wrong move and of how it loses.
    """

    outcome: Outcome
    move: Move
    plies: int | None = field(metadata=LEFT_OUT)
    line: list[str]
    solutions: list[Move]
    task: Literal["win", "defend"]
    difficulty: int
    slower: list[Move]
    unsettled: list[Move] | None = field(metadata=LEFT_OUT)
    trap: list[str] | None = field(metadata=LEFT_OUT)
    _question: str = field(repr=False, compare=False)
    _solution: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return (self._question + self._solution).strip()

    def _repr_html_(self) -> str:
        title = " \N{MIDDLE DOT} ".join(x[2:] for x in self._question.splitlines() if x[:1] == "#")
        solution = _display.preformatted(self._solution.replace("# ", ""))
        return (
            _display.table(self.game, self.board, _display.fouls(self.board, self.forbidden))
            + _display.paragraph(title)
            + f"<details><summary>Solution</summary>{solution}</details>"
        )
