//! A puzzle and its solution, for people and for programs.

use forcewin::{Outcome, Player};
use forcewin_analysis::lines::with_players;
use forcewin_analysis::puzzles::Puzzle;
use itertools::Itertools;
use serde::Serialize;

use crate::diagram::{Diagram, Palette};
use crate::json::{Board, Ending, NamedMove, moves, names, to_line};
use crate::words::{self, counted};

/// A key that `solve` has too means the same here.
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
    let diagram = Diagram { position, labels: &[], palette };
    let (game, moves) = (words::game(position.game()), line.len().div_ceil(2));
    let moves = counted(moves, "move", "moves");
    format!("{}: {game}, x wins in {moves}\n{diagram}", title(earlier))
}

pub fn solution(puzzle: &Puzzle) -> String {
    let name = |mv| words::move_name(puzzle.position.game(), mv);
    let solutions = puzzle.solutions.iter().map(|&mv| name(mv)).join(", ");
    let steps = with_players(Player::X, &puzzle.line);
    let line = steps.map(|(side, mv)| format!("{side} {}", name(mv))).join(", ");
    let label = if puzzle.solutions.len() == 1 { "Solution" } else { "Solutions" };
    format!("# {label}: {solutions}\n# Line: {line}\n")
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
