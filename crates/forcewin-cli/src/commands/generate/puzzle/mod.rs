//! Puzzles: x wins in exactly so many moves.

mod search;

use forcewin::{Monitor, Player, Solver};
use serde::Serialize;

use super::sinks::Sinks;
use super::{Args, End, Yield};
use crate::cases::Lines;
use crate::diagram::{Diagram, Palette};
use crate::exit::Failure;
use crate::json::{Move, Verdict, to_line};
use crate::progress::Progress;
use crate::report::{self, counted};
use search::{Demand, Finder, Puzzle};

/// The keys that `solve` has too mean the same.
#[derive(Serialize)]
struct JsonPuzzle {
    game: String,
    board: String,
    turn: String,
    #[serde(flatten)]
    verdict: Verdict,
    #[serde(rename = "move")]
    first_solution: Move,
    plies: usize,
    line: Vec<String>,
    solutions: Vec<Move>,
}

pub fn write(
    args: &Args,
    moves: usize,
    wanted: usize,
    solver: Solver,
    monitor: &Monitor,
    sinks: &mut Sinks,
) -> Result<Yield, Failure> {
    let lines = Lines::new(args.game);
    let mut finder = Finder::new(&lines, Demand { moves, unique: args.unique }, args.seed, solver);
    let mut progress = Progress::new(monitor);
    for count in 0..wanted {
        let puzzle = match finder.find(args.time.0, || progress.update(count)) {
            Ok(puzzle) => puzzle,
            Err(end) => return Ok(Yield { count, end }),
        };
        progress.suspend(|| match &mut sinks.answers {
            _ if args.json => sinks.boards.write(&json(&puzzle)),
            None => sinks.boards.write(&(question(&puzzle, count) + &solution(&puzzle))),
            Some(answers) => {
                sinks.boards.write(&question(&puzzle, count))?;
                answers.write(&(title(count) + "\n" + &solution(&puzzle)))
            }
        })?;
    }
    Ok(Yield { count: wanted, end: End::NoMoreFound })
}

fn title(earlier: usize) -> String {
    format!("{}# Puzzle {}", if earlier > 0 { "\n" } else { "" }, earlier + 1)
}

fn question(puzzle: &Puzzle, earlier: usize) -> String {
    let Puzzle { position, line, .. } = puzzle;
    let diagram = Diagram { position, marks: &[], palette: &Palette::for_stdout() };
    let (game, moves) = (report::game(position.game()), line.len().div_ceil(2));
    let moves = counted(moves, "move", "moves");
    format!("{}: {game}, x wins in {moves}\n{diagram}", title(earlier))
}

fn solution(puzzle: &Puzzle) -> String {
    let name = |&cell| report::move_name(puzzle.position.game(), cell);
    let solutions: Vec<_> = puzzle.solutions.iter().map(name).collect();
    let sides = [Player::X, Player::O].into_iter().cycle();
    let line: Vec<_> =
        sides.zip(&puzzle.line).map(|(side, cell)| format!("{side} {}", name(cell))).collect();
    let label = if solutions.len() == 1 { "Solution" } else { "Solutions" };
    format!("# {label}: {}\n# Line: {}\n", solutions.join(", "), line.join(", "))
}

fn json(puzzle: &Puzzle) -> String {
    let Puzzle { position, solutions, line } = puzzle;
    let game = position.game();
    to_line(&JsonPuzzle {
        game: game.to_string(),
        board: position.to_string(),
        turn: position.turn().to_string(),
        verdict: forcewin::Outcome::Win.into(),
        first_solution: Move::new(game, solutions[0]),
        plies: line.len(),
        line: line.iter().map(|&cell| game.move_name(cell)).collect(),
        solutions: solutions.iter().map(|&cell| Move::new(game, cell)).collect(),
    })
}
