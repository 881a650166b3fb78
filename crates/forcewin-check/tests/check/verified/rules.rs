//! `lean/Forcewin/Rules.lean` defines the games that plain minimax plays.

use std::collections::BTreeSet;

use fastrand::Rng;
use forcewin_minimax::{Minimax, Renju, Rules, Value};

use super::diagram;
use super::oracle::ask_about;

const FOULS: &str = include_str!("../../../../forcewin/tests/data/renju-fouls.tsv");

/// A board, its turn, and its value by minimax.
type Solved = ((String, String), Value);

/// Under the rules, the true outcomes of each position are just those that its value implies.
fn assert_outcomes(game: &str, solved: Vec<Solved>) {
    let (positions, values): (Vec<_>, Vec<_>) = solved.into_iter().unzip();
    let answers = ask_about("outcomes", game, &positions);
    for ((position, value), answer) in positions.iter().zip(values).zip(answers) {
        let expected = match value {
            Value::Win(_) => "win win-or-draw",
            Value::Draw => "draw win-or-draw draw-or-loss",
            Value::Loss(_) => "loss draw-or-loss",
        };
        assert_eq!(answer, expected, "{game}: {position:?}");
    }
}

#[test]
#[ignore = "needs Lean: run scripts/test lean"]
fn every_position_of_small_games_has_its_value() {
    let mut count = 0;
    for game in [
        "3,3,3",
        "4,3,3",
        "5,2,3,exact",
        "2,5,3,exact",
        "4,3,4,gravity",
        "4,4,3,gravity",
        "4,3,3,gravity,exact",
        "3,3,2,gravity,exact",
    ] {
        let number = |index| game.split(',').nth(index).unwrap().parse().unwrap();
        let (gravity, exact) = (game.contains("gravity"), game.contains("exact"));
        let rules = Rules { columns: number(0), rows: number(1), k: number(2), gravity, exact };
        let (mut minimax, mut solved) = (Minimax::new(rules), Vec::new());
        rules.for_each_reachable(|board, turn| {
            let position = (diagram(board, rules.columns), char::from(turn).into());
            solved.push((position, minimax.value(board, turn)));
        });
        count += solved.len();
        assert_outcomes(game, solved);
    }
    println!("{count} positions");
}

/// The board with each side to move, with and without a pass before, unless that side has won.
fn solve_renju(renju: &mut Renju, board: &[u8], columns: usize) -> Vec<Solved> {
    let mut solved = Vec::new();
    for (turn, other) in [(b'x', b'o'), (b'o', b'x')] {
        if renju.value(board, other, false) != Value::Loss(0) {
            for (after_pass, after) in [(false, ""), (true, " after pass")] {
                let position = (diagram(board, columns), format!("{}{after}", char::from(turn)));
                solved.push((position, renju.value(board, turn, after_pass)));
            }
        }
    }
    solved
}

#[test]
#[ignore = "needs Lean: run scripts/test lean"]
fn every_board_of_renju_on_one_row_has_its_value() {
    const CELLS: u32 = 9;
    let (columns, mut renju) = (CELLS as usize, Renju::new(CELLS as usize, 1));
    let solve = |number: usize| {
        let board: Vec<_> = (0..CELLS).map(|cell| b".xo"[number / 3_usize.pow(cell) % 3]).collect();
        solve_renju(&mut renju, &board, columns)
    };
    assert_outcomes("9,1,5,renju", (0..3_usize.pow(CELLS)).flat_map(solve).collect());
}

#[test]
#[ignore = "needs Lean: run scripts/test lean"]
fn crowded_boards_of_renju_have_their_values() {
    let (mut rng, mut renju, mut solved) = (Rng::with_seed(1), Renju::new(7, 6), Vec::new());
    let mut with_fouls = 0;
    while with_fouls < 50 {
        let mut board: Vec<_> = (0..42).map(|_| *rng.choice(b"xxxoo").unwrap()).collect();
        let empty = [(); 5].map(|()| rng.usize(..42));
        empty.iter().for_each(|&cell| board[cell] = b'.');
        let positions = solve_renju(&mut renju, &board, 7);
        let goes_on = positions.len() == 4;
        with_fouls += usize::from(goes_on && empty.iter().any(|&cell| renju.is_foul(&board, cell)));
        solved.extend(positions);
    }
    assert_outcomes("7,6,5,renju", solved);
}

#[test]
#[ignore = "needs Lean: run scripts/test lean"]
fn the_fouls_are_those_of_other_programs() {
    let rows = FOULS.lines().skip(1).map(|row| row.split_once('\t').unwrap());
    let (positions, forbidden): (Vec<_>, Vec<_>) =
        rows.map(|(board, cells)| ((board.into(), "x".into()), cells)).unzip();
    let answers = ask_about("fouls", "15,15,5,renju", &positions);
    let set = |cells: &str| -> BTreeSet<_> {
        cells.split_whitespace().filter(|&cell| cell != "-").map(String::from).collect()
    };
    for ((position, forbidden), answer) in positions.iter().zip(forbidden).zip(answers) {
        assert_eq!(set(&answer), set(forbidden), "{position:?}");
    }
}
