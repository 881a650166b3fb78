"""What `puzzles` returns."""

from dataclasses import dataclass, field

from . import _display
from ._move import Move
from ._options import Outcome
from ._results import OfPosition, Printed


@dataclass(frozen=True)
class Puzzle(OfPosition, Printed):
    """The fields of `forcewin generate --win-in N --json`: a position in which x wins.

    It prints with its solution. A notebook draws it, and shows the solution on a click.

    Attributes:
        move: The first of the solutions.
        plies: Both sides' moves to the winning stone.
        line: The names of those moves, against the longest defence.
        solutions: Every first move that wins in time, in board order.
    """

    outcome: Outcome
    move: Move
    plies: int
    line: list[str]
    solutions: list[Move]
    _question: str = field(repr=False, compare=False)
    _solution: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return (self._question + self._solution).strip()

    def _repr_html_(self) -> str:
        title = self._question.strip().splitlines()[0].removeprefix("# ")
        solution = _display.preformatted(self._solution.replace("# ", ""))
        return (
            _display.table(self.game, self.board, _display.fouls(self.board, self.forbidden))
            + _display.paragraph(title)
            + f"<details><summary>Solution</summary>{solution}</details>"
        )
