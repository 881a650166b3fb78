//! The text of a proof, and its head.

use crate::proofs::{ALL, FORK, GRAVITY};
use crate::{assert_refused, check, edit};

#[test]
fn layout_does_not_matter() {
    let loose = FORK.replace(' ', " \t ").replace('\n', " \r\n\n  # a note\n");
    assert_eq!(check(format!("\u{feff}{loose}")).unwrap(), check(FORK).unwrap());
}

#[test]
fn an_unknown_version() {
    let cause = "unknown version: this checker reads versions 1 and 2";
    assert_refused(edit(FORK, "proof 1", "proof 3"), 1, cause);
}

#[test]
fn a_bad_game() {
    let cause = "expected COLUMNS,ROWS,K[,gravity][,exact] or COLUMNS,ROWS,5,renju, \
                 with sides of 1 to 26, at most 400 cells, and K from 2 to 26";
    let games = "3,3 3,3,3,3 3,3,1 3,3,27 0,3,3 27,3,3 21,20,3 03,3,3 +3,3,3 3,3,3,exact,gravity";
    for game in games.split(' ').chain(["", "99999999999999999999999,3,3"]) {
        assert_refused(edit(FORK, "3,3,3", game), 2, cause);
    }
}

#[test]
fn a_bad_position() {
    let board = |board| edit(FORK, ".o./.x./...", board);
    for wrong in [".o./.x.", ".o/..x./...", ".o..x....", ".o./.x./.../", ""] {
        assert_refused(board(wrong), 3, "the board is not of the game's size");
    }
    assert_refused(board(".O./.x./..."), 3, "a cell of the board is not `.`, `x` or `o`");
    assert_refused(board("xxx/.../..."), 4, "the side to move has won already");
    assert_refused(edit(GRAVITY, "..../.x..", ".x../...."), 3, "a stone floats");
    assert_refused(edit(FORK, "turn x", "turn y"), 4, "expected `x` or `o`");
    assert_refused(
        edit(FORK, "outcome win", "outcome wins"),
        5,
        "expected `win`, `draw` or `loss`",
    );
}

#[test]
fn a_file_cut_off_anywhere() {
    for proof in ALL.into_iter().filter(|proof| !proof.contains("cite")) {
        for length in 0..proof.len() {
            let error = check(&proof[..length]).unwrap_err();
            assert!(error.to_string().starts_with("the proof is cut off"), "{error}");
            assert_eq!(error.line(), proof[..length].lines().count().max(1));
        }
    }
}

#[test]
fn text_after_the_end() {
    assert_refused(format!("{FORK}\n}}\n"), 15, "there is text after the end of the proof");
    assert_refused(edit(FORK, "c2 over", "c2 over }"), 11, "expected the end of the line");
    assert_refused(edit(FORK, "a3 {\n", "a3 {"), 7, "expected the end of the line");
    assert_refused(edit(FORK, "turn x", "turn x o"), 4, "expected the end of the line");
}

#[test]
fn garbled_words_are_not_echoed() {
    assert_refused(
        edit(FORK, "over", "\x1b[2J"),
        11,
        "expected `over`, `see`, `guard`, `blocked`, `follow` or `{`",
    );
    assert_refused(edit(FORK, "over", "\u{202e}"), 11, "the line is not ASCII text");
    assert_refused(
        edit(FORK, "over", "see 99999999999999999999"),
        11,
        "expected the number of a line",
    );
    for cell in ["a0", "a03", "a333", "A3", "a", "a3\0", "a3*"] {
        assert_refused(edit(FORK, "a3", cell), 7, "expected a cell of the board");
    }
}
