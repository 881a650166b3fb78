import copy
import pickle
import random

import forcewin
import numpy as np
import pytest
from boards import SAMPLE, array
from forcewin import Move, Position
from plain_rules import Rules

GAMES = ["3,3,3", "5,3,3", "7,6,4,gravity", "6,4,3,exact", "11,2,3,gravity", "6,1,2", "1,6,2"]


@pytest.mark.parametrize("game", [*GAMES, "1,1,2", "1,4,3,gravity", "5,1,2,gravity"])
def test_random_games_go_by_the_plain_rules(game):
    rules, rng = Rules(game), random.Random(1)
    for _ in range(8):
        position, board = Position(game=game), rules.empty()
        while True:
            moves = rules.moves(board)
            np.testing.assert_array_equal(position.to_array(), board, strict=True)
            assert position.legal_actions() == list(moves)
            assert position.legal_moves() == [name for name, _ in moves.values()]
            assert position.turn == "xo"[np.count_nonzero(board) % 2]
            assert (position.winner, position.is_over) == (rules.winner(board), not moves)
            assert position == Position(board, game) == eval(repr(position))
            assert position == pickle.loads(pickle.dumps(position))
            if not moves:
                break
            action, (name, cell) = rng.choice(list(moves.items()))
            ways = [action, np.int16(action), name, name.upper(), cell, Move(*cell, name)]
            [position], board = set(map(position.play, ways)), rules.play(board, cell)


def test_positions_are_equal_by_game_stones_and_turn():
    position = Position("1234")
    assert len({position, Position("3214"), Position("3412"), copy.deepcopy(position)}) == 1
    others = [Position("2134"), Position(position, turn="o"), Position("1234", "7,6,5,gravity")]
    assert position not in [*others, position.board]


def test_a_position_cannot_be_changed():
    position = Position(SAMPLE)
    position.to_array()[:] = 0
    position.play("d4")
    position.__init__("empty", "4,4,4")
    for name in ["turn", "_inner", "new"]:
        with pytest.raises(AttributeError, match="immutable"):
            setattr(position, name, "o")
        with pytest.raises(AttributeError, match="immutable"):
            delattr(position, name)
    assert (position.board, position.game) == (SAMPLE, "4,4,4")


def test_a_position_comes_from_every_form(root):
    planes = np.stack([array(SAMPLE)[0] == n for n in (1, 2)], axis=-1)
    assert Position(planes, layout="pgx") == Position(Position(SAMPLE)) == Position(SAMPLE.encode())
    record = Position(root / "samples/tournament-game.sgf", ply=3)
    assert (record.turn, np.count_nonzero(record.to_array())) == ("o", 3)
    assert forcewin.solve(Position(SAMPLE), turn="o").position == Position(SAMPLE, turn="o")


def test_a_position_shows_as_a_board_that_reads_back():
    position = Position(".o./.x./...")
    assert repr(position) == "Position('.o./.x./...', game='3,3,3', turn='x')"
    assert str(position) == "# 3,3,3, x to move\n3  . o .\n2  . x .\n1  . . .\n   a b c"
    assert Position(str(position)) == position
    html = Position("xxx/oo./...")._repr_html_()
    assert (html.count("&#x2715;"), html.count("&#x25EF;")) == (3, 2)
    assert html.endswith("<p>3,3,3, x has won</p>")


@pytest.mark.parametrize(
    ("position", "move", "message"),
    [
        ("111111", "1", "the move '1' cannot be played: the column is full"),
        ("111111", 0, "the action 0 cannot be played: the column is full"),
        ("4", 7, "the action 7 .*actions are 0 to 6; a column's name, .* is a string"),
        ("4", "0", "the move '0' .*only 1 to 7"),
        ("4", -1, "the action -1 .*no such place"),
        ("4", 10**30, "no such place"),
        ("4", (0, 0), r"the move \(0, 0\) .*would float"),
        ("4", (9, 0), "off the board"),
        (SAMPLE, "a1", "the move 'a1' .*the cell is taken"),
        (SAMPLE, "4", "only a1 to d4"),
        (SAMPLE, "\ud800", "only a1 to d4"),
        (SAMPLE, 16, "the actions are 0 to 15$"),
        ("xxx/oo./...", "c2", "the game is over"),
        ("4", True, "a move is a name .*not True"),
        ("4", 3.0, "a move is a name .*not 3.0"),
        ("4", None, "a move is a name .*not None"),
    ],
)
def test_a_bad_move_is_named_with_its_cause(position, move, message):
    with pytest.raises((ValueError, TypeError), match=message):
        Position(position).play(move)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"game": "4,4,3"}, "of the game 4,4,4, not of 4,4,3"),
        ({"ply": 1}, "ply is for records"),
        ({"layout": "pgx"}, "layout is for arrays"),
    ],
)
def test_an_option_that_does_not_fit_a_position_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        forcewin.solve(Position(SAMPLE), **options)


def test_pasted_text_reads_as_the_clean_form():
    clean = forcewin.Position(".ox/.x./..o")
    assert forcewin.Position("[[0, 2, 1], [0, 1, 0], [0, 0, 2]]") == clean
    assert forcewin.Position(" |O|X\n-+-+-\n |X|\n-+-+-\n | |O") == clean


def test_a_dropped_move_is_warned_of_at_the_users_line():
    with pytest.warns(UserWarning, match="is a resignation") as caught:
        forcewin.Position("(;SZ[15]RU[0];B[hh];W[resign])")
    assert caught[0].filename == __file__
