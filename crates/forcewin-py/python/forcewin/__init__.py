"""An exact solver for k-in-a-row games: tic-tac-toe, Connect Four, Gomoku and any other board.

>>> import forcewin
>>> forcewin.solve("o.../.ox./.xxx/xooo", shortest=True).move
Move(row=0, column=3, name='d4')
>>> forcewin.label([[[0, 2, 0], [0, 1, 0], [0, 0, 0]]]).outcome
array([1], dtype=int8)
"""

from ._native import VERSION as _VERSION

__version__: str = _VERSION

# The command runs through this package too, and NumPy takes longer to import than most commands
# take to run. So the names are imported on first use. Even `typing` is worth leaving out.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._public import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        if name == "__all__" or not name.startswith("_"):
            from . import _public

            if name in ("__all__", *_public.__all__):
                return globals().setdefault(name, getattr(_public, name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__getattr__("__all__")} - {"TYPE_CHECKING"})
