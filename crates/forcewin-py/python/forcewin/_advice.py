"""What `advise` returns."""

from dataclasses import dataclass, field

from . import _display
from ._move import Move
from ._options import Outcome
from ._results import LEFT_OUT, OfPosition, Printed


@dataclass(frozen=True)
class AdvisedMove(Move):
    """A move and its prospects, for the side that makes it. The fields are as in `Advice`.

    Attributes:
        line: The names of the moves that are expected, starting with this one.
    """

    outcome: Outcome
    plies: int | None = field(metadata=LEFT_OUT)
    chance: float | None
    line: list[str]


@dataclass(frozen=True)
class Advice(OfPosition, Printed):
    """The fields of `forcewin advise --json`. It prints as the command does; a notebook draws it.

    Attributes:
        outcome: For the side to move, and only what is proved.
        plies: Both sides' moves to the winning stone, if that is known exactly.
        chance: His expected score from 0 to 1, with a draw as a half. It is an estimate if the
            outcome is unknown, and None if the game then has no model.
        moves: The best first: proved wins, then by their chance, and proved losses last.
    """

    outcome: Outcome
    plies: int | None = field(metadata=LEFT_OUT)
    chance: float | None
    moves: list[AdvisedMove]
    nodes: int
    seconds: float
    _text: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self._text.rstrip()

    def _repr_html_(self) -> str:
        marks = dict(_display.fouls(self.board, self.forbidden))
        for move in self.moves:
            letter = {"win": "W", "draw": "D", "loss": "L", "unknown": "?"}[move.outcome]
            is_estimate = move.outcome == "unknown" and move.chance is not None
            marks[move.row, move.column] = f"~{move.chance:.0%}" if is_estimate else letter
        return _display.table(self.game, self.board, marks) + _display.notes(str(self), "W")
