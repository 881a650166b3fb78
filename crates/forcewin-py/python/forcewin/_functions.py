"""The methods of `Solver` as functions, each of which makes a solver for its one call.

Their signatures are written out, so that editors and type checkers know every argument.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from ._advice import Advice
from ._answer import Answer
from ._defences import Defences
from ._explanation import Explanation
from ._labels import Labels
from ._lists import BoardsLike
from ._move import Move, MoveLike
from ._options import LabelTime, Layout, Path, Rule, Threats, Turn
from ._position import PositionLike
from ._progress import Progress
from ._puzzle import Puzzle
from ._review import RecordLike, Review
from ._solver import Solver

_Result = TypeVar("_Result")


def _on_new_solver(method: Callable[..., _Result], **arguments: Any) -> _Result:
    """Gives a new solver its settings, and the method all the other arguments."""
    names = arguments.keys() & {"memory", "threads", "book"}
    solver = Solver(**{name: arguments.pop(name) for name in names})
    return method(solver, **arguments)


def solve(
    position: PositionLike,
    game: str | None = None,
    shortest: bool = False,
    all_moves: bool = False,
    *,
    line: bool = False,
    within: int | None = None,
    threats: Threats | None = None,
    turn: Turn | None = None,
    rule: Rule | None = None,
    ply: int | None = None,
    layout: Layout | None = None,
    proof: Path | None = None,
    force: bool = False,
    time: float | None = 60,
    nodes: int | None = None,
    progress: Progress = False,
    memory: int | str | None = None,
    threads: int | None = None,
    book: bool | Path = True,
) -> Answer:
    """Find out who wins one position, and with which move.

    >>> solve("4453", shortest=True).score
    -2

    Args:
        position: Text in any notation (`"o.../.ox./.xxx/xooo"`, `"h8i9"`, `"4453"`, `"empty"`, a
            record), a `pathlib.Path` to such text, a `Position`, or one array as for `label`.
        game: A name such as `"connect4"`, or `"COLUMNS,ROWS,K[,gravity][,exact]"`. Without it,
            the position must fit exactly one named game.
        shortest: Find exact distances: the winner hurries and the loser delays.
        all_moves: Give the outcome of every legal move.
        line: Play a win out to the winning stone.
        within: Only look for a win within so many plies.
        threats: Only look for a win by continuous `"fours"`, by fours and `"threes"`, or also by
            `"fukumi"`, moves that threaten a win by fours.
        turn: The side to move, whatever the numbers of stones are.
        rule: `"freestyle"`, `"exact"` or `"renju"`, on whatever board the position has. A record
            that names no rule needs this or `game`.
        ply: Take the position after so many moves of a record or a list of moves.
        layout: The library whose array this is, as for `label`.
        proof: A file to write a proof to, with gzip if its name ends in `.gz`. It is replaced
            only by a whole proof.
        force: Let the proof replace a file that is no earlier proof.
        time: The most seconds to search, or None. A limit gives `"unknown"`, never a guess.
        nodes: The most nodes to search.
        progress: True for a progress bar, or a function that gets the nodes so far.
        memory, threads, book: As for `Solver`.

    Raises:
        ValueError: The position or an option is wrong. The message says where and why.
        FileExistsError: The proof would replace another kind of file. This comes before the search.
        NotProvedError: A proof was asked for, and none was written.
    """
    return _on_new_solver(Solver.solve, **locals())


def label(
    boards: BoardsLike,
    game: str | None = None,
    shortest: bool = False,
    all_moves: bool = False,
    *,
    advice: bool = False,
    within: int | None = None,
    threats: Threats | None = None,
    turn: Turn | None = None,
    layout: Layout | None = None,
    time: LabelTime = ...,
    nodes: int | None = None,
    progress: Progress = False,
    memory: int | str | None = None,
    threads: int | None = None,
    book: bool | Path = True,
) -> Labels:
    """Solve many boards of one game, on all cores.

    An illegal or unsolved board gets its `Status`, and does not stop the rest.

    >>> label([[[1, 1, 0], [2, 2, 0], [0, 0, 0]]], all_moves=True).move_outcome
    array([[-128, -128,    1, -128, -128,    0,   -1,   -1,   -1]], dtype=int8)

    Args:
        boards: An (N, rows, columns) array, top row first: 0 for empty, 1 for x, 2 or -1 for o.
            Or a list of `Position`s or of texts, each of which is one position.
        game: As for `solve`. Without it, an array's shape must fit exactly one named game,
            and texts must all read as the same game.
        shortest: Also give `plies`, and with gravity `score`.
        all_moves: Also give an (N, actions) array of each result, and the mask `legal`.
        advice: Also give `chance`, `policy` and `advised_move`, which have estimates where nothing
            is proved. They take half of each limit.
        within, threats: Only look for such a win, as for `solve`. A board without one is
            `SOLVED`, with the outcome `NO_ANSWER`.
        turn: The side to move on every board. Without it, the numbers of stones decide.
            If 1 always stands for the side to move, pass `"x"`.
        layout: Read the arrays of `"pettingzoo"`, `"pgx"`, `"kaggle"` or `"openspiel"` as they
            come; actions are numbered as there. `"openspiel-egocentric"` and
            `"openspiel-gomoku"` are OpenSpiel's two other orders of planes. Where planes go by the
            observer, pass the observation of the side to move.
        time: The most seconds for each board, or None. The default is 60, or 2 with `advice`.
        nodes: The most nodes for each board.
        progress: True for a progress bar, or a function that gets the number of boards done.
        memory, threads, book: As for `Solver`.

    Raises:
        ValueError: The shape or a value is wrong, or a text is no position. That is checked
            before any search.
    """
    return _on_new_solver(Solver.label, **locals())


def advise(
    position: PositionLike,
    game: str | None = None,
    *,
    top: int = 5,
    turn: Turn | None = None,
    rule: Rule | None = None,
    ply: int | None = None,
    layout: Layout | None = None,
    time: float | None = 2,
    nodes: int | None = None,
    progress: Progress = False,
    memory: int | str | None = None,
    threads: int | None = None,
    book: bool | Path = True,
) -> Advice:
    """Rank the best moves: with a proved outcome where there is one, and otherwise an estimate.

    >>> [(move.name, move.outcome, move.chance) for move in advise("xx./oo./...", top=2).moves]
    [('c3', 'win', 1.0), ('c2', 'draw', 0.5)]

    Args:
        position, game, rule, turn, ply, layout: As for `solve`.
        top: How many moves.
        time: The seconds to think, unless all is proved sooner, or None.
        nodes: The most nodes. With `time=None` and one thread, the advice then repeats itself.
        progress: True for a progress bar, or a function that gets the nodes so far.
        memory, threads, book: As for `Solver`.

    Raises:
        ValueError: The position or an option is wrong.
    """
    return _on_new_solver(Solver.advise, **locals())


def play(
    position: PositionLike,
    game: str | None = None,
    *,
    level: int = 10,
    seed: int = 1,
    turn: Turn | None = None,
    rule: Rule | None = None,
    ply: int | None = None,
    layout: Layout | None = None,
    time: float | None = 1,
    nodes: int | None = None,
    progress: Progress = False,
    memory: int | str | None = None,
    threads: int | None = None,
    book: bool | Path = True,
) -> Move:
    """Make the move of an opponent of some level.

    >>> play("xx./oo./...", level=3).name
    'c3'

    Args:
        position, game, rule, turn, ply, layout: As for `solve`.
        level: From 1, which loses to a beginner, to 10, which is all that the limits allow.
        seed: Another seed gives a lower level other mistakes.
        time: The most seconds to think, or None.
        nodes: The most nodes. With `time=None` and one thread, the same seed then gives the same
            move on every machine.
        progress: True for a progress bar, or a function that gets the nodes so far.
        memory, threads, book: As for `Solver`.

    Raises:
        ValueError: The position or an option is wrong, or the game is over.
    """
    return _on_new_solver(Solver.play, **locals())


def explain(
    position: PositionLike,
    game: str | None = None,
    *,
    move: MoveLike | None = None,
    depth: int | None = None,
    turn: Turn | None = None,
    rule: Rule | None = None,
    ply: int | None = None,
    layout: Layout | None = None,
    time: float | None = 60,
    nodes: int | None = None,
    progress: Progress = False,
    memory: int | str | None = None,
    threads: int | None = None,
    book: bool | Path = True,
) -> Explanation:
    """Say why a position, or one move in it, wins, draws or loses.

    >>> explain(".o./.x./...", move="b1").summary
    'x draws with b1. Better is a3, which wins in 3 moves.'

    Args:
        position, game, rule, turn, ply, layout: As for `solve`.
        move: Explain this move, given as for `Position.play`. One that is worse than the best
            gets its refutation and a better move.
        depth: The levels to show, each a move and its answer. The default keeps the tree short.
        time: The most seconds for the whole explanation, or None. What was found by then is
            returned, and `stopped` names the limit.
        nodes: The most nodes for the whole explanation.
        progress: True for a progress bar, or a function that gets the nodes so far.
        memory, threads, book: As for `Solver`.

    Raises:
        ValueError: The position or an option is wrong, or the move is not legal.
    """
    return _on_new_solver(Solver.explain, **locals())


def defend(
    position: PositionLike,
    game: str | None = None,
    *,
    threats: Threats = "threes",
    turn: Turn | None = None,
    rule: Rule | None = None,
    ply: int | None = None,
    layout: Layout | None = None,
    time: float | None = 60,
    nodes: int | None = None,
    progress: Progress = False,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Defences:
    """Say what the opponent threatens, and which moves stop it.

    >>> [each.name for each in defend("g8a1h8a3i8", "gomoku").moves if each.defence == "stops"]
    ['f8', 'j8']

    Args:
        position, game, rule, turn, ply, layout: As for `solve`.
        threats: The kind of win that counts as a threat, as for `solve`.
        time: The most seconds for the threat and all moves, or None.
        nodes: The most nodes for them.
        progress: True for a progress bar, or a function that gets the nodes so far.
        memory, threads: As for `Solver`.

    Raises:
        ValueError: The position or an option is wrong, or the game is over.
    """
    return _on_new_solver(Solver.defend, **locals())


def review(
    record: RecordLike,
    game: str | None = None,
    *,
    threats: Threats | None = None,
    rule: Rule | None = None,
    ply: int | None = None,
    time: float | None = 0.5,
    nodes: int | None = None,
    progress: Progress = False,
    memory: int | str | None = None,
    threads: int | None = None,
    book: bool | Path = True,
) -> Review:
    """Go through one game, and find each forced win that was found, missed or given away.

    >>> [each.verdict for each in review("b2b3b1", "tictactoe").moves]
    ['held', 'given-away', 'missed']

    Args:
        record: Text with moves (`"h8i9h9"`, `"4453"`, SGF or `.psq`), a `pathlib.Path` to such
            text, or a list of moves from the empty board, each as for `Position.play`.
        game, rule: As for `solve`. A list of moves needs the game.
        threats: Only look for wins by continuous `"fours"`, by fours and `"threes"`, or also by
            `"fukumi"`, moves that threaten a win by fours.
        ply: Review only so many moves.
        time: The most seconds for each position, or None. `summary.unknown` counts the positions
            that a limit left unknown.
        nodes: The most nodes for each position.
        progress: True for a progress bar, or a function that gets the number of moves done.
        memory, threads, book: As for `Solver`.

    Raises:
        ValueError: The record or an option is wrong, or it does not hold exactly one game.
    """
    return _on_new_solver(Solver.review, **locals())


def puzzles(
    game: str,
    win_in: int | None = None,
    count: int = 10,
    seed: int = 1,
    *,
    unique: bool = False,
    defend: bool = False,
    time: float | None = 60,
    progress: Progress = False,
    memory: int | str | None = None,
    threads: int | None = None,
    book: bool | Path = True,
) -> list[Puzzle]:
    """Find positions in which x wins in exactly so many moves, or has only one defence.

    None is a turn or a mirror image of another. The same arguments give the same puzzles on every
    machine; a slow one may give fewer.

    >>> [(puzzle.plies, len(puzzle.solutions)) for puzzle in puzzles("connect4", 3, 2, unique=True)]
    [(5, 1), (5, 1)]

    Args:
        game: As for `solve`.
        win_in: The number of the winner's moves, from 1 to 200. The default is 2, and for a
            defence 2 to 4.
        count: How many. If no more are found, there are fewer, and a warning says why.
        seed: Another seed gives other puzzles.
        unique: Take only puzzles in which a single first move wins in time.
        defend: Ask for the only move that does not lose.
        time: Stop when the next puzzle has taken so many seconds, or None.
        progress: True for a progress bar, or a function that gets the number of puzzles so far.
        memory, threads, book: As for `Solver`.
    """
    return _on_new_solver(Solver.puzzles, **locals())
