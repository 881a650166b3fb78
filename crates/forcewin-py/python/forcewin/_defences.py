"""What `defend` returns."""

from dataclasses import dataclass, field
from typing import Literal

from . import _display
from ._answer import Answer
from ._move import Move
from ._results import OfPosition, Printed

_MARKS = {"stops": "S", "delays": "d", "unknown": "?"}


@dataclass(frozen=True)
class DefendingMove(Move):
    """A legal move, and what it does about the opponent's win by threats.

    Attributes:
        defence: It `fails` if he has such a win after it, and `stops` it if he has none, which does
            not say that the game is saved. It `delays` if he has none only because he must block a
            four. It is `unknown` if a limit was reached.
    """

    defence: Literal["fails", "delays", "stops", "unknown"]


@dataclass(frozen=True)
class Defences(OfPosition, Printed):
    """The fields of `forcewin defend --json`. It prints as the command does; a notebook draws it.

    Attributes:
        threat: The opponent's answer with its line, were he to move.
        moves: Every legal move, in board order.
    """

    threat: Answer
    moves: list[DefendingMove] = field(repr=False)
    _text: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self._text.rstrip()

    def _repr_html_(self) -> str:
        marks = dict(_display.fouls(self.board, self.forbidden))
        for move in self.moves if self.threat.outcome == "win" else []:
            if move.defence in _MARKS:
                marks[move.row, move.column] = _MARKS[move.defence]
        board = _display.table(self.game, self.board, marks)
        return board + _display.notes(str(self), _MARKS["stops"])
