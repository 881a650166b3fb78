//! A puzzle and its solution, for people and for programs.

use forcewin::{Outcome, Player};
use forcewin_analysis::puzzles::Puzzle;
use serde::Serialize;

use crate::diagram::{Diagram, Palette};
use crate::json::{Board, Ending, NamedMove, moves, names, to_line};
use crate::words::{self, counted};

/// The keys that `solve` has too mean the same.
#[derive(Serialize)]
struct JsonPuzzle {
    #[serde(flatten)]
    position: Board,
    #[serde(flatten)]
    ending: Ending,
    #[serde(rename = "move")]
    first_solution: NamedMove,
    plies: usize,
    line: Vec<String>,
    solutions: Vec<NamedMove>,
}

/// The heading of a puzzle that has so many before it.
pub fn title(earlier: usize) -> String {
    format!("{}# Puzzle {}", if earlier > 0 { "\n" } else { "" }, earlier + 1)
}

pub fn question(puzzle: &Puzzle, earlier: usize, palette: &Palette) -> String {
    let Puzzle { position, line, .. } = puzzle;
    let diagram = Diagram { position, marks: &[], palette };
    let (game, moves) = (words::game(position.game()), line.len().div_ceil(2));
    let moves = counted(moves, "move", "moves");
    format!("{}: {game}, x wins in {moves}\n{diagram}", title(earlier))
}

pub fn solution(puzzle: &Puzzle) -> String {
    let name = |&cell| words::move_name(puzzle.position.game(), cell);
    let solutions: Vec<_> = puzzle.solutions.iter().map(name).collect();
    let sides = [Player::X, Player::O].into_iter().cycle();
    let line: Vec<_> =
        sides.zip(&puzzle.line).map(|(side, cell)| format!("{side} {}", name(cell))).collect();
    let label = if solutions.len() == 1 { "Solution" } else { "Solutions" };
    format!("# {label}: {}\n# Line: {}\n", solutions.join(", "), line.join(", "))
}

pub fn json(puzzle: &Puzzle) -> String {
    let Puzzle { position, solutions, line, .. } = puzzle;
    let game = position.game();
    to_line(&JsonPuzzle {
        position: position.into(),
        ending: Outcome::Win.into(),
        first_solution: NamedMove::new(game, solutions[0]),
        plies: line.len(),
        line: names(game, line),
        solutions: moves(game, solutions),
    })
}
