from collections.abc import Callable
from typing import Any, Literal, TypeAlias, final

__all__ = ["VERSION", "Game", "Position", "Question", "Solver", "sample", "verify"]

VERSION: str

# A name, an action, or a row and a column.
_Move: TypeAlias = str | int | tuple[int, int]

@final
class Game:
    def __new__(cls, name: str) -> Game: ...
    @property
    def name(self) -> str: ...
    @property
    def columns(self) -> int: ...
    @property
    def rows(self) -> int: ...
    @property
    def gravity(self) -> bool: ...

@final
class Position:
    @staticmethod
    def read(text: bytes, game: Game | None, turn: str | None, ply: int | None) -> Position: ...
    @staticmethod
    def from_cells(cells: bytes, game: Game, turn: str | None, is_relative: bool) -> Position: ...
    @property
    def game(self) -> Game: ...
    @property
    def board(self) -> str: ...
    @property
    def turn(self) -> Literal["x", "o"]: ...
    @property
    def winner(self) -> Literal["x", "o"] | None: ...
    @property
    def is_over(self) -> bool: ...
    def cells(self) -> bytes: ...
    def diagram(self) -> str: ...
    def legal_moves(self) -> list[tuple[int, str]]:
        """The action and the name of each, in the order of the actions."""
    def play(self, given: _Move) -> Position: ...
    def with_turn(self, turn: str) -> Position: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Question:
    def __new__(
        cls,
        *,
        shortest: bool,
        all_moves: bool,
        time: float | None,
        nodes: int | None,
        line: bool = False,
        within: int | None = None,
        threats: str | None = None,
    ) -> Question: ...

@final
class Solver:
    def __new__(
        cls, memory: int | None, threads: int | None, built_in: bool, book: bytes | None
    ) -> Solver: ...
    def solve(
        self,
        position: Position,
        question: Question,
        proof: tuple[str, str] | None,
        tick: Callable[[int], object],
    ) -> tuple[str, str | None]:
        """The answer's JSON, and why no proof was written if one was not.

        `proof` is the file to write and the name that it will get. `tick` gets the nodes.
        """
    def label(
        self,
        cells: bytes,
        encoding: tuple[Game, str | None, bool],
        question: Question,
        tick: Callable[[int], object],
    ) -> bytes:
        """A record for each board. `tick` gets the number that are done."""
    def label_positions(
        self,
        positions: list[Position],
        game: Game,
        question: Question,
        tick: Callable[[int], object],
    ) -> bytes:
        """The same for positions, which must all be of `game`."""

def sample(game: Game, count: int, stones: tuple[int, int], seed: int) -> bytearray:
    """The cells of up to `count` boards."""

def verify(path: str, memory: int | None) -> dict[str, Any]: ...
