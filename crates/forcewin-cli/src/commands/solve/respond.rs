//! From one job to all that is printed about it.

use std::io::ErrorKind;
use std::sync::Mutex;
use std::time::Duration;

use forcewin::{Answer, Outcome, Position, ProofError, Question, Solver};

use super::proof::{self, ProofFile};
use super::source::{BadInput, Job, Problem};
use super::text::Text;
use super::{Args, json};
use crate::diagram::Palette;
use crate::exit::Status;
use crate::report;

/// What each extra for a person may cost. The time is only a backstop for slow nodes.
const EXTRA_NODES: u64 = 20_000;
const EXTRA_TIME: Duration = Duration::from_millis(100);

const INPUT_HELP: &str = "give a file, or a position such as o.../.ox./.xxx/xooo";

pub struct Response {
    /// For standard output.
    pub output: String,
    /// For standard error.
    pub complaint: Option<String>,
    pub status: Status,
}

pub struct Responder {
    args: Args,
    question: Question,
    palette: Palette,
    /// Where the proof goes, until the one position takes it.
    proof: Mutex<Option<ProofFile>>,
}

impl Responder {
    pub fn new(args: Args, proof: Option<ProofFile>) -> Self {
        let (question, palette) = (args.question(), Palette::for_stdout());
        Self { args, question, palette, proof: Mutex::new(proof) }
    }

    pub fn respond(&self, job: Job, solver: &mut Solver) -> Response {
        match job {
            Ok(position) => self.solve(&position, solver),
            Err(bad) => self.refuse(&bad),
        }
    }

    fn solve(&self, position: &Position, solver: &mut Solver) -> Response {
        // The choice among equal moves and the reach of a limit must not depend on earlier input.
        solver.forget();
        let proof = self.proof.lock().expect("no other worker has panicked").take();
        match proof {
            None => self.present(position, solver.solve(position, &self.question), solver),
            Some(file) if file.is_stdout() => {
                // Nothing may follow a proof, so the answer moves to standard error.
                let Response { output, complaint, status } = self.prove(position, file, solver);
                let complaint = Some(output + &complaint.unwrap_or_default());
                Response { output: String::new(), complaint, status }
            }
            Some(file) => self.prove(position, file, solver),
        }
    }

    fn prove(&self, position: &Position, file: ProofFile, solver: &mut Solver) -> Response {
        let (name, receipt, is_stdout) = (file.name().to_owned(), file.receipt(), file.is_stdout());
        match file.write(solver, position, &self.question) {
            Ok(answer) => {
                let mut response = self.present(position, answer, solver);
                if !self.args.json {
                    response.output += &receipt;
                }
                response
            }
            Err(ProofError::Unproved(answer)) => {
                let complaint = Some(report::warning(proof::excuse(answer.stopped)));
                Response { complaint, ..self.present(position, *answer, solver) }
            }
            Err(ProofError::Write(error)) if is_stdout && error.kind() == ErrorKind::BrokenPipe => {
                Response { output: String::new(), complaint: None, status: Status::Answered }
            }
            Err(error) => {
                let complaint = Some(report::error(&proof::unwritten(&name, &error), None));
                Response { output: String::new(), complaint, status: Status::BadInput }
            }
        }
    }

    fn present(&self, position: &Position, mut answer: Answer, solver: &mut Solver) -> Response {
        let status = if answer.stopped.is_some() { Status::LimitReached } else { Status::Answered };
        let output = if self.args.json {
            json::answer(position, &answer, &self.args)
        } else {
            self.add_cheap_extras(position, &mut answer, solver);
            Text { position, answer: &answer, args: &self.args, palette: &self.palette }.to_string()
        };
        Response { output, complaint: None, status }
    }

    /// Adds a line and the other moves, if the warm table or the book yields them at little cost.
    fn add_cheap_extras(&self, position: &Position, answer: &mut Answer, solver: &mut Solver) {
        let is_decisive = matches!(answer.outcome, Outcome::Win | Outcome::Loss);
        let has_gravity = position.game().has_gravity();
        if !(is_decisive || has_gravity) || answer.stopped.is_some() || position.is_over() {
            return;
        }
        let cheap = Question::new().within(self.args.within).nodes(EXTRA_NODES).time(EXTRA_TIME);
        let outcome = answer.outcome;
        let mut ask = |question: Question| {
            Some(solver.solve(position, &question))
                .filter(|extra| extra.stopped.is_none() && extra.outcome == outcome)
        };
        if !self.args.line
            && is_decisive
            && let Some(extra) = ask(cheap.clone().shortest(self.args.shortest).line(true))
            && extra.best_move == answer.best_move
            && answer.plies.is_none_or(|plies| plies == extra.line.len())
        {
            answer.line = extra.line;
            answer.book |= extra.book;
        }
        if self.args.all || !(outcome == Outcome::Win || has_gravity) {
            return;
        }
        let all = cheap.all_moves(true);
        let scored = (has_gravity && self.args.shortest).then(|| ask(all.clone().shortest(true)));
        if let Some(extra) = scored.flatten().or_else(|| ask(all)) {
            answer.moves = extra.moves;
            answer.book |= extra.book;
        }
    }

    fn refuse(&self, bad: &BadInput) -> Response {
        let complaint = match &bad.problem {
            Problem::Unopened(cause) => report::error(cause, Some(INPUT_HELP)),
            Problem::Unreadable(error) => report::read_error(&bad.source, error),
        };
        let output = if self.args.json { json::error(bad) } else { String::new() };
        Response { output, complaint: Some(complaint), status: Status::BadInput }
    }
}
