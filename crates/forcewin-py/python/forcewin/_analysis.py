"""One explanation, defence, review or set of puzzles, on a solver of its own."""

from ._defences import Defences
from ._explanation import Explanation
from ._move import MoveLike
from ._options import Layout, Path, Rule, Threats, Turn
from ._position import PositionLike
from ._progress import Progress
from ._puzzle import Puzzle
from ._review import RecordLike, Review
from ._solver import Solver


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
    return Solver(memory=memory, threads=threads, book=book).explain(
        position,
        game,
        move=move,
        depth=depth,
        turn=turn,
        rule=rule,
        ply=ply,
        layout=layout,
        time=time,
        nodes=nodes,
        progress=progress,
    )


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
    return Solver(memory=memory, threads=threads).defend(
        position,
        game,
        threats=threats,
        turn=turn,
        rule=rule,
        ply=ply,
        layout=layout,
        time=time,
        nodes=nodes,
        progress=progress,
    )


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
    return Solver(memory=memory, threads=threads, book=book).review(
        record, game, threats=threats, rule=rule, ply=ply, time=time, nodes=nodes, progress=progress
    )


def puzzles(
    game: str,
    win_in: int = 2,
    count: int = 10,
    seed: int = 1,
    *,
    unique: bool = False,
    time: float | None = 60,
    progress: Progress = False,
    memory: int | str | None = None,
    threads: int | None = None,
    book: bool | Path = True,
) -> list[Puzzle]:
    """Find positions in which x wins in exactly so many moves, as `forcewin generate` does.

    None is a turn or a mirror image of another. The same arguments give the same puzzles on every
    machine; a slow one may give fewer.

    >>> [(puzzle.plies, len(puzzle.solutions)) for puzzle in puzzles("connect4", 3, 2, unique=True)]
    [(5, 1), (5, 1)]

    Args:
        game: As for `solve`.
        win_in: The number of x's own moves, from 1 to 200.
        count: How many. If no more are found, there are fewer, and a warning says why.
        seed: Another seed gives other puzzles.
        unique: Take only puzzles in which a single first move wins in time.
        time: Stop when the next puzzle has taken so many seconds, or None.
        progress: True for a progress bar, or a function that gets the number of puzzles so far.
        memory, threads, book: As for `Solver`.
    """
    return Solver(memory=memory, threads=threads, book=book).puzzles(
        game, win_in, count, seed, unique=unique, time=time, progress=progress
    )
