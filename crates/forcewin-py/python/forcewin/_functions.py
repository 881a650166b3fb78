"""One call, on a solver of its own."""

from ._answer import Answer
from ._labels import Labels
from ._lists import BoardsLike
from ._options import Layout, Path, Rule, Threats, Turn
from ._position import PositionLike
from ._progress import Progress
from ._solver import Solver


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
    return Solver(memory=memory, threads=threads, book=book).solve(
        position,
        game,
        shortest,
        all_moves,
        line=line,
        within=within,
        threats=threats,
        turn=turn,
        rule=rule,
        ply=ply,
        layout=layout,
        proof=proof,
        force=force,
        time=time,
        nodes=nodes,
        progress=progress,
    )


def label(
    boards: BoardsLike,
    game: str | None = None,
    shortest: bool = False,
    all_moves: bool = False,
    *,
    within: int | None = None,
    threats: Threats | None = None,
    turn: Turn | None = None,
    layout: Layout | None = None,
    time: float | None = 60,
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
        within, threats: Only look for such a win, as for `solve`. A board without one is
            `SOLVED`, with the outcome `NO_ANSWER`.
        turn: The side to move on every board. Without it, the numbers of stones decide.
            If 1 always stands for the side to move, pass `"x"`.
        layout: Read the arrays of `"pettingzoo"`, `"pgx"`, `"kaggle"` or `"openspiel"` as they
            come; actions are numbered as there. `"openspiel-egocentric"` and
            `"openspiel-gomoku"` are OpenSpiel's two other orders of planes. Where planes go by the
            observer, pass the observation of the side to move.
        time: The most seconds for each board, or None.
        nodes: The most nodes for each board.
        progress: True for a progress bar, or a function that gets the number of boards done.
        memory, threads, book: As for `Solver`.

    Raises:
        ValueError: The shape or a value is wrong, or a text is no position. That is checked
            before any search.
    """
    return Solver(memory=memory, threads=threads, book=book).label(
        boards,
        game,
        shortest,
        all_moves,
        within=within,
        threats=threats,
        turn=turn,
        layout=layout,
        time=time,
        nodes=nodes,
        progress=progress,
    )
