from collections.abc import Callable
from typing import Any, Final, Literal, TypeAlias, final

__all__ = [
    "VERSION",
    "Game",
    "Position",
    "Question",
    "Run",
    "Solver",
    "abandon_outputs",
    "read_record",
    "run_command",
    "sample",
    "verify",
]

VERSION: str

# A name, an action, or a row and a column.
_Move: TypeAlias = str | int | tuple[int, int]
# Some bytes, and the name of their file if they have one.
_Text: TypeAlias = tuple[bytes, str]
# The path for a proof, and whether any file there may be replaced.
_Destination: TypeAlias = tuple[str, bool]
# Positions, or else the cells of boards, the side to move, and whether 1 stands for an observer.
_Boards: TypeAlias = list[Position] | tuple[bytes, str | None, bool]
# A function that is called with the progress so far.
_Tick: TypeAlias = Callable[[int], object]

@final
class Game:
    def __new__(cls, name: str) -> Game: ...
    name: Final[str]
    columns: Final[int]
    rows: Final[int]
    gravity: Final[bool]
    actions: Final[int]

@final
class Position:
    @staticmethod
    def read(
        text: _Text, game: Game | None, rule: str | None, turn: str | None, ply: int | None
    ) -> Position: ...
    @staticmethod
    def from_cells(cells: bytes, game: Game, turn: str | None, is_relative: bool) -> Position: ...
    game: Final[Game]
    board: Final[str]
    turn: Final[Literal["x", "o"]]
    winner: Final[Literal["x", "o"] | None]
    is_over: Final[bool]
    forbidden: Final[list[str]]
    last_moves: Final[list[str]]
    def heading(self) -> str: ...
    def cells(self) -> bytes: ...
    def diagram(self) -> str: ...
    def legal_moves(self) -> list[tuple[int, str]]:
        """The action and the name of each, in the order of the actions."""
    def find(self, given: _Move) -> int:
        """The index of a legal move: the cells in board order, and then a pass."""
    def play(self, given: _Move) -> Position: ...
    def with_turn(self, turn: str) -> Position: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Question:
    def __new__(
        cls,
        *,
        time: float | None,
        nodes: int | None = None,
        shortest: bool = False,
        all_moves: bool = False,
        line: bool = False,
        within: int | None = None,
        threats: str | None = None,
    ) -> Question: ...

@final
class Run:
    def __new__(
        cls,
        position: Position,
        folder: str,
        memory: int | None,
        job_nodes: int | None,
        ways: list[Position],
    ) -> Run: ...
    def next_job(self, worker: int) -> str | None: ...
    def record(self, line: str) -> None: ...
    def state(self) -> tuple[bool, int, str | None]: ...
    def answer(self) -> str: ...
    def close(self) -> None: ...

@final
class Solver:
    def __new__(
        cls, memory: int | None, threads: int | None, built_in: bool, book: bytes | None
    ) -> Solver: ...
    def work(self, root: Position, job: str, tick: _Tick) -> str: ...
    def solve(
        self, position: Position, question: Question, proof: _Destination | None, tick: _Tick
    ) -> tuple[str, str | None]:
        """The answer's JSON, and why no proof was written if one was not.

        `tick` gets the nodes.
        """
    def label(
        self, boards: _Boards, game: Game, question: Question, advises: bool, tick: _Tick
    ) -> tuple[bytes, int]:
        """A record for each board, and their number. `tick` gets the number that are done."""
    def advise(
        self, position: Position, top: int, limits: Question, tick: _Tick
    ) -> tuple[str, str]:
        """The JSON and the text. `tick` gets the nodes."""
    def play(
        self, position: Position, opponent: tuple[int, int], limits: Question, tick: _Tick
    ) -> str:
        """The JSON of the move of an opponent with this level and seed."""
    def explain(
        self,
        position: Position,
        tried: int | None,
        depth: int | None,
        limits: Question,
        tick: _Tick,
    ) -> tuple[str, str, str]:
        """The JSON, the text and the SVG. `tick` gets the nodes."""
    def defend(self, position: Position, question: Question, tick: _Tick) -> tuple[str, str]:
        """The JSON and the text. `tick` gets the nodes."""
    def review(
        self, start: Position, moves: list[int], line: int, question: Question, tick: _Tick
    ) -> tuple[str, str]:
        """The lines of JSON, and the text. `tick` gets the moves that are done."""
    def puzzles(
        self,
        kind: tuple[Game, int | None, bool, bool],
        count: int,
        seed: int,
        limits: Question,
        tick: _Tick,
    ) -> tuple[list[tuple[str, str, str]], str | None]:
        """Each puzzle's JSON, question and solution, and why there are too few if there are.

        `kind` is the game, the winner's moves, whether the solution must be unique, and whether
        it is a defence.
        """

def read_record(
    text: _Text, game: Game | None, rule: str | None, ply: int | None
) -> tuple[Position, list[int], int]: ...
def run_command(arguments: list[str]) -> int:
    """The exit code. It takes over the signals, and may end the process instead of returning."""

def sample(
    game: Game, count: int, stones: tuple[int, int], seed: int, level: int | None
) -> bytearray:
    """The cells of up to `count` boards."""

def abandon_outputs() -> None:
    """Removes the unfinished files of threads that will not get to do so."""

def verify(
    path: str,
    memory: int | None,
    threads: int | None,
    limits: Question,
    work: str | None,
    emit: _Destination | None,
) -> dict[str, Any]: ...
