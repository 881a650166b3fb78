//! One branch for positions in which the opponent has other stones.

use crate::proofs::LIKE;
use crate::{assert_refused, edit, proof_2};

#[test]
fn version_1_has_neither_like_nor_aside() {
    let cause = "expected `over`, `see`, `guard`, `blocked`, `follow` or `{`";
    assert_refused(edit(LIKE, "proof 2", "proof 1"), 8, cause);
}

#[test]
fn the_prover_has_the_same_stones() {
    let cause = "`like` names a position in which the prover has other stones";
    assert_refused(edit(LIKE, "b2 b1 like 13", "b2 b1 like 8"), 17, cause);
    assert_refused(edit(LIKE, "aside g1", "aside c1"), 8, "c1 is a stone of the prover");
}

#[test]
fn the_zone_allows_the_new_stones() {
    let cause = "the zone that `like` names does not allow the opponent's new stones";
    for case in ["d1 b1 like 13", "e1 b1 like 13", "f1 b2 like 8"] {
        assert_refused(edit(LIKE, "d2 b1 like 13", case), 18, cause);
    }
}

#[test]
fn new_stones_widen_the_zone() {
    let (before, _) = LIKE.split_once("  f1 e1 {").unwrap();
    assert_refused(format!("{before}}}\n"), 31, "f1 is not covered by the branch of line 7");
}

#[test]
fn with_exact_the_opponent_loses_no_stone() {
    let cause = "with `exact`, `like` needs every stone that the opponent had";
    assert_refused(edit(LIKE, "7,2,3", "7,2,3,exact"), 17, cause);
}

#[test]
fn an_aside_is_proved_like_any_branch() {
    assert_refused(
        edit(LIKE, "aside g1", "aside f1"),
        11,
        "e1 is not covered by the branch of line 8",
    );
    let cause = "a branch follows the end of the game";
    assert_refused(edit(LIKE, "aside g1", "aside e1 f1"), 8, cause);
}

#[test]
fn both_need_a_win_without_gravity() {
    for (word, step) in [("aside", "aside a1 {"), ("like", "like 7")] {
        let cause = format!("`{word}` is allowed only in a `wins` part without gravity");
        let gravity = proof_2("4,1,3,gravity", ".xx.", "o", "loss", &format!("x wins\n{step}"));
        assert_refused(gravity, 7, &cause);
        assert_refused(
            proof_2("4,1,3", "....", "o", "draw", &format!("o holds\nb1 {step}")),
            7,
            &cause,
        );
    }
}

#[test]
fn the_game_is_not_over() {
    let cause = "`like` follows the end of the game";
    assert_refused(edit(LIKE, "a2 d2 over", "a2 d2 like 8"), 10, cause);
}
