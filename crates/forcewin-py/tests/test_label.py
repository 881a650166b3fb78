import forcewin
import numpy as np
import pandas as pd
import pytest
from boards import ENDLESS, SAMPLE, array, expected
from forcewin import NO_ANSWER, Position, Status

INTEGERS = sorted({np.dtype(code).name for code in np.typecodes["AllInteger"]})


def forms(boards):
    """The same boards in every dtype, and in every kind of strides."""
    for dtype in [*INTEGERS, ">i4", "float32"]:
        yield boards.astype(dtype)
        if np.dtype(dtype).kind != "u":
            yield np.where(boards == 2, -1, boards).astype(dtype)
    for dtype in ["int8", "int64"]:
        yield np.asfortranarray(boards.astype(dtype))
        yield boards[::-1, ::-1, ::-1].astype(dtype, order="C")[::-1, ::-1, ::-1]
        yield np.repeat(boards.astype(dtype), 2, axis=2)[:, :, ::2]
    yield boards.astype(object)
    yield boards.tolist()


def test_labels_equal_the_commands_in_every_form(small_boards, command):
    solver = forcewin.Solver(memory="64M")
    assert sum(map(len, small_boards.values())) == 880
    for game, cases in small_boards.items():
        texts, values = zip(*cases, strict=True)
        answers = command("solve", "--game", game, "--all", "--shortest", text="\n".join(texts))
        wanted = expected(answers)
        assert wanted["outcome"] == ["LDW".index(value[0]) - 1 for value in values]
        for boards in forms(array(*texts)):
            labels = solver.label(boards, game, shortest=True, all_moves=True)
            np.testing.assert_equal(labels.to_dict(), wanted, game)


@pytest.mark.parametrize("kind", [list, tuple, np.array, pd.Series])
def test_texts_and_positions_are_labelled_as_the_command_does(small_boards, command, kind):
    for game, cases in small_boards.items():
        texts = [board for board, _ in cases[:8]]
        answers = command("solve", "--game", game, "--all", "--shortest", text="\n".join(texts))
        positions = [Position(text, game) for text in texts]
        for boards, named in [(texts, game), (positions, None)]:
            labels = forcewin.label(kind(boards), named, shortest=True, all_moves=True)
            np.testing.assert_equal(labels.to_dict(), expected(answers), game)


def test_each_position_keeps_its_own_side_to_move():
    boards = [Position("xx./oo./...", turn=turn) for turn in "xo"] + ["b2a3b3c1"]
    assert list(forcewin.label(boards, shortest=True).move) == [2, 5, 7]
    assert list(forcewin.label(boards[:2], turn="o").move) == [5, 5]


def test_a_board_without_the_win_that_was_asked_for_is_solved_and_has_no_outcome():
    # Two open twos that cross, and an open three.
    texts = ["h8a1i8a5g9o1g10o5", "h8a1i8a5j8o1"]
    for boards in [texts, [Position(text, "gomoku").to_array() for text in texts]]:
        for options, outcomes in [
            ({"threats": "threes"}, [1, 1]),
            ({"threats": "fours"}, [NO_ANSWER, 1]),
            ({"within": 3}, [NO_ANSWER, 1]),
            ({"within": 2}, [NO_ANSWER, NO_ANSWER]),
        ]:
            labels = forcewin.label(boards, "gomoku", **options)
            assert (list(labels.outcome), list(labels.status)) == (outcomes, [Status.SOLVED] * 2)


def test_only_what_was_asked_for_is_there():
    plain = forcewin.label(array(SAMPLE))
    assert {name: str(each.dtype) for name, each in plain.to_dict().items()} == {
        "outcome": "int8",
        "status": "int8",
        "move": "int16",
    }
    assert (plain.game, len(plain), plain.plies, plain.legal) == ("4,4,4", 1, None, None)
    assert forcewin.label([], "connect4", all_moves=True).legal.shape == (0, 7)


def test_illegal_and_unsolved_rows_do_not_stop_the_rest():
    empty, won, floating, counts, both, easy = boards = np.zeros((6, 12, 12), int)
    won[-1, :5], won[-2, :4] = 1, 2
    floating[0, 0] = 1
    counts[-1, :2] = 2
    both[-1, :5], both[-2, :5] = 1, 2
    easy[-1, :4], easy[-2, :4] = 1, 2
    labels = forcewin.label(boards, ENDLESS, nodes=5000)
    illegal = [Status.ILLEGAL_BOARD] * 3
    assert not empty.any()
    assert list(labels.status) == [Status.LIMIT_REACHED, Status.SOLVED, *illegal, Status.SOLVED]
    assert list(labels.outcome) == [NO_ANSWER, -1, NO_ANSWER, NO_ANSWER, NO_ANSWER, 1]
    assert list(labels.move) == [-1, -1, -1, -1, -1, 4]
    assert not forcewin.label(boards[1:5], ENDLESS, all_moves=True).legal.any()


def test_the_side_to_move_can_be_given():
    boards = array("xx./oo./...", "oo./.../...")
    assert list(forcewin.label(boards, turn="o").move) == [5, 2]
    with pytest.warns(UserWarning, match='pass turn="x"'):
        forcewin.label([[[0, 0, 0], [0, -1, 0], [0, 0, 0]]])


@pytest.mark.parametrize("threads", [1, 3])
def test_rows_keep_their_places_across_chunks_and_threads(small_boards, threads):
    distinct = array(*(board for board, _ in small_boards["4,4,4"]))
    picks = np.random.default_rng(1).integers(len(distinct), size=150_000)
    seen = []
    labels = forcewin.label(distinct[picks], shortest=True, threads=threads, progress=seen.append)
    once = forcewin.label(distinct, shortest=True).to_dict()
    np.testing.assert_equal(labels.to_dict(), {name: each[picks] for name, each in once.items()})
    assert seen == sorted(seen)
    assert seen[-1] == len(picks)


@pytest.mark.parametrize(
    ("dtype", "value"),
    [
        ("int8", 3),
        ("int8", -2),
        ("uint8", 255),
        ("int64", 257),
        ("uint64", 2**64 - 1),
        ("float64", 0.5),
        ("float32", np.nan),
    ],
)
def test_a_wrong_value_is_named_with_its_place(dtype, value):
    boards = np.zeros((70_000, 4, 4), dtype)
    boards[69_000, 1, 2] = value
    with pytest.raises(ValueError, match=rf"boards\[69000, 1, 2\] is {value}, but a cell is 0"):
        forcewin.label(boards)


@pytest.mark.parametrize(
    ("boards", "options", "message"),
    [
        (np.zeros((2, 7, 6)), {"game": "connect4"}, r"shape \(2, 7, 6\).* needs \(N, 6, 7\)"),
        (np.zeros((6, 7)), {"game": "connect4"}, r"shape \(6, 7\), which is one board"),
        (np.zeros((1, 9)), {"layout": "kaggle"}, "fits no named game"),
        (np.zeros((1, 9)), {"layout": "kaggle", "game": "3,3,3"}, "has gravity"),
        (np.ma.masked_all((1, 3, 3)), {}, "masked cells"),
        (np.zeros((2, 3, 3)), {"turn": 1}, "turn is 'x', 'o' or None, not 1"),
        (np.zeros((2, 5, 5)), {}, "fits no named game"),
        (np.zeros((2, 15, 15)), {}, 'game="gomoku" or game="gomoku-standard"'),
        (np.zeros((2, 3, 3)), {"layout": "gym"}, "not 'gym'"),
        (np.zeros((2, 3, 3)), {"game": "chess"}, "chess"),
        (np.zeros((2, 3, 3)), {"turn": "z"}, "z"),
        (np.zeros((2, 3, 3)), {"time": -1}, "time is more than 0"),
        (np.zeros((2, 3, 3)), {"threads": 0}, "threads is at least 1"),
        (np.zeros((2, 3, 3)), {"memory": "lots"}, "memory is"),
        (np.ones((2, 3, 3, 2)), {"layout": "pgx"}, r"boards\[0\] has 2 planes set in row 0"),
        (np.zeros((2, 27)), {"layout": "openspiel"}, "has 0 planes set"),
        ([[[0, 0], [0]]], {}, "differ in shape"),
        ([SAMPLE, "44"], {}, r"boards\[1\] is of the game 7,6,4,gravity"),
        (SAMPLE, {}, "which is one position; use solve"),
        (iter([SAMPLE]), {}, r"pass list\(boards\)"),
        (["44", "49"], {"game": "connect4"}, r"boards\[1\]: line 1, column 2"),
        (["44", None], {"game": "connect4"}, r"boards\[1\]: .*not None"),
        (["44"], {"game": "connect4", "layout": "kaggle"}, "layout is for arrays"),
        ([Position("44"), Position(SAMPLE)], {}, r"boards\[1\]: .*game 4,4,4, not of 7,6,4"),
        (
            np.zeros((2, 3, 3)),
            {"threats": "twos"},
            "threats is 'fours', 'threes', 'fukumi' or None",
        ),
        ([{"observation": 0}], {"layout": "pettingzoo"}, "inside the observation"),
    ],
)
def test_a_wrong_shape_or_option_is_named(boards, options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        forcewin.label(boards, **options)
