"""What `solve` returns."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from . import _display
from ._options import Turn

Outcome = Literal["win", "draw", "loss", "unknown"]


@dataclass(frozen=True)
class Move:
    """Where a stone goes, counted from 0 at the top left, and what players call that move."""

    row: int
    column: int
    name: str


@dataclass(frozen=True)
class RatedMove(Move):
    """A legal move with its result, for the side that makes it. The fields are as in `Answer`."""

    outcome: Outcome
    reason: str | None
    plies: int | None
    score: int | None


@dataclass(frozen=True)
class Answer:
    """The fields of `forcewin solve --json`, with None where that leaves one out.

    It prints as a board, and a notebook draws it.
    """

    game: str
    board: str
    """The rows from the top, such as `.o./.x./...`."""
    turn: Turn
    outcome: Outcome
    """For the side to move."""
    reason: str | None
    """Why the outcome is unknown: `time`, `nodes`, `memory` or `no-such-win`."""
    move: Move | None
    """A move that achieves the outcome, unless that is unknown or the game is over."""
    plies: int | None
    """Both sides' moves to the winning stone, if that is known exactly."""
    score: int | None
    """With gravity and `shortest`, the number that Connect Four solvers print."""
    line: list[str] | None
    """With `line`, the names of the moves to the winning stone."""
    moves: list[RatedMove] | None
    """With `all_moves`, every legal move in board order."""
    book: bool
    nodes: int
    seconds: float

    def to_dict(self) -> dict[str, Any]:
        """The answer as the command's JSON has it."""

        def present(items: list[tuple[str, Any]]) -> dict[str, Any]:
            return {
                key: value
                for key, value in items
                if key == "move" or not (value is None or value is False)
            }

        return asdict(self, dict_factory=present)

    def __str__(self) -> str:
        return _display.text(self)

    def _repr_html_(self) -> str:
        return _display.html(self)


def from_native(fields: dict[str, Any]) -> Answer:
    move, moves = fields["move"], fields["moves"]
    parts: dict[str, Any] = {
        "move": move and Move(**move),
        "moves": moves and [RatedMove(**each) for each in moves],
    }
    return Answer(**(fields | parts))
