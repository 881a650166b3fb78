//! `forcewin bench`: a fixed workload, whose node count changes only when the search does.

use std::io::{self, Write};
use std::time::Duration;

use forcewin::{Position, Question, Solver, notation};
use forcewin_view::words::grouped;

use crate::exit::Status;
use crate::report;

const EXAMPLES: &str = "\
Examples:
  forcewin bench                 Show each position, then the total and the speed
  forcewin bench | tail -n 3     Show the totals alone";

const TABLE_BYTES: usize = 16 << 20;

#[derive(Clone, Copy, PartialEq)]
enum Ask {
    Outcome,
    Distance,
}

/// Games and positions that between them use every rule, and boards small and large.
const WORKLOAD: &[(&str, &str, Ask)] = &[
    ("4,4,4", "empty", Ask::Outcome),
    ("4,4,3", "empty", Ask::Distance),
    ("5,5,4", "empty", Ask::Outcome),
    ("8,4,4", "empty", Ask::Outcome),
    ("10,5,5", "empty", Ask::Outcome),
    ("5,5,4,exact", "empty", Ask::Outcome),
    ("5,5,3,exact", "empty", Ask::Distance),
    ("15,15,5", "j5g7h6i7d9h8i9f7h7g9j6", Ask::Outcome),
    ("15,15,5", "d5g5g7e8d11h6i7f6e7f7", Ask::Outcome),
    ("6,4,4,gravity", "empty", Ask::Distance),
    ("6,5,4,gravity", "empty", Ask::Outcome),
    ("7,6,4,gravity", "5777131474464", Ask::Distance),
    ("7,6,4,gravity", "76753545", Ask::Distance),
];

/// Run a fixed workload on one thread, and print its node count and speed
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {}

pub fn run(Args {}: Args) -> io::Result<Status> {
    measure(&mut io::stdout().lock()).map_err(report::unwritten)?;
    Ok(Status::Answered)
}

fn measure(out: &mut impl Write) -> io::Result<()> {
    let mut solver = Solver::new().book(None).memory(TABLE_BYTES);
    let (mut nodes, mut elapsed) = (0, Duration::ZERO);
    for &(game, text, ask) in WORKLOAD {
        solver.forget();
        let question = Question::new().shortest(ask == Ask::Distance);
        let answer = solver.solve(&position(game, text), &question);
        let count = grouped(answer.nodes);
        writeln!(out, "{game:<15} {text:<24} {:<4} {count:>11} nodes", answer.outcome)?;
        nodes += answer.nodes;
        elapsed += answer.elapsed;
    }
    writeln!(out, "\nnodes: {nodes}")?;
    writeln!(out, "seconds: {:.3}", elapsed.as_secs_f64())?;
    writeln!(out, "nodes a second: {:.0}", nodes as f64 / elapsed.as_secs_f64())
}

fn position(game: &str, text: &str) -> Position {
    let game = game.parse().expect("the workload names valid games");
    notation::parse(text, Some(game), None).expect("the workload holds valid positions")
}
