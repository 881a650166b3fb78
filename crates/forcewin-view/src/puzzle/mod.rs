//! A puzzle and its solution, for people and for programs.

pub mod claims;
pub mod judgement;

use forcewin::{Move, Outcome};
use forcewin_analysis::lines::with_players;
use forcewin_analysis::puzzles::{Puzzle, Task};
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
    #[serde(skip_serializing_if = "Option::is_none")]
    plies: Option<usize>,
    line: Vec<String>,
    solutions: Vec<NamedMove>,
    task: &'static str,
    difficulty: u8,
    slower: Vec<NamedMove>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unsettled: Vec<NamedMove>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    trap: Vec<String>,
}

/// The heading of a puzzle that has so many before it.
pub fn title(earlier: usize) -> String {
    format!("{}# Puzzle {}", if earlier > 0 { "\n" } else { "" }, earlier + 1)
}

pub fn question(puzzle: &Puzzle, earlier: usize, palette: &Palette) -> String {
    let (Puzzle { position, difficulty, .. }, mover) = (puzzle, puzzle.position.turn());
    let (diagram, game) =
        (Diagram { position, labels: &[], palette }, words::game(position.game()));
    let task = match puzzle.task {
        Task::Win => format!("{mover} wins in {}", counted(puzzle.moves, "move", "moves")),
        _ => format!("{mover} to move\n# Find the only defence."),
    };
    format!("{}: {game}, {task}\n{diagram}# Difficulty: {difficulty} of 5\n", title(earlier))
}

pub fn solution(puzzle: &Puzzle) -> String {
    let (mover, name) = (puzzle.position.turn(), |mv| words::move_name(puzzle.position.game(), mv));
    let named = |moves: &[Move]| moves.iter().map(|&mv| name(mv)).join(", ");
    let played = |line: &[Move]| {
        with_players(mover, line).map(|(side, mv)| format!("{side} {}", name(mv))).join(", ")
    };
    let (is_win, moves) = (puzzle.task == Task::Win, counted(puzzle.moves, "move", "moves"));
    let defence = match puzzle.outcome {
        Outcome::Win => "It even wins.",
        Outcome::Draw => "It draws.",
        _ => "No loss was found after it.",
    };
    let unsettled = match puzzle.unsettled.len() {
        ..=8 => named(&puzzle.unsettled),
        many => format!("each of {many} other moves"),
    };
    let lines = [
        (
            if puzzle.solutions.len() == 1 { "Solution: " } else { "Solutions: " },
            named(&puzzle.solutions),
        ),
        ("Line: ", played(if is_win { &puzzle.line } else { &[] })),
        ("Slower wins: ", named(&puzzle.slower)),
        ("Too hard to tell if it wins more slowly: ", unsettled),
        (
            "",
            if is_win {
                String::new()
            } else {
                format!("{defence} Any other move loses within {moves}.")
            },
        ),
        ("Trap: ", played(&puzzle.trap)),
    ];
    let lines = lines.into_iter().filter(|(_, text)| !text.is_empty());
    lines.map(|(label, text)| format!("# {label}{text}\n")).collect()
}

pub fn json(puzzle: &Puzzle) -> String {
    to_line(&JsonPuzzle::new(puzzle))
}

impl JsonPuzzle {
    fn new(puzzle @ Puzzle { position, solutions, line, .. }: &Puzzle) -> Self {
        let (game, is_win) = (position.game(), puzzle.task == Task::Win);
        Self {
            position: position.into(),
            ending: puzzle.outcome.into(),
            first_solution: NamedMove::new(game, solutions[0]),
            plies: is_win.then_some(line.len()),
            line: names(game, line),
            solutions: moves(game, solutions),
            task: if is_win { "win" } else { "defend" },
            difficulty: puzzle.difficulty,
            slower: moves(game, &puzzle.slower),
            unsettled: moves(game, &puzzle.unsettled),
            trap: names(game, &puzzle.trap),
        }
    }
}
