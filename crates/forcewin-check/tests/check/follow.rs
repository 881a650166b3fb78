//! The steps `blocked`, `follow` and `shadow`.

use crate::proofs::{BLOCKED, FOLLOW, FOLLOW_END, SHADOW};
use crate::{assert_refused, check, edit, proof, proof_2};

#[test]
fn a_false_blocked() {
    assert_refused(edit(BLOCKED, "o../xo.", ".../xo."), 9, "the line a2-c2 is not blocked");
    let win = proof("3,1,3", "x..", "o", "loss", "x wins\nblocked");
    assert_refused(win, 7, "`blocked` is allowed only in a `holds` part");
}

#[test]
fn following_where_it_is_void() {
    let cause = "`follow` needs gravity without `exact`";
    assert_refused(edit(FOLLOW, ",gravity", ""), 9, cause);
    assert_refused(edit(FOLLOW, ",gravity", ",gravity,exact"), 9, cause);
    let over = proof("2,2,2,gravity", "../oo", "x", "loss", "o wins\nfollow");
    assert_refused(over, 7, "`follow` follows the end of the game");
}

#[test]
fn an_odd_number_in_play() {
    let cause = "the number of cells in play is odd";
    assert_refused(edit(FOLLOW, "xo..", "xox."), 9, cause);
    assert_refused(edit(FOLLOW_END, "follow d2", "follow"), 7, cause);
}

#[test]
fn a_false_end() {
    let no_threat = "is not the one gap of a live line of the prover";
    assert_refused(edit(FOLLOW_END, "d2", "d3"), 7, &format!("d3 {no_threat}"));
    assert_refused(edit(FOLLOW_END, "d2", "a2"), 7, &format!("a2 {no_threat}"));
    let playable = edit(FOLLOW_END, "xox.", "xoxo");
    assert_refused(playable, 7, "d2 is playable, so it cannot be an end");
    let two = edit(&edit(FOLLOW_END, "..x.", "ooo."), "d2", "d2 d3");
    assert_refused(two, 7, "d3 is a second end in its column");
}

#[test]
fn a_line_not_stopped() {
    assert_refused(edit(FOLLOW_END, "xox.", "xxx."), 7, "`follow` does not stop the line a1-d1");
    // In an odd column the prover cannot count on the playable cell.
    let odd = proof("4,1,4,gravity", "xx..", "x", "loss", "o wins\nfollow");
    assert_refused(odd, 7, "`follow` does not stop the line a1-d1");
}

#[test]
fn a_win_needs_an_end_or_a_whole_line() {
    let whole = proof("4,2,4,gravity", "oo../xo..", "x", "loss", "o wins\nfollow");
    check(&whole).unwrap();
    assert_refused(edit(&whole, "oo../", "ox../"), 7, "`follow` holds, but does not win");
}

#[test]
fn since_version_2_a_line_is_stopped_by_the_line_below_it() {
    let above = proof_2("5,4,5,gravity", "...../...../o.o../x.o..", "x", "loss", "o wins\nfollow");
    check(&above).unwrap();
    assert_refused(edit(&above, "proof 2", "proof 1"), 7, "`follow` does not stop the line a3-e3");
}

#[test]
fn a_false_shadow() {
    assert_refused(edit(SHADOW, ",gravity", ""), 7, "`shadow` needs gravity without `exact`");
    let win = edit(&edit(SHADOW, "win-or-draw", "win"), "holds", "wins");
    assert_refused(win, 7, "`shadow` is allowed only in a `holds` part");
    // Nothing lies below the bottom row.
    let wide = proof_2("6,1,5,gravity", "......", "x", "win-or-draw", "x holds\na1 shadow");
    assert_refused(wide, 7, "`shadow` does not stop the line b1-f1");
}
