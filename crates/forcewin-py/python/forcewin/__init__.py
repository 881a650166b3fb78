"""An exact solver for k-in-a-row games: tic-tac-toe, Connect Four, Gomoku and any other board.

>>> import forcewin
>>> forcewin.solve("o.../.ox./.xxx/xooo", shortest=True).move
Move(row=0, column=3, name='d4')
>>> forcewin.label([[[0, 2, 0], [0, 1, 0], [0, 0, 0]]]).outcome
array([1], dtype=int8)
"""

from ._analysis import explain, puzzles, review
from ._answer import Answer, RatedMove
from ._explanation import DrawTree, Explanation, WinTree
from ._functions import label, solve
from ._labels import NO_ANSWER, Labels, Status
from ._move import Move
from ._native import VERSION as _VERSION
from ._options import Layout, Outcome, Threats, Turn
from ._position import Position
from ._proofs import NotProvedError, Verdict, verify
from ._puzzle import Puzzle
from ._review import Review, ReviewedMove, ReviewSummary
from ._sample import sample
from ._solver import Solver

__version__: str = _VERSION

__all__ = [
    "NO_ANSWER",
    "Answer",
    "DrawTree",
    "Explanation",
    "Labels",
    "Layout",
    "Move",
    "NotProvedError",
    "Outcome",
    "Position",
    "Puzzle",
    "RatedMove",
    "Review",
    "ReviewSummary",
    "ReviewedMove",
    "Solver",
    "Status",
    "Threats",
    "Turn",
    "Verdict",
    "WinTree",
    "explain",
    "label",
    "puzzles",
    "review",
    "sample",
    "solve",
    "verify",
]
