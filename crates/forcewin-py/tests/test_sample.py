import forcewin
import numpy as np
import pytest
from plain_rules import Rules


@pytest.mark.parametrize("game", ["3,3,3", "3,3,3,gravity", "4,2,2,exact"])
def test_asking_for_too_many_gives_every_unfinished_position_once(game):
    rules, reachable = Rules(game), {}
    waiting = [rules.empty()]
    while waiting:
        board = waiting.pop()
        if board.tobytes() not in reachable:
            moves = reachable[board.tobytes()] = rules.moves(board)
            waiting += [rules.play(board, cell) for _, cell in moves.values()]
    unfinished = sorted(board for board, moves in reachable.items() if moves)
    with pytest.warns(UserWarning, match=f"sampled {len(unfinished):,} of 10,000 positions"):
        boards = forcewin.sample(game, 10_000)
    assert sorted(board.tobytes() for board in boards) == unfinished


@pytest.mark.parametrize(
    ("stones", "wanted"),
    [
        (None, range(42)),
        (np.int8(9), [9]),
        ((8, 10), [8, 9, 10]),
        (range(8, 10), [8, 9]),
        ((39, 99), [39, 40, 41]),
    ],
)
def test_every_number_of_stones_that_was_asked_for_occurs(stones, wanted):
    boards = forcewin.sample("connect4", 600, stones=stones)
    assert (boards.shape, boards.dtype, boards.flags.writeable) == ((600, 6, 7), np.int8, True)
    assert set(np.count_nonzero(boards, axis=(1, 2))) == set(wanted)


def test_a_seed_repeats_and_label_takes_the_array():
    first, again, other = (forcewin.sample("connect4", 50, (30, 41), seed) for seed in (5, 5, 6))
    assert (first == again).all()
    assert (first != other).any()
    labels = forcewin.label(first)
    assert (labels.status == forcewin.Status.SOLVED).all()
    assert (labels.move >= 0).all()
    assert forcewin.sample("connect4", 0).shape == (0, 6, 7)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"game": None}, "game is a name"),
        ({"count": -1}, "count is at least 0"),
        ({"count": 1e3}, "count is a whole number, not 1000.0"),
        ({"stones": 9}, "stones is at most 8"),
        ({"stones": (5, 2)}, r"\(5, 2\) holds no number"),
        ({"stones": range(0, 8, 2)}, "a range without gaps"),
        ({"stones": "3"}, "stones is a number"),
        ({"seed": None}, "seed is a whole number, not None"),
        ({"seed": -1}, "seed is at least 0"),
    ],
)
def test_a_wrong_option_is_named(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        forcewin.sample(**{"game": "tictactoe", "count": 1} | options)
