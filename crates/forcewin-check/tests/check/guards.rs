//! Guards.

use crate::proofs::{DOMINANCE, GRAVITY, PAIRS, POTENTIAL, REDUNDANT, SEE_GUARD, SYMMETRY, THREAT};
use crate::{assert_refused, check, edit, proof};

/// A proof whose first part starts with `turn`, on line 7.
fn holds(game: &str, board: &str, turn: &str) -> String {
    proof(game, board, "x", "draw", &format!("x holds\n{turn}"))
}

#[test]
fn guards_where_they_are_void() {
    let cause = "a guard is not allowed with gravity";
    assert_refused(edit(PAIRS, "7,1,3", "7,1,3,gravity"), 7, cause);
    let cause = "a guard is allowed only in a `holds` part";
    assert_refused(edit(&edit(GRAVITY, ",gravity", ""), "c1 {", "c1 guard pairs"), 7, cause);
    let cause = "a guard's `else` is not allowed with `exact`";
    assert_refused(edit(THREAT, "4,2,3", "4,2,3,exact"), 8, cause);
    check(edit(SEE_GUARD, "13,1,3", "13,1,3,exact")).unwrap();
}

#[test]
fn false_pairs() {
    assert_refused(edit(PAIRS, "d1e1", "c1d1"), 9, "c1 is paired twice");
    assert_refused(edit(PAIRS, "d1e1", "d1d1"), 9, "d1 is paired twice");
    assert_refused(edit(PAIRS, "a1b1", "c1d1"), 7, "d1 is not empty");
    assert_refused(edit(PAIRS, "potential", "pairs b1c1"), 7, "b1 is not empty");
    assert_refused(edit(PAIRS, " f1g1", ""), 9, "the open line e1-g1 contains no pair");
    assert_refused(edit(PAIRS, "f1g1", "f1h1"), 9, "expected a pair of cells of the board");
    assert_refused(edit(PAIRS, "a1b1 ", ""), 7, "expected a pair of cells of the board");
}

#[test]
fn the_opponent_fills_a_line() {
    let cause = "the open line a1-c1 is filled by the opponent";
    assert_refused(edit(PAIRS, "a1b1", "a1e1 b1f1 c1g1"), 7, cause);
    assert_refused(holds("5,1,3", "oo...", "e1 guard {\nc1 d1 pairs"), 8, cause);
}

#[test]
fn a_potential_of_exactly_one() {
    let cause = "the potential is not less than 1";
    assert_refused(holds("4,1,3", "oo..", "d1 guard potential"), 7, cause);
    assert_refused(holds("11,1,3", ".o.x.o...o.", "h1 guard potential"), 7, cause);
    assert_refused(edit(POTENTIAL, "oooo..xxx", "ooooo.xxx"), 7, cause);
}

#[test]
fn an_illegal_reply() {
    assert_refused(edit(DOMINANCE, "c1 b1", "f1 b1"), 8, "f1 is not empty");
    assert_refused(edit(DOMINANCE, "c1 b1", "c1 c1"), 8, "c1 is not empty");
    assert_refused(edit(DOMINANCE, "c1 b1 pairs d1e1", ""), 9, "a guard's branch needs a reply");
}

#[test]
fn a_zone_too_small() {
    let cause = "i1 is not covered by the branch of line 8";
    let missing = edit(SEE_GUARD, "i1 k1 pairs e1g1", "m1 i1 pairs e1g1");
    assert_refused(missing, 11, cause);
    assert_refused(
        edit(THREAT, "c2 c1 pairs", ""),
        10,
        "c2 is not covered by the branch of line 7",
    );
}

#[test]
fn a_false_else() {
    let cause = "the open line a1-c1 needs two cells in the zone of an `else`";
    assert_refused(edit(THREAT, "c2 a1 c1 d1", "c2"), 10, cause);
    assert_refused(edit(THREAT, "else c2", "else d2"), 8, "d2 does not win at once");
    assert_refused(edit(THREAT, "a1 c1 d1", "a1 b1 d1"), 8, "b1 is not empty");
    assert_refused(edit(THREAT, "guard {", "guard pairs c2d2 then {"), 8, "c2 is not empty");
}

#[test]
fn false_dominance() {
    let cause = "c1 is not covered by the branch of line 7";
    assert_refused(edit(DOMINANCE, "c1 b1 pairs d1e1", "b1 c1 pairs"), 9, cause);
    // Without the stone on a1, the line through g1 is not redundant.
    let cause = "g1 is not covered by the branch of line 7";
    assert_refused(edit(REDUNDANT, "board o", "board ."), 10, cause);
    // No line is open, but the threat uses b1.
    let used = holds("6,1,3", "x.....", "d1 guard {\ne1 b1 {\nelse c1\nc1 f1 pairs\n}\n}");
    assert_refused(used, 12, "b1 is not covered by the branch of line 7");
}

#[test]
fn false_symmetry() {
    let cause = "e1 is not covered by the branch of line 7";
    assert_refused(edit(SYMMETRY, "board .......", "board ......o"), 9, cause);
    assert_refused(edit(SYMMETRY, "7,1,3\nboard .......", "8,1,3\nboard .......x"), 9, cause);
}

#[test]
fn a_false_see() {
    let see = |reply| edit(SEE_GUARD, "c1 a1 see 8", reply);
    assert_refused(see("e1 g1 see 8"), 12, "e1 is in that branch's zone, but is not empty here");
    assert_refused(see("c1 m1 see 8"), 12, "the open line a1-c1 is not blocked by that branch");
    assert_refused(see("c1 a1 see 7"), 12, "the branch of line 7 is not closed yet");
    let other_part = edit(SEE_GUARD, "guard pairs c1e1 g1h1 k1m1", "guard see 8");
    assert_refused(other_part, 17, "line 8 opens no branch of this part");
    let body = "f1 guard {\nf2 b2 {\nelse c2 a1 c1 d1\nc2 c1 pairs\n}\ne2 f2 see 8";
    let cause = "b2 is used by that branch, but is not the prover's here";
    assert_refused(holds("6,2,3", "x..x../.o..x.", body), 12, cause);
}

#[test]
fn a_see_of_the_wrong_kind() {
    let body = "a1 {\nb1 c1 guard {\nd1 e1 pairs\n}\nc1 b1 see 8";
    assert_refused(
        holds("5,1,6", ".....", body),
        11,
        "`see` names a guard, where a step is needed",
    );
    let body = "a1 {\nb1 c1 {\nd1 e1 over\ne1 d1 over\n}\nc1 b1 guard see 8";
    assert_refused(
        holds("5,1,6", ".....", body),
        12,
        "`see` names a step, where a guard is needed",
    );
}

#[test]
fn a_zone_takes_in_its_images() {
    let body = "d1 guard {\ne1 f1 {\na1 b1 pairs g1h1\n}\ni1 f1 see 8";
    let cause = "i1 is in that branch's zone, but is not empty here";
    assert_refused(holds("9,1,3", ".........", body), 11, cause);
}
