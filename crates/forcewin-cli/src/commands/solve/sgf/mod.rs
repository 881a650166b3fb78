//! `--sgf`: a win as a tree of variations, for Gomoku programs to open.
//!
//! The proof's text becomes a [`strategy`], that is played out as a [`tree`], and that is written
//! as [`text`].

mod strategy;
mod text;
mod tree;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use forcewin::{Answer, Cell, Outcome, Player, Position, ProofError, Question, Reason, Solver};

use super::respond::Response;
use crate::exit::{Failure, Status};
use crate::output::Output;
use crate::report::{self, counted};
use crate::{destination, input, limits};
use strategy::Strategy;
use text::Sgf;
use tree::{ROOT, Tree};

const CONTENT: &str = "the variations";

/// The time for all the lines that the proof does not spell out.
const PLAY_OUT_TIME: Duration = Duration::from_secs(10);

pub struct SgfFile {
    name: String,
    output: Output,
}

impl SgfFile {
    pub fn create(path: &Path, inputs: &[OsString]) -> Result<Self, Failure> {
        Ok(Self { name: input::name_of(path), output: destination::open(path, inputs, CONTENT)? })
    }

    pub fn output(&self) -> &Output {
        &self.output
    }

    /// Answers the question and writes the file, if it is a win for either side. The response says
    /// what became of the file.
    pub fn write(
        self,
        solver: &mut Solver,
        position: &Position,
        question: &Question,
    ) -> (Answer, Response) {
        let mut strategy = Strategy::new(position.game());
        let answer = match solver.prove(position, question, &mut strategy) {
            Ok(answer) => answer,
            Err(ProofError::Unproved(answer)) => *answer,
            // The strategy has all that it can use, and the table has the answer.
            Err(_) => solver.solve(position, question),
        };
        let winner = match (answer.stopped, answer.outcome) {
            (None, Outcome::Win) => position.turn(),
            (None, Outcome::Loss) => position.turn().opponent(),
            (None, Outcome::Draw) => return (answer, unwritten("a draw has no win to show")),
            (None, _) => return (answer, unwritten("there is no such win")),
            (Some(reason), _) => return (answer, unwritten(limits::advice(reason))),
        };
        if let (Outcome::Win, Some(best)) = (answer.outcome, answer.best_move)
            && strategy.first_move() != Some(best)
        {
            match starting_with(best, solver, position, question) {
                Ok(better) => strategy = better,
                Err(Reason::Interrupted) => return (answer, interrupted()),
                Err(_) => {}
            }
        }
        let (began, mut is_interrupted) = (Instant::now(), false);
        let tree = Tree::grow(position, winner, &strategy, |position| {
            let time = PLAY_OUT_TIME.saturating_sub(began.elapsed());
            let answer = solver.solve(position, &Question::new().line(true).time(time));
            is_interrupted |= answer.stopped == Some(Reason::Interrupted);
            answer.line
        });
        if is_interrupted {
            return (answer, interrupted());
        }
        (answer, self.save(position, winner, tree))
    }

    fn save(self, start: &Position, winner: Player, mut tree: Tree) -> Response {
        let Self { name, mut output } = self;
        let side = if winner == Player::X { "Black (x)" } else { "White (o)" };
        tree.nodes[ROOT].comments.insert(0, format!("{side} wins."));
        let warning = (tree.cuts > 0).then(|| {
            let places = counted(tree.cuts, "place", "places");
            tree.comment(ROOT, &format!("Some defences are left out, at {places} marked Cut here."));
            report::warning(&format!(
                "{name} leaves out some defences, at {places} marked `Cut here`; --proof has them all"
            ))
        });
        let text = Sgf { start, tree: &tree }.to_string();
        match output.write_all(text.as_bytes()).and_then(|()| output.finish()) {
            Ok(()) => {
                let variations = counted(tree.variations, "variation", "variations");
                let output = format!("# Wrote {variations} to {name}.\n");
                Response { output, complaint: warning, status: Status::Answered }
            }
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Response::default(),
            Err(error) => {
                let cause = destination::cannot_write(CONTENT, &name, &report::cause(&error));
                let complaint = Some(report::error(&cause, None));
                Response { complaint, status: Status::BadInput, ..Response::default() }
            }
        }
    }
}

/// A strategy that opens with the winning move `first`. A proof is free to choose another.
fn starting_with(
    first: Cell,
    solver: &mut Solver,
    position: &Position,
    question: &Question,
) -> Result<Strategy, Reason> {
    let after = position.play(first).expect("the winning move is legal");
    let question = question.clone().within(None).threats(None);
    let question = question.all_moves(false).shortest(false).line(false);
    let mut strategy = Strategy::after(position.game(), first);
    match solver.prove(&after, &question, &mut strategy) {
        Err(ProofError::Unproved(answer)) => Err(answer.stopped.unwrap_or(Reason::NoSuchWin)),
        _ => Ok(strategy),
    }
}

fn interrupted() -> Response {
    unwritten(limits::advice(Reason::Interrupted))
}

fn unwritten(cause: &str) -> Response {
    let complaint = Some(report::warning(&format!("no SGF file was written: {cause}")));
    Response { complaint, ..Response::default() }
}
