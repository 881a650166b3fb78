"""Random positions that play can reach."""

import numpy as np
from numpy.typing import NDArray

from . import _native, _options
from ._warning import warn

Stones = int | tuple[int, int] | range


def sample(
    game: str, count: int, stones: Stones | None = None, seed: int = 1, *, level: int | None = None
) -> NDArray[np.int8]:
    """Distinct unfinished positions, from random play or from games at some level.

    In random play neither side takes a win, and each number of stones is as likely as any other,
    for as long as it has positions left. The same arguments give the same array on every machine.

    >>> boards = sample("connect4", 100, stones=(10, 20))
    >>> boards.shape, int(np.count_nonzero(boards, axis=(1, 2)).max())
    ((100, 6, 7), 20)

    Args:
        game: As for `solve`.
        count: How many. If no more are found, there are fewer, with a warning.
        stones: The stones on each board: a number, `(fewest, most)` with both included, or a
            `range`. The default is all phases of the game.
        seed: Another seed gives other positions.
        level: Take up to four positions from each game that `play` makes against itself at this
            level, after a few loose moves. The games are played on all cores.

    Returns:
        A (count, rows, columns) array, as `label` takes it.
    """
    rules, count = _options.required_game(game), _options.number("count", count)
    span = _span(stones, rules.rows * rules.columns - 1)
    level = None if level is None else _options.level(level)
    cells = _native.sample(rules, count, span, _options.seed(seed), level)
    boards = np.frombuffer(cells, np.int8).reshape(-1, rules.rows, rules.columns)
    if len(boards) < count:
        warn(f"sampled {len(boards):,} of {count:,} positions: no more were found")
    return boards


def _span(stones: Stones | None, limit: int) -> tuple[int, int]:
    """The fewest and the most stones. No unfinished position has more than `limit`."""
    if stones is None:
        return 0, limit
    if isinstance(stones, range) and stones.step == 1:
        ends = stones.start, stones.stop - 1
    elif isinstance(stones, tuple | list) and len(stones) == 2:
        ends = stones
    elif _options.is_whole(stones):
        ends = stones, stones
    else:
        raise TypeError(
            f"stones is a number, (fewest, most) or a range without gaps, not {stones!r}"
        )
    fewest, most = _options.number("stones", ends[0], 0, limit), _options.number("stones", ends[1])
    if fewest > most:
        raise ValueError(f"stones goes from the fewest to the most, and {stones!r} holds no number")
    return fewest, most
