import dataclasses
import pickle
from xml.etree import ElementTree

import forcewin
import numpy as np
import pytest
from boards import ENDLESS, SAMPLE
from forcewin import Move, Position

GAME = "b2b3b1a3c3a2a1"


def flags(options):
    return [word for name, value in options.items() for word in (f"--{name}", str(value))]


@pytest.mark.parametrize(
    ("position", "options"),
    [
        (SAMPLE, {}),
        (".o./.x./...", {"move": "b1"}),
        (".o./.x./...", {"depth": 1}),
        (".../.x./...", {"move": "b3"}),
        ("oo./.../...", {"turn": "x"}),
        ("445566", {"ply": 4, "move": "3"}),
        ("empty", {"game": "4,4,4"}),
        ("empty", {"game": "4,4,4,gravity"}),
        ("xxx/oo./...", {}),
        ("empty", {"game": ENDLESS, "nodes": 999}),
    ],
)
def test_an_explanation_is_the_commands(command, printed, tmp_path, position, options):
    arguments = ["explain", "--threads", "1", *flags(options), position]
    found = forcewin.explain(position, threads=1, **options)
    assert [found.to_dict()] == command(*arguments)
    assert str(found).startswith(printed(*arguments).replace("--depth", "depth=").rstrip())
    printed(*arguments, "--svg", tmp_path / "tree.svg")
    assert found._repr_svg_() == found.to_svg() == (tmp_path / "tree.svg").read_text("utf-8")
    copy = pickle.loads(pickle.dumps(found))
    assert (copy, str(copy)) == (found, str(found))


def test_an_explanations_tree_is_objects_that_can_be_replayed():
    found = forcewin.explain(Position(".o./.x./..."))
    assert (found.outcome, found.move, found.plies) == ("win", Move(0, 0, "a3"), 5)
    position = found.position.play(found.move)
    assert (position.board, found.win.threats) == (found.win.board, [Move(2, 2, "c1")])
    defended = [move for each in found.win.defences for move in each.moves]
    assert sorted(move.name for move in defended) == sorted(position.legal_moves())
    for defence in found.win.defences:
        assert position.play(defence.moves[0]).play(defence.answer).board == defence.next.board
    assert ElementTree.fromstring(found.to_svg()).tag.endswith("svg")


def test_a_move_to_explain_is_a_name_or_an_action():
    assert {forcewin.explain("4455", move=move).tried for move in ["3", 2]} == {Move(5, 2, "3")}
    assert forcewin.explain("4455", move=0, depth=0).tried.name == "1"


def test_a_limit_is_named_in_pythons_terms():
    found = forcewin.explain("empty", ENDLESS, nodes=99)
    assert (found.outcome, found.reason, found.stopped) == ("unknown", "nodes", "nodes")
    assert str(found).endswith("the node limit was reached; raise nodes=")
    assert "Raise nodes= to settle more" in str(forcewin.review([5, 6], ENDLESS, nodes=99))


@pytest.mark.parametrize(
    ("record", "options"),
    [
        (GAME, {"game": "tictactoe"}),
        ("# A comment\n4455663", {"nodes": 20_000}),
        ("samples/tournament-game.sgf", {"threats": "fours", "nodes": 500}),
    ],
)
def test_a_review_is_the_commands(command, printed, root, record, options):
    text = (root / record).read_text() if record.endswith(".sgf") else record
    arguments = ["review", "--threads", "1", "--time", "none", *flags(options), "-"]
    *moves, closing = command(*arguments, text=text)
    found = forcewin.review(text, threads=1, time=None, **options)
    assert found.to_dict() == closing | {"moves": moves}
    assert [each.to_dict() for each in found.moves] == moves
    assert str(found) == printed(*arguments, text=text).replace("--nodes", "nodes=").rstrip()
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_record_may_be_a_file_or_a_list_of_moves(tmp_path):
    (tmp_path / "game").write_text(GAME)
    seen = []
    found = forcewin.review(tmp_path / "game", "tictactoe", progress=seen.append, threads=1)
    assert (found.summary.winner, found.summary.losing_ply, seen[-1]) == ("x", 6, 7)
    assert found.moves[-1].position.play(found.moves[-1].played) == found.summary.position
    played = [each.played for each in found.moves]
    for moves in [played, [move.name for move in played], np.array([4, 1, 7, 0, 2, 3, 6])]:
        assert forcewin.review(moves, "tictactoe", threads=1) == found
    for record in [GAME, played]:
        verdicts = [each.verdict for each in forcewin.review(record, "tictactoe", ply=3).moves]
        assert verdicts == ["held", "given-away", "missed"]


@pytest.mark.parametrize(
    "options",
    [
        {"game": "connect4", "win_in": 3, "count": 3, "seed": 7, "unique": True},
        {"game": "4,4,4", "win_in": 2},
        {"game": "gomoku", "win_in": 2, "count": 2, "seed": 2**64 - 1},
    ],
)
def test_puzzles_are_the_commands(command, printed, options):
    words = [word.replace("_", "-") for word in flags(options) if word != "True"]
    found = forcewin.puzzles(**options)
    assert [puzzle.to_dict() for puzzle in found] == command("generate", *words)
    assert "\n\n".join(map(str, found)) == printed("generate", *words).rstrip()
    for puzzle in found:
        position = puzzle.position
        for move in puzzle.line:
            position = position.play(move)
        assert (position.winner, puzzle.plies) == ("x", 2 * options["win_in"] - 1)


def test_too_few_puzzles_come_with_the_cause(command):
    with pytest.warns(UserWarning, match="of 999 puzzles: there are no more") as caught:
        found = forcewin.puzzles("tictactoe", 3, 999)
    assert caught[0].filename == __file__
    wanted = command("generate", "--game", "tictactoe", "--win-in", "3", "--count", "999")
    assert len(found) == len(wanted) > 0
    with pytest.warns(UserWarning, match="made 0 of 10 puzzles: the game has no such puzzle"):
        assert forcewin.puzzles("tictactoe", 9) == []
    with pytest.warns(UserWarning, match="time ran out; raise time=$"):
        forcewin.puzzles(ENDLESS, 30, time=0.01)


def test_a_notebook_gets_boards_and_text_stays_text():
    review = forcewin.review(GAME, "tictactoe")
    assert all(part in review._repr_html_() for part in [">x7</td>", "o lost it with move 6"])
    [puzzle] = forcewin.puzzles("tictactoe", count=1)
    board, solution = puzzle._repr_html_().split("<details>")
    assert ("x wins in 2 moves" in board, puzzle.move.name in board) == (True, False)
    assert f"Line: x {puzzle.move.name}" in solution
    for marked in [
        dataclasses.replace(review, _text="\n\n<b>"),
        dataclasses.replace(puzzle, _question="<b>", _solution="<b>"),
    ]:
        assert ("<b>" in marked._repr_html_(), "&lt;b&gt;" in marked._repr_html_()) == (False, True)


@pytest.mark.parametrize(
    ("name", "first", "options", "message"),
    [
        ("explain", SAMPLE, {"move": "a1"}, "the move 'a1' cannot be played: the cell is taken"),
        ("explain", "44", {"move": 7}, "the actions are 0 to 6"),
        ("explain", "44", {"depth": -1}, "depth is at least 0"),
        ("explain", "h8i9", {}, 'pass game="gomoku", '),
        ("review", SAMPLE, {}, "line 1: there are no moves to review"),
        ("review", Position("44"), {}, "record is text, a pathlib.Path or a list of moves"),
        ("review", np.zeros((6, 7)), {"game": "connect4"}, "record is text"),
        ("review", "44\n45", {}, "line 2: a second position"),
        ("review", "449", {}, "line 1, column 3"),
        ("review", [3, 3], {}, "a list of moves needs game="),
        ("review", [], {"game": "connect4"}, "no moves to review"),
        ("review", [4, 4], {"game": "3,3,3"}, r"record\[1\]: the action 4 .*the cell is taken"),
        ("review", [4, 5], {"game": "3,3,3", "ply": 3}, "ply is at most 2"),
        ("review", "44", {"threats": "twos"}, "threats is"),
        ("puzzles", "chess", {}, "chess"),
        ("puzzles", "connect4", {"win_in": 0}, "win_in is at least 1"),
        ("puzzles", "connect4", {"count": None}, "count is a whole number"),
    ],
)
def test_bad_input_is_named(name, first, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        getattr(forcewin, name)(first, **options)
