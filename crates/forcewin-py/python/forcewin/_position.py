"""Positions to hold and to play on."""

from __future__ import annotations

import json
import os
from typing import Any, NoReturn, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _display, _native, _options, _text
from ._boards import Boards
from ._move import MoveLike, playing
from ._options import Layout, Rule, Turn


class Position:
    """The stones on a board, and the side to move. It never changes: `play` gives a new one.

    Two are equal if their games, stones and sides to move are, however they were reached. It
    prints as a diagram that reads back, and a notebook draws it.

    >>> start = Position(game="connect4")
    >>> start.play("4") == start.play(3) == Position("4")
    True

    Args:
        position: Text in any notation, a `pathlib.Path` to such text, one array, or a `Position`.
        game, rule, turn, ply, layout: As for `solve`.

    Raises:
        ValueError: It is no position. The message says where and why.
    """

    __slots__ = ("_inner",)
    _inner: _native.Position

    def __new__(
        cls,
        position: PositionLike = "empty",
        game: str | None = None,
        turn: Turn | None = None,
        *,
        rule: Rule | None = None,
        ply: int | None = None,
        layout: Layout | None = None,
    ) -> Position:
        return cls._holding(read(position, game, turn, ply, layout, rule))

    @classmethod
    def _holding(cls, native: _native.Position) -> Position:
        position = object.__new__(cls)
        object.__setattr__(position, "_inner", native)
        return position

    @property
    def game(self) -> str:
        """The game in full, such as `7,6,4,gravity`."""
        return self._inner.game.name

    @property
    def board(self) -> str:
        """The rows from the top, such as `.o./.x./...`."""
        return self._inner.board

    @property
    def turn(self) -> Turn:
        """The side to move. Once a game is won, that is the loser."""
        return self._inner.turn

    @property
    def winner(self) -> Turn | None:
        """The side that has completed a line, if one has, or White after a foul."""
        return self._inner.winner

    @property
    def is_over(self) -> bool:
        """Whether the game is won, the board is full, or both sides have passed in turn."""
        return self._inner.is_over

    @property
    def forbidden(self) -> list[str]:
        """In Renju, the names of the cells on which Black may not play, whoever is to move."""
        return self._inner.forbidden

    def legal_moves(self) -> list[str]:
        """The names of the moves that can be played, in the order of their actions."""
        return [name for _, name in self._inner.legal_moves()]

    def legal_actions(self) -> list[int]:
        """The same moves as actions, which index the arrays of `Labels`."""
        return [action for action, _ in self._inner.legal_moves()]

    def play(self, move: MoveLike) -> Position:
        """The position after this move.

        Args:
            move: A string is a name, as players write it: `"h8"`, or with gravity a column
                counted from 1. A number is an action, counted from 0: a column with gravity, and
                otherwise `row * columns + column`. So the middle of Connect Four is `"4"` or `3`.
                A `Move`, or `(row, column)` from 0 at the top left, gives the cell itself.
                Renju also has `"pass"`, and a foul can be played, which loses at once.

        Raises:
            ValueError: The move is not legal.
        """
        with playing(move) as given:
            return self._holding(self._inner.play(given))

    def to_array(self) -> NDArray[np.int8]:
        """A new (rows, columns) array, top row first: 0 for empty, 1 for x and 2 for o."""
        game = self._inner.game
        cells = np.frombuffer(self._inner.cells(), np.int8)
        return cells.reshape(game.rows, game.columns).copy()

    def __eq__(self, other: object) -> bool:
        return self._inner == other._inner if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._inner)

    def __setattr__(self, name: str, _value: object = None) -> NoReturn:
        raise AttributeError(f"cannot change {name!r}: a Position is immutable")

    __delattr__ = __setattr__

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (as_text(self._inner),)

    def __repr__(self) -> str:
        if self._inner.last_moves:
            return f"Position({as_text(self._inner)!r})"
        return f"Position({self.board!r}, game={self.game!r}, turn={self.turn!r})"

    def __str__(self) -> str:
        heading = self._inner.heading() if self._inner.last_moves else self._caption()
        return f"# {heading}\n{self._inner.diagram().rstrip()}"

    def _repr_html_(self) -> str:
        board = _display.table(self.game, self.board, _display.fouls(self.board, self.forbidden))
        return board + _display.paragraph(self._caption())

    def _caption(self) -> str:
        ending = f"{self.winner} has won" if self.winner else "a draw"
        return f"{self.game}, {ending if self.is_over else f'{self.turn} to move'}"


PositionLike: TypeAlias = Position | str | bytes | os.PathLike[str] | ArrayLike


def as_text(position: _native.Position) -> str:
    """A text that reads back as the same position."""
    stated = {"game": position.game.name, "board": position.board, "turn": position.turn}
    return json.dumps(stated | ({"last_moves": position.last_moves} if position.last_moves else {}))


def read(
    position: PositionLike,
    game: str | None,
    turn: Turn | None,
    ply: int | None = None,
    layout: Layout | None = None,
    rule: Rule | None = None,
) -> _native.Position:
    """A position in any of its forms, with the options as the user gave them."""
    rules, ply = _options.game(game), _options.whole("ply", ply)
    mover = _options.turn(turn)
    if isinstance(position, _text.KINDS):
        if layout is not None:
            raise ValueError("layout is for arrays, and this position is text")
        ruled = _options.rule(rule)
        return _text.read(
            position, lambda text: _native.Position.read(text, rules, ruled, mover, ply)
        )
    if rule is not None:
        return read(as_text(read(position, game, turn, ply, layout)), None, None, rule=rule)
    if ply is not None:
        kind = "a Position" if isinstance(position, Position) else "an array"
        raise ValueError(f"ply is for records and lists of moves, and this position is {kind}")
    if isinstance(position, Position):
        if layout is not None:
            raise ValueError("layout is for arrays, and this position is a Position")
        if rules and rules.name != position.game:
            raise ValueError(f"the position is of the game {position.game}, not of {rules.name}")
        return position._inner.with_turn(mover) if mover else position._inner
    board = Boards(position, rules, layout, is_batch=False)
    [(_, cells)] = board.cells()
    return _native.Position.from_cells(cells, board.game, mover, board.is_relative)
