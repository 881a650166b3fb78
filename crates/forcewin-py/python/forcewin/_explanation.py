"""What `explain` returns."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from ._move import Move
from ._options import Outcome, Turn
from ._results import OfPosition, Printed, Result


@dataclass(frozen=True)
class Group(Result):
    """Moves that meet the same answer.

    Attributes:
        moves: The tree goes on from the first of them.
        mirrored: Mirror images of those moves, each as a move and its own answer.
    """

    moves: list[Move]
    answer: Move
    mirrored: list[list[Move]]


@dataclass(frozen=True)
class Defence(Group):
    """The loser's moves, with the winner's answer and the tree that follows."""

    plies: int | None
    next: WinTree


@dataclass(frozen=True)
class Foul(Move):
    """A point that Renju forbids to Black: an `overline`, a `double four` or a `double three`."""

    foul: str


@dataclass(frozen=True)
class WinTree(Result):
    """A position in which the loser, `turn`, is to move, and how each defence fails.

    Attributes:
        plies: Both sides' moves to the winning stone, if that is known exactly.
        threats: The moves with which the winner would win if he were to move.
        threat_plies: How long that would take, if it is known; 1 means at once.
        cut: Whether the defences are left out. `line` then has the names of one way to the end,
            if that came cheap.
        fouls: In Renju, the points that are forbidden to Black.
    """

    board: str
    turn: Turn
    plies: int | None
    threats: list[Move]
    threat_plies: int | None
    cut: bool
    line: list[str]
    defences: list[Defence]
    fouls: list[Foul] | None = None


@dataclass(frozen=True)
class Try(Group):
    """The attacker's moves, with the answer to them. They backfire if they even lose."""

    backfires: bool
    next: DrawTree


@dataclass(frozen=True)
class DrawTree(Result):
    """Why `attacker` cannot win.

    Attributes:
        first: The defender's move that leads to `board`, if he was to move.
        why: `blocked` if no line is left; `pairs` if the defender answers within `pairs`;
            `claim-even` if he gets the `claimed` cells by answering on top; `passes` if both
            sides have passed; `tries` if the `tries` show it; `search` where the tree is cut.
    """

    attacker: Turn
    first: Move | None
    board: str
    turn: Turn
    why: Literal["blocked", "pairs", "claim-even", "passes", "tries", "search"]
    pairs: list[list[Move]]
    claimed: list[Move]
    tries: list[Try]


@dataclass(frozen=True)
class Better(Result):
    """A best move, and its result."""

    move: Move | None
    outcome: Outcome
    plies: int | None


@dataclass(frozen=True)
class Explanation(OfPosition, Printed):
    """The fields of `forcewin explain --json`. It prints as a tree, and a notebook draws that.

    Attributes:
        tried: The move that was asked about.
        outcome: For `turn`: of that move, or else of the position.
        reason: Why the outcome is unknown.
        move: The winner's move that leads to `win`, if one does.
        plies: Both sides' moves to the winning stone, if that is known exactly.
        better: A best move, if the one that was tried is known to be worse.
        summary: The verdict in a sentence or two, whose wording may change.
        win: The grounds for a win or a loss.
        draws: The grounds for a draw, for each side that is in question.
        stopped: The limit that kept the explanation shorter, if one did.
    """

    tried: Move | None
    outcome: Outcome
    reason: str | None
    move: Move | None
    plies: int | None
    better: Better | None
    summary: str
    win: WinTree | None = field(repr=False)
    draws: list[DrawTree] = field(repr=False)
    stopped: str | None
    _text: str = field(repr=False, compare=False)
    _svg: str = field(repr=False, compare=False)

    def to_svg(self) -> str:
        """The picture, as `forcewin explain --svg` writes it."""
        return self._svg

    def __str__(self) -> str:
        return self._text.rstrip()

    def _repr_svg_(self) -> str:
        return self._svg
