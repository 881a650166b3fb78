import gzip
import re

import forcewin
import pytest
from boards import ENDLESS, SAMPLE, array


@pytest.mark.parametrize(
    ("position", "flags", "options"),
    [
        (SAMPLE, "", {}),
        (SAMPLE, "--all --shortest --line", {"all_moves": True, "shortest": True, "line": True}),
        ("4453", "--all --shortest", {"all_moves": True, "shortest": True}),
        ("5777131474464", "--no-book --ply 12", {"book": False, "ply": 12}),
        ("xxx/oo./...", "--all --line", {"all_moves": True, "line": True}),
        ("oo./.../...", "--turn x --within 3", {"turn": "x", "within": 3}),
        (
            "h8a1i8a5g9o1g10o5",
            "--game gomoku --threats threes",
            {"game": "gomoku", "threats": "threes"},
        ),
        ("444443", "--all --nodes 9", {"all_moves": True, "nodes": 9}),
        ("empty", f"--game {ENDLESS} --nodes 999", {"game": ENDLESS, "nodes": 999}),
    ],
)
def test_an_answer_has_the_fields_of_the_json(command, position, flags, options):
    [wanted] = command("solve", "--threads", "1", *flags.split(), position)
    answer = forcewin.solve(position, threads=1, **options)
    assert answer.to_dict() == wanted | {"seconds": answer.seconds}


def test_a_proved_win_outlasts_the_search_for_the_shortest():
    answer = forcewin.solve("j5g7h6i7d9h8i9f7h7g9j6", "gomoku", shortest=True, nodes=5000)
    assert (answer.outcome, answer.reason, answer.proved) == ("unknown", "nodes", "win")
    assert "o has a proved win" in str(answer)


def test_a_position_may_be_text_bytes_a_file_or_an_array(root):
    diagram = SAMPLE.replace("/", "\r\n")
    for position in [
        diagram,
        diagram.encode("utf-16"),
        array(SAMPLE)[0],
        array(SAMPLE)[0].tolist(),
        forcewin.Position(SAMPLE),
    ]:
        assert forcewin.solve(position, shortest=True).move == forcewin.Move(0, 3, "d4")
    record = forcewin.solve(root / "samples/tournament-game.sgf", ply=3, nodes=1)
    assert (record.turn, len(re.findall("[xo]", record.board))) == ("o", 3)


@pytest.mark.parametrize(
    ("position", "options", "message"),
    [
        ("o.../.oz./.xxx/xooo", {}, "line 1, column 8: `z` is not a cell"),
        ("h8i9", {}, 'game="gomoku-standard" or game="renju", or game="COLUMNS,ROWS,K" for'),
        ("empty", {}, 'pass game= with a name or COLUMNS,ROWS,K, such as game="4,4,4"'),
        ("oo./.../...", {}, 'pass turn="x" or turn="o"'),
        (array("oo./.../...")[0], {}, 'pass turn="x" or turn="o"'),
        ("44", {"ply": 3}, "pass ply= with a number from 0 to 2"),
        (f"{SAMPLE}\n{SAMPLE}", {}, "line 2: a second position"),
        ("", {}, "no position"),
        (array(SAMPLE), {}, r"position has shape \(1, 4, 4\), which is a batch"),
        (array(SAMPLE)[0] * 2, {}, r"position\[0, 0\] is 4"),
        (SAMPLE, {"threats": "twos"}, "twos"),
        (SAMPLE, {"nodes": -1}, "nodes is at least 0"),
    ],
)
def test_bad_input_is_named_in_pythons_terms(position, options, message):
    with pytest.raises(ValueError, match=message):
        forcewin.solve(position, **options)


def test_by_column_has_every_column_in_order_and_only_by_name():
    answer = forcewin.solve("4444445", shortest=True, all_moves=True)
    assert [move.name for move in answer.moves] == list("512367")
    assert list(answer.by_column) == list("1234567")
    labels = forcewin.label([answer.position], shortest=True, all_moves=True)
    scores = [move.score if move else -32768 for move in answer.by_column.values()]
    assert scores == list(labels.move_score[0])
    assert (answer.by_column["4"], answer.by_column["5"].column) == (None, 4)
    with pytest.raises(KeyError):
        answer.by_column[4]
    with pytest.raises(ValueError, match="all_moves=True"):
        _ = forcewin.solve("44").by_column
    with pytest.raises(ValueError, match="no gravity"):
        _ = forcewin.solve(SAMPLE, all_moves=True).by_column


def test_an_answer_shows_as_a_board():
    answer = forcewin.solve(".o./.x./...", shortest=True, all_moves=True)
    assert str(answer).splitlines() == [
        " 3 W3  o W3",
        " 2 W3  x W3",
        " 1 W3  D W3",
        "    a  b  c",
        "3,3,3: x wins in 3 moves with a3.",
    ]
    html = answer._repr_html_()
    assert (html.count("<tr"), html.count("<td"), html.count(">W3<")) == (4, 16, 6)


@pytest.mark.parametrize("name", ["draw.proof", "draw.proof.gz"])
def test_a_proof_verifies_here_and_in_the_command(command, tmp_path, name):
    path = tmp_path / name
    assert forcewin.solve("empty", "5,5,4", proof=path).outcome == "draw"
    [claim] = command("verify", path)
    assert forcewin.verify(path) == forcewin.Verdict(**claim)
    assert (claim["valid"], claim["outcome"]) == (True, "draw")

    text = gzip.decompress(path.read_bytes()) if name.endswith("gz") else path.read_bytes()
    path.write_bytes(text.replace(b"outcome draw", b"outcome win"))
    verdict = forcewin.verify(path)
    assert not verdict
    assert verdict.line == 6


def test_a_file_is_replaced_only_by_a_whole_proof(tmp_path):
    path = tmp_path / "kept"
    path.write_text(SAMPLE)
    with pytest.raises(FileExistsError, match="force=True"):
        forcewin.solve("empty", ENDLESS, proof=path, time=None)
    with pytest.raises(forcewin.NotProvedError, match="nodes") as caught:
        forcewin.solve("empty", ENDLESS, proof=path, force=True, nodes=999)
    assert caught.value.answer.outcome == "unknown"
    with pytest.raises(ValueError, match="would replace"):
        forcewin.solve(path, proof=path, force=True)
    with pytest.raises(FileNotFoundError, match="missing"):
        forcewin.solve(SAMPLE, proof=tmp_path / "missing/proof")
    with pytest.raises(FileNotFoundError, match="missing"):
        forcewin.verify(tmp_path / "missing")
    with pytest.raises(OSError, match="cannot write"):
        forcewin.solve(SAMPLE, proof=f"{tmp_path}/new/")
    with pytest.raises(OSError, match="cannot read"):
        forcewin.verify(tmp_path)
    assert [each.read_text() for each in tmp_path.iterdir()] == [SAMPLE]

    forcewin.solve(SAMPLE, proof=path, force=True)
    forcewin.solve("empty", "tictactoe", proof=path)
    assert forcewin.verify(path).outcome == "draw"


@pytest.mark.parametrize("name", ["no-rule.sgf", "no-rule.psq", "game.sav", "game.pos"])
def test_a_record_without_a_rule_needs_one(root, name):
    path = root / "crates/forcewin/tests/data/reported" / name
    for function in [forcewin.solve, forcewin.explain, forcewin.defend, forcewin.review]:
        with pytest.raises(ValueError, match=r'rule="freestyle".*rule="exact".*rule="renju"'):
            function(path)
        assert "15,15,5,renju" in str(function(path, rule="renju", nodes=1))
    assert forcewin.Position(path, rule="exact").game == "15,15,5,exact"


def test_an_outline_is_checked_within_a_time_and_goes_on_in_a_folder(root, tmp_path):
    with pytest.raises(TimeoutError):
        forcewin.verify(root / "crates/forcewin/books/gomoku.outline", time=0.05)
    outline = root / "crates/forcewin-run/tests/data/version-1.outline"
    work, proof = tmp_path / "work", tmp_path / "whole.proof.gz"
    assert forcewin.verify(outline, work=work).outcome == "draw"
    journal = (work / "journal").read_text()
    assert forcewin.verify(outline, work=work, emit=proof) == forcewin.verify(proof)
    assert (work / "journal").read_text() == journal
    assert b"outline" not in gzip.decompress(proof.read_bytes())
