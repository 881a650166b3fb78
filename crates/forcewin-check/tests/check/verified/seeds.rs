//! Valid proofs to mutate: forcewin's own, of random positions under every rule, and pairings.

use std::env;
use std::process::Command;

use fastrand::Rng;

use super::diagram;
use crate::check;
use crate::pairings::Pairing;

/// Longer proofs would spend the time on lines that no mutation has touched.
const MOST_LINES: usize = 300;

/// A game, the most stones to put on its board, and the marks from which they are drawn. Black
/// needs many stones to be caught by a foul, or to step around one.
const GAMES: [(&str, usize, &[u8]); 15] = [
    ("4,4,3", 4, b"xo"),
    ("5,4,4", 6, b"xo"),
    ("6,5,4", 8, b"xo"),
    ("6,6,5", 12, b"xxo"),
    ("9,9,5", 16, b"xo"),
    ("15,15,5", 20, b"xo"),
    ("5,4,3,exact", 8, b"xo"),
    ("6,5,4,exact", 12, b"xo"),
    ("5,4,4,gravity", 12, b"xo"),
    ("7,6,4,gravity", 28, b"xo"),
    ("5,4,3,gravity,exact", 10, b"xo"),
    ("6,6,5,renju", 26, b"xxo"),
    ("7,7,5,renju", 26, b"xxxoo"),
    ("8,8,5,renju", 26, b"xo"),
    ("9,9,5,renju", 24, b"xxxoo"),
];

/// What the command prints.
pub fn forcewin(arguments: &[&str]) -> Vec<u8> {
    let program = env::var_os("FORCEWIN").expect("scripts/test sets FORCEWIN");
    Command::new(program).args(arguments).output().unwrap().stdout
}

/// A board whose stones lie within 7 columns and rows, where they meet.
fn random_board(game: &str, stones: usize, marks: &[u8], rng: &mut Rng) -> String {
    let [columns, rows] = [0, 1].map(|index| game.split(',').nth(index).unwrap().parse().unwrap());
    let [left, top] = [columns, rows].map(|side: usize| rng.usize(..=side.saturating_sub(7)));
    let mut board = vec![b'.'; columns * rows];
    for _ in 0..stones {
        let (column, row) = (left + rng.usize(..columns.min(7)), top + rng.usize(..rows.min(7)));
        let mut cell = row * columns + column;
        if game.contains("gravity") {
            let lowest = (column..board.len()).step_by(columns).filter(|&it| board[it] == b'.');
            cell = lowest.max().unwrap_or(cell);
        }
        board[cell] = *rng.choice(marks).unwrap();
    }
    diagram(&board, columns)
}

/// So many proofs of each game.
pub fn proofs(each: usize, rng: &mut Rng) -> Vec<String> {
    let mut proofs = Vec::new();
    for (game, most, marks) in GAMES {
        let attempt = |_| {
            let board = random_board(game, rng.usize(most / 2..=most), marks, rng);
            let turn = rng.choice(["x", "o"]).unwrap();
            let options =
                format!("--game {game} --turn {turn} --threads 1 --memory 16M --nodes 5000");
            let command = format!("solve {options} --proof - {board}");
            let proof = String::from_utf8(forcewin(&Vec::from_iter(command.split(' ')))).unwrap();
            (12..=MOST_LINES).contains(&proof.lines().count()).then_some(proof)
        };
        let before = proofs.len();
        proofs.extend((0..100 * each).filter_map(attempt).take(each));
        assert_eq!(proofs.len() - before, each, "too few proofs of {game}");
    }
    proofs
}

/// So many proofs by `tame`.
pub fn pairings(count: usize, rng: &mut Rng) -> Vec<String> {
    let attempt = |_| Pairing::random(rng.usize(6..=8), b"xxxo....", rng).proof();
    let valid = (0..100 * count).map(attempt).filter(|proof| check(proof).is_ok());
    let proofs = Vec::from_iter(valid.take(count));
    assert_eq!(proofs.len(), count, "too few proofs by `tame`");
    proofs
}
