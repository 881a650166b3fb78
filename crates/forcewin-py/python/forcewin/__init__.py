"""An exact solver for k-in-a-row games: tic-tac-toe, Connect Four, Gomoku and any other board.

>>> import forcewin
>>> forcewin.solve("o.../.ox./.xxx/xooo", shortest=True).move
Move(row=0, column=3, name='d4')
>>> forcewin.label([[[0, 2, 0], [0, 1, 0], [0, 0, 0]]]).outcome
array([1], dtype=int8)
"""

from ._native import VERSION as _VERSION

__version__: str = _VERSION

__all__ = [
    "NO_ANSWER",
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
    "defend",
    "explain",
    "label",
    "puzzles",
    "review",
    "sample",
    "solve",
    "verify",
]

# The command runs through this package too, and NumPy takes longer to import than most commands
# take to run. So the names are imported on first use. Even `typing` is worth leaving out.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._analysis import defend, explain, puzzles, review
    from ._answer import Answer, RatedMove
    from ._defences import Defences, DefendingMove
    from ._explanation import DrawTree, Explanation, WinTree
    from ._functions import label, solve
    from ._labels import NO_ANSWER, Labels, Status
    from ._move import Move
    from ._options import Layout, Outcome, Threats, Turn
    from ._position import Position
    from ._proofs import NotProvedError, Verdict, verify
    from ._puzzle import Puzzle
    from ._review import Review, ReviewedMove, ReviewSummary
    from ._sample import sample
    from ._solver import Solver
else:
    _MODULES = (
        "_analysis",
        "_answer",
        "_defences",
        "_explanation",
        "_functions",
        "_labels",
        "_move",
        "_options",
        "_position",
        "_proofs",
        "_puzzle",
        "_review",
        "_sample",
        "_solver",
    )

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name in _MODULES:
            return import_module(f".{name}", __name__)
        if name in __all__:
            for module in map(__getattr__, _MODULES):
                if hasattr(module, name):
                    return globals().setdefault(name, getattr(module, name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__} - {"TYPE_CHECKING"})
