//! Joined proofs, `cite`, and claims for one side.

use crate::proofs::{FORK, JOINED, JOINED_HOLDS, LIKE, STARS, SYMMETRY};
use crate::{assert_refused, check, edit, proof_2};

const NO_WIN: &str = "no part proves that x wins here";
const NOT_BEYOND: &str = "`cite` must lie beyond the start of its part";

/// The three proofs of `JOINED`. Each cites the next.
fn chain() -> [String; 3] {
    let mut proofs = JOINED.split("forcewin-proof").skip(1);
    [(); 3].map(|()| format!("forcewin-proof{}", proofs.next().unwrap()))
}

#[test]
fn a_claim_for_one_side_needs_one_part() {
    let (x_holds, o_holds) = ("x holds\nb1 blocked", "o holds\nguard pairs a1b1");
    let claim = |outcome, body| proof_2("3,1,3", "...", "x", outcome, body);
    assert_eq!(check(claim("win-or-draw", x_holds)).unwrap().outcome(), "win-or-draw");
    assert_eq!(check(claim("draw-or-loss", o_holds)).unwrap().outcome(), "draw-or-loss");
    assert_refused(claim("win-or-draw", o_holds), 6, "the claim needs the part `x holds`");
    assert_refused(claim("draw-or-loss", x_holds), 6, "the claim needs the part `o holds`");
    let both = edit(&edit(SYMMETRY, "proof 1", "proof 2"), "draw", "win-or-draw");
    assert_refused(both, 10, "there is text after the end of the proof");
    let cause = "expected `win`, `draw`, `loss`, `win-or-draw` or `draw-or-loss`";
    assert_refused(claim("win-or-loss", x_holds), 5, cause);
}

#[test]
fn the_claim_is_the_first_and_the_order_is_free() {
    let [a, b, c] = chain();
    assert_eq!(check([&*a, &c, &b].concat()).unwrap().board(), ".o./.x./...");
    assert_eq!(check([&*b, &c, &a, &c].concat()).unwrap().board(), ".ox/.x./...");
}

#[test]
fn a_citation_that_nothing_proves() {
    let [a, b, c] = chain();
    assert_refused([&*a, &c].concat(), 7, NO_WIN);
    assert_refused([&*a, &b].concat(), 16, NO_WIN);
    assert_refused(edit(JOINED, "a3 cite", "a1 cite"), 7, NO_WIN);
}

#[test]
fn a_file_cut_off_anywhere() {
    for length in 0..JOINED.len() {
        assert!(check(&JOINED[..length]).is_err(), "{length}");
    }
}

#[test]
fn a_proof_that_nothing_cites_must_be_valid_too() {
    let false_end = edit(FORK, "c2 over", "b1 over");
    assert_refused(format!("{JOINED}{false_end}"), 38, "the game is not over");
    let won = edit(FORK, ".o./.x./...", "xxx/.../...");
    assert_refused(format!("{JOINED}{won}"), 31, "the side to move has won already");
    let citing = proof_2("3,3,3", ".../.../...", "x", "win", "x wins\nb2 cite");
    assert_refused(format!("{JOINED}{citing}"), 34, NO_WIN);
}

#[test]
fn no_proof_rests_on_itself() {
    let claim = |turn, outcome, body| proof_2("3,3,3", ".../.../...", turn, outcome, body);
    assert_refused(claim("x", "win", "x wins\ncite").repeat(2), 7, NOT_BEYOND);
    assert_refused(claim("o", "loss", "x wins\ncite").repeat(2), 7, NOT_BEYOND);
    assert_refused(claim("o", "draw-or-loss", "x holds\ncite"), 7, NOT_BEYOND);
}

#[test]
fn an_aside_does_not_lead_beyond_the_start() {
    let body = "x wins\naside a1 {\nelse b1\nb1 e1 over\n}\ncite";
    assert_refused(proof_2("5,1,3", "o.xx.", "o", "loss", body), 11, NOT_BEYOND);
    let body = "x wins\naside a1 cite";
    assert_refused(proof_2("5,1,3", "o.xx.", "o", "loss", body), 7, "expected a cell of the board");
}

#[test]
fn a_citation_in_an_aside_is_needed_like_any_other() {
    let body = "x wins\naside a1 {\nelse b1\nb1 cite\n}\nlike 7";
    let first = proof_2("5,1,3", "..xx.", "o", "loss", body);
    assert_refused(&first, 9, NO_WIN);
    let second = |body| proof_2("5,1,3", "ooxx.", "x", "win", body);
    check(first.clone() + &second("x wins\ne1 over")).unwrap();
    assert_refused(first + &second("x wins\ncite"), 18, NOT_BEYOND);
}

#[test]
fn a_citation_allows_no_extra_stone() {
    let first = |case| proof_2("5,1,3", "..xx.", "o", "loss", &format!("x wins\n{{\n{case}\n}}"));
    let second = proof_2("5,1,3", "..xx.", "x", "win", "x wins\ne1 over");
    check(first("* e1 over\ne1 b1 over\n* cite") + &second).unwrap();
    let cause = "a1 is not covered by the branch of line 7";
    assert_refused(first("* cite\ne1 b1 over") + &second, 10, cause);
}

#[test]
fn the_same_side_is_to_move() {
    let first = proof_2("4,1,3", ".x..", "x", "win", "x wins\nc1 cite");
    let to_move = proof_2("4,1,3", ".xx.", "x", "win", "x wins\na1 over");
    assert_refused(first.clone() + &to_move, 7, NO_WIN);
    let waiting = proof_2("4,1,3", ".xx.", "o", "loss", "x wins\n{\nelse a1\nelse d1\n}");
    check(first + &waiting).unwrap();
}

#[test]
fn the_prover_is_the_same() {
    let first = proof_2("3,1,3", "..o", "x", "win-or-draw", "x holds\na1 cite");
    let second = |board, turn, outcome, body| proof_2("3,1,3", board, turn, outcome, body);
    let cause = "no part proves that x holds here";
    let other_side = second("x.o", "o", "win-or-draw", "o holds\nb1 over");
    assert_refused(first.clone() + &other_side, 7, cause);
    let other_colours = second("o.x", "x", "draw-or-loss", "o holds\nblocked");
    assert_refused(first.clone() + &other_colours, 7, cause);
    check(first + &second("x.o", "o", "draw", "o holds\nb1 over\nx holds\nblocked")).unwrap();
}

#[test]
fn a_win_serves_for_a_hold_but_not_the_other_way() {
    let [a, b, c] = chain();
    let holding = |proof: &str| {
        let proof = edit(proof, "x wins", "x holds").replace("outcome win", "outcome win-or-draw");
        proof.replace("outcome loss", "outcome draw-or-loss")
    };
    check([&*holding(&a), &b, &c].concat()).unwrap();
    assert_refused([&*a, &holding(&b), &c].concat(), 7, NO_WIN);
}

#[test]
fn every_image_serves_without_gravity() {
    let first = proof_2("3,3,3", "xx./o../...", "x", "win", "x wins\nc3 cite");
    let images = "xxx/o../... xxx/..o/... .../o../xxx .../..o/xxx \
                  xo./x../x.. .ox/..x/..x x../x../xo. ..x/..x/.ox";
    let with = |board| first.clone() + &proof_2("3,3,3", board, "o", "loss", "x wins\nover");
    for image in images.split(' ') {
        check(with(image)).unwrap();
    }
    assert_refused(with("xxx/.../o.."), 7, NO_WIN);
}

#[test]
fn with_gravity_a_board_is_not_turned_upside_down() {
    let joined = |game, board| {
        proof_2(game, "xx./oox", "x", "win", "x wins\nc2 cite")
            + &proof_2(game, board, "o", "loss", "x wins\nover")
    };
    check(joined("3,2,3,gravity", "xxx/xoo")).unwrap();
    check(joined("3,2,3", "oox/xxx")).unwrap();
    assert_refused(joined("3,2,3,gravity", "oox/xxx"), 7, NO_WIN);
}

#[test]
fn the_game_is_the_same() {
    let [a, b, c] = chain();
    for game in ["3,3,2", "3,3,3,exact", "3,3,3,gravity", "20,20,3"] {
        let cause = "the game is not that of the first proof";
        assert_refused([&*a, &b, &edit(&c, "3,3,3", game)].concat(), 19, cause);
    }
}

#[test]
fn version_1_has_none_of_this() {
    assert_refused(FORK.repeat(2), 14, "there is text after the end of the proof");
    let cause = "expected `over`, `see`, `guard`, `blocked`, `follow` or `{`";
    assert_refused(edit(JOINED, "proof 2", "proof 1"), 7, cause);
    let [a, b, c] = chain();
    let old = edit(&b, "proof 2", "proof 1");
    assert_refused([&*a, &old, &c].concat(), 16, "expected a cell of the board");
    assert_refused(edit(JOINED_HOLDS, "proof 2", "proof 1"), 5, "expected `win`, `draw` or `loss`");
}

#[test]
fn a_further_proof_counts_its_own_lines_but_an_error_does_not() {
    check(format!("{LIKE}\n# The same again.\n{LIKE}")).unwrap();
    let first = edit(STARS, "proof 1", "proof 2");
    check(first.clone() + STARS).unwrap();
    let see = |line| first.clone() + &edit(STARS, "see 16", line);
    assert_refused(see("see 43"), 53, "line 70 opens no branch of this part");
    assert_refused(see("see 7"), 53, "the branch of line 34 is not closed yet");
    assert_refused(see(&format!("see {}", usize::MAX)), 53, "expected the number of a line");
}

#[test]
fn a_byte_order_mark_may_start_each_proof() {
    check(JOINED.replace("forcewin-proof", "\u{feff}forcewin-proof")).unwrap();
    check(format!("{JOINED}\u{feff}# A note.\n{FORK}")).unwrap();
    assert_refused(edit(JOINED, "turn o", "\u{feff}turn o"), 11, "the line is not ASCII text");
}
