"""What `solve` returns."""

from dataclasses import asdict, dataclass
from typing import Any

from . import _display
from ._move import Move
from ._options import Outcome
from ._position import Position
from ._results import OfPosition, Printed


@dataclass(frozen=True)
class RatedMove(Move):
    """A legal move with its result, for the side that makes it. The fields are as in `Answer`."""

    outcome: Outcome
    reason: str | None
    plies: int | None
    score: int | None
    proved: Outcome | None = None


@dataclass(frozen=True)
class Answer(OfPosition, Printed):
    """The fields of `forcewin solve --json`, with None where that leaves one out.

    It prints as a board, and a notebook draws it.

    Attributes:
        board: The rows from the top, such as `.o./.x./...`.
        outcome: For `turn`, the side to move.
        reason: Why the outcome is unknown: `time`, `nodes`, `memory` or `no-such-win`.
        move: A move that achieves the outcome, unless that is unknown or the game is over.
        plies: Both sides' moves to the winning stone, if that is known exactly.
        score: With gravity and `shortest`, the number that Connect Four solvers print.
        line: With `line`, the names of the moves to the winning stone.
        moves: With `all_moves`, every legal move in board order, top row first. With gravity that
            is not the order of the columns, for which there is `by_column`.
        book: Whether an opening book was used.
        proved: `win`, `draw` or `loss`, if that is known although a limit left `outcome` unknown.
    """

    outcome: Outcome
    reason: str | None
    move: Move | None
    plies: int | None
    score: int | None
    line: list[str] | None
    moves: list[RatedMove] | None
    book: bool
    nodes: int
    seconds: float
    proved: Outcome | None = None

    @property
    def by_column(self) -> dict[str, RatedMove | None]:
        """With gravity and `all_moves`: every column from left to right, and None for a full one.

        The keys are the columns' names, `"1"` and so on. A number is no key, so it cannot be taken
        for a name.
        """
        if "gravity" not in self.game:
            raise ValueError(f"a column is no move in {self.game}, which has no gravity")
        if self.moves is None:
            raise ValueError("the columns have not been rated; solve with all_moves=True")
        columns = dict.fromkeys(Position(game=self.game).legal_moves())
        return columns | {move.name: move for move in self.moves}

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
        return f"{_display.text(self.game, self.board, _marks(self))}\n{_caption(self)}"

    def _repr_html_(self) -> str:
        board = _display.table(self.game, self.board, _marks(self))
        return board + _display.paragraph(_caption(self))


def _marks(answer: Answer) -> _display.Marks:
    """A result on each move that has one."""
    marks = dict(_display.fouls(answer.board, answer.forbidden))
    rated: list[tuple[int | None, int | None, Answer | RatedMove]] = []
    if answer.move:
        rated.append((answer.move.row, answer.move.column, answer))
    rated += [(move.row, move.column, move) for move in answer.moves or []]
    for row, column, result in rated:
        outcome = result.proved or result.outcome
        letter = {"win": "W", "draw": "D", "loss": "L", "unknown": "?"}[outcome]
        letter = "-" if result.reason == "no-such-win" else letter
        marks[row, column] = f"{letter}{(result.plies + 1) // 2}" if result.plies else letter
    return marks


def _caption(answer: Answer) -> str:
    turns = ((answer.plies or 0) + 1) // 2
    when = f" in {turns} move{'s' * (turns > 1)}" if turns else ""
    move = answer.move and f"{'column ' * ('gravity' in answer.game)}{answer.move.name}"
    verdict = {
        "win": f"wins{when} with {move}",
        "draw": f"draws with {move}" if move else "has no move: it is a draw",
        "loss": f"loses{when}, even with {move}" if move else "has lost",
        "unknown": f"is to move, and the outcome is unknown ({answer.reason})",
    }[answer.outcome]
    if answer.proved:
        verdict = f"has a proved {answer.proved}, but a limit ({answer.reason}) left the rest open"
    if answer.reason == "no-such-win":
        verdict = "has no such win as was asked for"
    line = f" Line: {', '.join(answer.line)}." if answer.line else ""
    legend = f" {_display.FORBIDDEN} is forbidden to x." if answer.forbidden else ""
    return f"{answer.game}: {answer.turn} {verdict}.{line}{legend}"
