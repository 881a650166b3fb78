//! Turns, steps and the zones of a win.

use crate::proofs::{FORK, FULL_BOARD, GRAVITY, STARS};
use crate::{assert_refused, check, edit, proof};

#[test]
fn a_missing_reply() {
    assert_refused(edit(FORK, "a1 c2 over", ""), 12, "a1 is not covered by the branch of line 9");
    assert_refused(edit(GRAVITY, "else a1", ""), 10, "d1 is not covered by the branch of line 7");
}

#[test]
fn an_illegal_move() {
    assert_refused(edit(FORK, "a3 {", "b2 {"), 7, "b2 is not a legal move");
    assert_refused(edit(FORK, "c1 a2", "a3 a2"), 9, "a3 is not a legal move");
    assert_refused(edit(FORK, "a3 {", "d1 {"), 7, "expected a cell of the board");
    assert_refused(edit(FORK, "a3 {", "a4 {"), 7, "expected a cell of the board");
    assert_refused(edit(GRAVITY, "c1 {", "c2 {"), 7, "c2 is not a legal move");
    let floating_win = proof("3,2,3,gravity", "xx./ox.", "o", "loss", "x wins\n{\nelse c2");
    assert_refused(floating_win, 8, "c2 is not a legal move");
}

#[test]
fn play_after_the_end() {
    let lost = proof("5,1,2", "o..x.", "o", "loss", "x wins\n{\nb1 c1 over");
    assert_refused(lost, 8, "c1 is played after the end of the game");
    assert_refused(edit(FORK, "c2 over", "c2 {"), 11, "a branch follows the end of the game");
    let guard = proof("3,1,2", "oo.", "x", "draw", "x holds\nc1 guard pairs");
    assert_refused(guard, 7, "c1 is played after the end of the game");
    let guard = proof("3,1,2", "x..", "x", "draw", "x holds\nb1 guard pairs");
    assert_refused(guard, 7, "a guard follows the end of the game");
}

#[test]
fn a_false_end() {
    assert_refused(edit(FORK, "c2 over", "b1 over"), 11, "the game is not over");
    assert_refused(
        proof("2,1,2", "o.", "x", "win", "x wins\nb1 over"),
        7,
        "the game is drawn, not won",
    );
    assert_refused(proof("2,1,2", "oo", "x", "draw", "x holds\nover"), 7, "the opponent has won");
}

#[test]
fn exact_does_not_count_a_longer_run() {
    let five = proof("6,1,3", "xx.xx.", "x", "win", "x wins\nc1 over");
    check(&five).unwrap();
    assert_refused(edit(&five, "6,1,3", "6,1,3,exact"), 7, "the game is not over");
    let four = proof("5,1,3,exact", "xxxx.", "o", "loss", "x wins\nover");
    assert_refused(four, 7, "the game is not over");
}

#[test]
fn a_false_else() {
    assert_refused(edit(FORK, "else c1", "else c2"), 8, "c2 does not win at once");
    let race = edit(GRAVITY, "4,2,3,gravity\nboard ..../.x..", "8,1,3,gravity\nboard .x...o.o");
    assert_refused(race, 10, "g1 is not covered by the branch of line 7");
}

#[test]
fn a_zone_too_small() {
    // Two stones on c3 and d3 would win first, so no star covers either.
    let cause = "d3 is not covered by the branch of line 7";
    assert_refused(edit(STARS, "d3 c3 see 16", ""), 27, cause);
    // The first star needs b1, e1 and f1.
    let cause = "b1 is not covered by the branch of line 7";
    assert_refused(edit(STARS, "e1* e2 {\n    else b2\n    b2 f2 over\n  }", "\n\n\n"), 27, cause);
}

#[test]
fn a_zone_is_no_larger_than_it_must_be() {
    let three_gaps = edit(STARS, "oo..x.", "o...x.");
    let stars_alone = &three_gaps[..three_gaps.find("  c3 d3").unwrap()];
    check(format!("{stars_alone}}}\n")).unwrap();
}

#[test]
fn stars_where_they_are_void() {
    let cause = "a star is allowed only in a `wins` part without gravity";
    assert_refused(edit(GRAVITY, "else a1", "* a1 over"), 8, cause);
    assert_refused(edit(GRAVITY, "a1 d1", "a1* d1"), 9, cause);
    assert_refused(edit(&edit(FULL_BOARD, ",gravity,exact", ""), "c1 over", "* c1 over"), 8, cause);
    let exact = edit(STARS, "6,3,4", "6,3,4,exact");
    assert_refused(&exact, 12, "a starred cell is not allowed with `exact`");
    // The stones of the two positions differ, although their live lines do not.
    assert_refused(edit(&exact, "e1* e2", "* e2"), 26, "`see` names another position");
}

#[test]
fn a_false_see() {
    assert_refused(edit(STARS, "see 16", "see 8"), 26, "`see` names another position");
    assert_refused(edit(STARS, "see 16", "see 9"), 26, "line 9 opens no branch of this part");
    let other_part = edit(FULL_BOARD, "c1 b1 over", "c1 b1 see 7");
    assert_refused(other_part, 13, "line 7 opens no branch of this part");
}

#[test]
fn with_gravity_a_dead_cell_counts() {
    let body = "x holds\na1 {\nb1 c1 {\nd1 e1 over\ne1 d1 over\n}\nd1 e1 see 8";
    let plain = proof("5,1,6", ".....", "x", "draw", body);
    assert_refused(&plain, 12, "the proof is cut off");
    assert_refused(edit(&plain, "5,1,6", "5,1,6,gravity"), 12, "`see` names another position");
}

#[test]
fn a_cycle() {
    assert_refused(edit(STARS, "see 16", "see 7"), 26, "the branch of line 7 is not closed yet");
    assert_refused(edit(FORK, "c2 over", "c2 see 12"), 11, "line 12 opens no branch of this part");
}

#[test]
fn a_changed_claim() {
    assert_refused(
        edit(FORK, "outcome win", "outcome loss"),
        6,
        "the claim needs the part `o wins`",
    );
    assert_refused(
        edit(FORK, "outcome win", "outcome draw"),
        6,
        "the claim needs the part `x holds`",
    );
    assert_refused(edit(FORK, "turn x", "turn o"), 6, "the claim needs the part `o wins`");
    assert_refused(edit(FORK, "3,3,3", "3,3,4"), 8, "c1 does not win at once");
}

#[test]
fn a_body_moved_to_another_position() {
    assert_refused(
        edit(FORK, ".o./.x./...", "..o/.x./..."),
        12,
        "c2 is not covered by the branch of line 9",
    );
}

#[test]
fn wide_boards_work_to_their_last_cell() {
    for (columns, rows, k) in
        [(8, 8, 5), (8, 8, 4), (13, 5, 5), (16, 8, 5), (20, 20, 2), (26, 15, 3)]
    {
        let mut board = vec![".".repeat(columns); rows];
        board[0].replace_range(columns - k..columns - 1, &"x".repeat(k - 1));
        let body = format!("x wins\n{}{rows} over", char::from(b'a' + columns as u8 - 1));
        check(proof(&format!("{columns},{rows},{k}"), &board.join("/"), "x", "win", &body))
            .unwrap();
    }
}
