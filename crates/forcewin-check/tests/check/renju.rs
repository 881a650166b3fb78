//! Renju's fouls and passes, and the last moves in its head.

use crate::{assert_refused, check, edit, proof_2};

pub const PAGE: &str = include_str!("../../../../docs/proof-format-renju.md");

/// White wins because Black's block on d2 would be a foul. The branch opens on line 7.
fn worked_foul() -> String {
    let start = PAGE.find("forcewin-proof 2").unwrap();
    PAGE[start..].split("```").next().unwrap().into()
}

/// Black wins by d2, which only White's stone on e2 keeps from being two fours.
fn blocked_four() -> String {
    let board = "oxxxx../......./......./...x.../...x.../...x.../xxx.o../.......";
    renju(board, "o", "loss", "x wins\n{\nelse f8\nf8 d2 {\nelse d1\nd1 d6 over\n}\n}")
}

pub fn renju(board: &str, turn: &str, outcome: &str, body: &str) -> String {
    let (columns, rows) = (board.split('/').next().unwrap().len(), board.split('/').count());
    proof_2(&format!("{columns},{rows},5,renju"), board, turn, outcome, body)
}

/// The proof with its first branch set aside, for the position that differs in `cells`.
fn by_like(proof: &str, cells: &str) -> String {
    edit(proof, "wins\n{", &format!("wins\naside {cells} {{")) + "like 7\n"
}

#[test]
fn the_game_needs_five_in_a_row_and_version_2() {
    let proof = worked_foul();
    assert_eq!(check(&proof).unwrap().game(), "7,6,5,renju");
    assert_refused(edit(&proof, "5,renju", "4,renju"), 2, "Renju needs a K of 5");
    assert_refused(edit(&proof, "proof 2", "proof 1"), 2, "Renju needs version 2");
    assert_eq!(check(edit(&proof, "renju", "gravity,renju")).unwrap_err().line(), 2);
}

#[test]
fn other_games_know_none_of_its_words() {
    let exact = |proof: String| edit(&proof, "renju", "exact");
    assert_refused(exact(worked_foul()), 9, "expected a cell of the board");
    let passing = exact(renju("x.o..", "x", "win-or-draw", "x holds\npass blocked"));
    assert_refused(&passing, 7, "expected a cell of the board");
    assert_refused(
        edit(&passing, "turn x", "turn x after pass"),
        4,
        "expected the end of the line",
    );
}

#[test]
fn only_white_wins_by_an_overline() {
    check(renju("ooo.oo", "o", "win", "o wins\nd1 over")).unwrap();
    assert_refused(renju("xxx.xx", "x", "win", "x wins\nd1 over"), 7, "d1 is a foul");
    assert_refused(renju("xxxxxx.", "o", "loss", "x wins\nover"), 7, "the game is not over");
    let threat = renju("xxx.xx.", "o", "loss", "x wins\n{\nelse d1");
    assert_refused(threat, 8, "d1 does not win at once");
}

#[test]
fn black_plays_no_foul() {
    let fork = renju("x.x.x.x", "x", "win", "x wins\nd1 {\nelse b1\nb1 f1 over\n}");
    check(edit(&fork, "renju", "exact")).unwrap();
    assert_refused(fork, 7, "d1 is a foul");
    assert_refused(renju("x.x.x.x", "x", "win-or-draw", "x holds\nd1 blocked"), 7, "d1 is a foul");
    check(blocked_four()).unwrap();
    assert_refused(edit(&blocked_four(), "xxx.o..", "xxx...."), 9, "d2 is a foul");
}

#[test]
fn a_five_is_no_foul() {
    let board = "...x.../...x.../...x.../...x.../x.x.x.x";
    check(renju(board, "x", "win", "x wins\nd1 over")).unwrap();
}

#[test]
fn a_case_may_name_a_foul() {
    check(renju("xxx.xx", "x", "draw-or-loss", "o holds\n{\nd1 over\n}")).unwrap();
    check(renju("xxx.xx", "x", "draw-or-loss", "o holds\n{\nfoul d1\n}")).unwrap();
}

#[test]
fn foul_needs_a_foul_of_the_opponent() {
    let proof = worked_foul();
    assert_refused(edit(&proof, "x.x.x.x", "x.x.x.."), 9, "d2 is no foul");
    assert_refused(edit(&proof, "x.x.x.x", "xxx.x.x"), 9, "d2 is no foul");
    assert_refused(edit(&proof, "foul d2", "foul c2"), 9, "c2 is not empty");
    let black = renju("xxx.xx", "o", "draw-or-loss", "x holds\n{\nfoul d1\n}");
    assert_refused(black, 8, "`foul` needs White as the prover");
}

#[test]
fn whites_zone_holds_the_grounds_of_a_foul() {
    let proof = worked_foul();
    check(by_like(&edit(&proof, "x/.......", "x/x......"), "a1")).unwrap();
    let cause = "the zone that `like` names does not allow the opponent's new stones";
    assert_refused(by_like(&edit(&proof, "x.x.x.x", "xxx.x.x"), "b2"), 11, cause);

    let earlier = edit(&edit(&proof, "...o.../x", "......./x"), "{", "{\n* d3 {") + "}\n";
    assert_refused(earlier, 12, "b2 is not covered by the branch of line 7");
}

#[test]
fn black_keeps_all_his_stones() {
    let proof = worked_foul();
    assert_refused(by_like(&proof, "a1"), 11, "`like` needs every stone that Black had");
    let starred = edit(&proof, "else d2", "a1* d2 over");
    assert_refused(starred, 8, "a starred cell needs Black as the prover");
}

#[test]
fn white_keeps_the_stones_that_make_a_move_legal() {
    let proof = blocked_four();
    check(by_like(&proof, "g1")).unwrap();
    let lacking = by_like(&edit(&proof, "xxx.o..", "xxx...."), "e2");
    assert_refused(lacking, 14, "`like` needs every stone that White had in its Z1");
}

#[test]
fn a_starred_cell_in_z1_covers_only_itself() {
    let earlier = edit(&blocked_four(), "oxxxx..", ".......");
    let earlier = edit(&edit(&earlier, "xxx.o..", "xxx...."), "else f8\nf8", "e2*");
    assert_refused(&earlier, 12, "a1 is not covered by the branch of line 7");
    // Without a2, Black's move is legal whatever White has.
    let free = edit(&earlier, "xxx....", ".xx....");
    assert_refused(free, 12, "d1 is not covered by the branch of line 7");
}

#[test]
fn a_win_covers_the_pass() {
    let proof = |case| renju(".xxxx.", "o", "loss", &format!("x wins\n{{\n{case}\nf1 a1 over\n}}"));
    check(proof("else f1")).unwrap();
    check(proof("* f1 over")).unwrap();
    let cause = "the branch needs a `*` or an `else` for the pass";
    assert_refused(proof("a1 f1 over"), 10, cause);
    assert_refused(proof("a1* f1 over"), 10, cause);
    assert_refused(renju("xxx.xx", "x", "loss", "o wins\n{\nfoul d1\n}"), 9, cause);
}

#[test]
fn the_prover_passes_only_to_hold() {
    check(renju("xxx.xx", "x", "win-or-draw", "x holds\npass blocked")).unwrap();
    let winning = renju(".xxxx.", "x", "win", "x wins\npass {\nelse f1\nf1 a1 over\n}");
    assert_refused(winning, 7, "`pass` is allowed only in a `holds` part");
    let late = renju("ooooo.", "x", "win-or-draw", "x holds\npass blocked");
    assert_refused(late, 7, "`pass` follows the end of the game");
}

#[test]
fn only_the_second_pass_in_a_row_draws() {
    let proof = renju(".oooo.", "x after pass", "win-or-draw", "x holds\npass over");
    assert_eq!(check(&proof).unwrap().after(), ["pass"]);
    assert_refused(edit(&proof, " after pass", ""), 7, "the game is not over");
    let later = renju("x.o..", "x after pass", "win-or-draw", "x holds\nb1 {\nd1 pass over");
    assert_refused(later, 8, "the game is not over");
}

#[test]
fn no_win_follows_the_provers_pass() {
    let proof = edit(&worked_foul(), "turn x", "turn x after pass");
    assert_refused(&proof, 7, "the opponent draws by a second pass");
    assert_refused(by_like(&proof, ""), 7, "the opponent draws by a second pass");
    check(renju(".xxxx.", "x after pass", "win", "x wins\na1 over")).unwrap();
}

#[test]
fn two_passes_have_ended_the_game() {
    let proof = |outcome, body| renju(".xxxx.", "x after pass pass", outcome, body);
    let draw = proof("draw", "x holds\nover\no holds\nover");
    assert_eq!(check(&draw).unwrap().after(), ["pass", "pass"]);
    assert_refused(edit(&draw, "pass pass", "pass pass pass"), 4, "expected the end of the line");
    assert_refused(proof("win", "x wins\nover"), 7, "the game is drawn, not won");
    assert_refused(proof("win", "x wins\na1 over"), 7, "a1 is played after the end of the game");
}

#[test]
fn a_foul_has_ended_the_game() {
    let proof = renju("x.xxx.x", "x after d1", "loss", "o wins\nover");
    assert_eq!(check(&proof).unwrap().after(), ["d1"]);
    assert!(check(worked_foul()).unwrap().after().is_empty());
    assert_refused(edit(&proof, "d1", "a1"), 4, "`after` names a stone that is no foul");
    assert_refused(edit(&proof, "d1", "b1"), 4, "`after` names a cell without a black stone");
    assert_refused(edit(&proof, "turn x", "turn o"), 4, "after a foul the turn must be x's");
    let going_on = renju("x.xxx.x", "x after d1", "win", "x wins\nb1 over");
    assert_refused(going_on, 7, "b1 is played after the end of the game");
    let holding = renju("x.xxx.x", "x after d1", "win-or-draw", "x holds\nover");
    assert_refused(holding, 7, "the opponent has won");
}

#[test]
fn no_last_move_follows_a_win() {
    let cause = "`after` needs a board on which nobody has won";
    for (board, turn) in [("ooooo.", "x after pass"), ("xxxxxx", "x after f1")] {
        assert_refused(renju(board, turn, "loss", "o wins\nover"), 4, cause);
    }
}

#[test]
fn see_needs_the_same_stones() {
    let proof = edit(&by_like(&blocked_four(), ""), "like", "see");
    check(&proof).unwrap();
    assert_refused(edit(&proof, "aside", "aside a8"), 14, "`see` names another position");
}

#[test]
fn only_white_guards() {
    check(renju(".....", "x", "draw-or-loss", "o holds\nguard pairs a1b1")).unwrap();
    let black = renju(".....", "o", "draw-or-loss", "x holds\nguard pairs a1b1");
    assert_refused(black, 7, "a guard needs White as the prover");
    let threat = renju("oooo.", "x", "draw-or-loss", "o holds\nguard {\nelse e1\n}");
    assert_refused(threat, 8, "a guard's `else` is not allowed in Renju");
}

#[test]
fn a_cite_may_follow_a_pass_but_not_come_back() {
    let citing = renju("x.o..", "x", "win-or-draw", "x holds\npass cite");
    let cited = |body: &str| renju("x.o..", "o", "draw-or-loss", &format!("x holds\n{body}"));
    check(citing.clone() + &cited("blocked")).unwrap();
    let cause = "`cite` must lie beyond the start of its part";
    assert_refused(citing.clone() + &cited("cite"), 14, cause);
    let cause = "a star is allowed only in a `wins` part without gravity";
    assert_refused(citing + &cited("{\n* cite\n}"), 15, cause);
}

#[test]
fn a_proof_with_last_moves_serves_no_cite() {
    let citing = renju(".oooo.", "x", "win-or-draw", "x holds\npass cite");
    let drawn = renju(".oooo.", "o after pass pass", "draw-or-loss", "x holds\nover");
    assert_refused(citing + &drawn, 7, "no part proves that x holds here");
}
