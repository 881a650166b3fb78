//! The step `tame`.

use fastrand::Rng;
use forcewin_minimax::{Renju, Value};

use crate::pairings::Pairing;
use crate::renju::{PAGE, renju};
use crate::{assert_refused, check, edit};

fn worked_pairing() -> String {
    let section = PAGE.split_once("### A worked pairing").unwrap().1;
    section.split("```").nth(1).unwrap().strip_prefix("text\n").unwrap().into()
}

fn tame(board: &str, pairs: &str) -> String {
    renju(board, "o", "draw-or-loss", &format!("x holds\ntame {pairs}"))
}

fn white_wins(side: usize, board: &[u8]) -> bool {
    matches!(Renju::new(side, board.len() / side).value(board, b'o', false), Value::Win(_))
}

#[test]
fn black_holds_by_pairs() {
    let proof = worked_pairing();
    check(&proof).unwrap();
    check(edit(&proof, "turn o", "turn o after pass")).unwrap();
    check(renju("......", "x", "win-or-draw", "x holds\npass tame c1d1")).unwrap();
    check(tame("..x..", "")).unwrap();
}

#[test]
fn it_is_for_black_to_hold_a_game_that_goes_on() {
    let (proof, cause) = (tame(".....", "a1b1"), "`tame` needs Renju, and Black as the prover");
    assert_refused(edit(&proof, ",renju", ""), 7, cause);
    assert_refused(edit(&proof, "renju", "exact"), 7, cause);
    assert_refused(renju(".....", "x", "draw-or-loss", "o holds\ntame a1b1"), 7, cause);
    let winning = renju(".....", "o", "loss", "x wins\ntame a1b1");
    assert_refused(winning, 7, "`tame` is allowed only in a `holds` part");
    let turn = renju(".....", "x", "win-or-draw", "x holds\ntame a1b1");
    assert_refused(turn, 7, "expected a cell of the board");
    let cause = "`tame` follows the end of the game";
    assert_refused(tame("xxxxx.", ""), 7, cause);
    assert_refused(edit(&proof, "turn o", "turn o after pass pass"), 7, cause);
}

#[test]
fn the_cells_are_empty_and_all_different() {
    for (pairs, cause) in [
        ("a1b1", "a1 is not empty"),
        ("b1f1", "f1 is not empty"),
        ("b1b1", "b1 is paired twice"),
        ("b1c1 c1d1", "c1 is paired twice"),
        ("b1c1 b1c1", "b1 is paired twice"),
        ("b1c1 d1", "expected a pair of cells of the board"),
        ("b1c1 d1g1", "expected a pair of cells of the board"),
        ("b1c1 then pairs", "expected a pair of cells of the board"),
    ] {
        assert_refused(tame("o....x", pairs), 7, cause);
    }
}

#[test]
fn each_live_line_contains_a_pair() {
    assert_refused(tame("......", "a1b1"), 7, "the live line b1-f1 contains no pair");
    assert_refused(tame("o.....", "e1f1"), 7, "the live line a1-e1 contains no pair");
}

#[test]
fn white_would_win_by_each_kind_of_foul() {
    for (board, pair, fault) in [
        ("oxoooo/ooxooo/oxoooo/oox.oo/xxx.xx", "d1d2", "a1-e1 and b1-f1 have six reachable cells"),
        (
            "oxoooxo/ooxoooo/ooooxoo/oox.ooo/x.x.x.x",
            "d1d2",
            "a1-e1 and c1-g1 share the paired cell d1",
        ),
        (
            "oox.o./xooxoo/..x.x./oxoxoo/oox.ox/xoo.xo",
            "d4f6",
            "a4-e4 and d1-d5 share the paired cell d4",
        ),
    ] {
        assert_refused(tame(board, pair), 7, &format!("the wild lines {fault}"));
        assert!(white_wins(board.find('/').unwrap(), board.replace('/', "").as_bytes()), "{board}");
    }
    let overline = edit(&worked_pairing(), "f3f4", "f1f2");
    assert_refused(overline, 7, "the wild lines a1-e1 and b1-f1 have six reachable cells");
}

#[test]
fn a_line_with_a_pair_or_a_white_stone_is_not_wild() {
    check(tame("xxx..x", "d1e1")).unwrap();
    check(tame(".xxxx.o", "")).unwrap();
    check(tame("x.x.xox.", "d1h1")).unwrap();
    check(tame(".xxx.x.", "a1e1")).unwrap();
    let cause = "the wild lines a1-e1 and b1-f1 have six reachable cells";
    assert_refused(tame(".xxxx.", "a1f1"), 7, cause);
}

/// Whether the step is accepted, unless something other than its wild lines is wrong.
fn is_tame(pairing: &Pairing) -> Option<bool> {
    match check(pairing.proof()) {
        Ok(_) => Some(true),
        Err(error) => error.to_string().starts_with("the wild lines").then_some(false),
    }
}

#[test]
fn it_is_true_on_crowded_boards() {
    let mut rng = Rng::with_seed(1);
    let (mut accepted, mut false_claims) = (0, 0);
    for _ in 0..6_000 {
        let pairing = Pairing::random(rng.usize(6..=7), b"xxxxxxxxxooooo.", &mut rng);
        if pairing.board.iter().filter(|&&mark| mark == b'.').count() > 5 {
            continue;
        }
        let Some(is_tame) = is_tame(&pairing) else { continue };
        let is_false = white_wins(pairing.side, &pairing.board);
        assert!(!(is_tame && is_false), "{}", pairing.proof());
        accepted += usize::from(is_tame);
        false_claims += usize::from(is_false);
    }
    assert!(accepted > 500 && false_claims > 100, "{accepted} {false_claims}");
}

/// Whether one of Black's answers is a foul, as White plays in the pairs in a random order.
fn meets_a_foul(pairing: &Pairing, rng: &mut Rng) -> bool {
    let renju = Renju::new(pairing.side, pairing.side);
    let (mut board, mut pairs) = (pairing.board.clone(), pairing.pairs.clone());
    rng.shuffle(&mut pairs);
    pairs.into_iter().any(|mut pair| {
        rng.shuffle(&mut pair);
        board[pair[0]] = b'o';
        let is_foul = renju.is_foul(&board, pair[1]);
        board[pair[1]] = b'x';
        is_foul
    })
}

/// These boards have room for two threes, and too much of it for minimax.
#[test]
fn no_answer_is_a_foul_on_open_boards() {
    let mut rng = Rng::with_seed(2);
    let (mut accepted, mut with_fouls) = (0, 0);
    for _ in 0..3_000 {
        let pairing = Pairing::random(rng.usize(6..=8), b"xxxo....", &mut rng);
        let Some(is_tame) = is_tame(&pairing) else { continue };
        let has_foul = (0..30).any(|_| meets_a_foul(&pairing, &mut rng));
        assert!(!(is_tame && has_foul), "{}", pairing.proof());
        accepted += usize::from(is_tame);
        with_fouls += usize::from(has_foul);
    }
    assert!(accepted > 100 && with_fouls > 500, "{accepted} {with_fouls}");
}
