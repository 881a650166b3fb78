"""The names that the package exports."""

from ._advice import Advice, AdvisedMove
from ._answer import Answer, RatedMove
from ._defences import Defences, DefendingMove
from ._explanation import DrawTree, Explanation, WinTree
from ._functions import advise, defend, explain, label, play, puzzles, review, solve
from ._labels import NO_ANSWER, Labels, Status
from ._move import Move
from ._options import Layout, Outcome, Threats, Turn
from ._position import Position
from ._proofs import NotProvedError, Verdict, verify
from ._puzzle import Puzzle
from ._review import Review, ReviewedMove, ReviewSummary
from ._sample import sample
from ._solver import Solver

__all__ = [
    "NO_ANSWER",
    "Advice",
    "AdvisedMove",
    "Answer",
    "Defences",
    "DefendingMove",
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
    "advise",
    "defend",
    "explain",
    "label",
    "play",
    "puzzles",
    "review",
    "sample",
    "solve",
    "verify",
]
