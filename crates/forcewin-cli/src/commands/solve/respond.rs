//! From one job to all that is printed about it.

use std::io::ErrorKind;
use std::mem;
use std::sync::Mutex;
use std::time::Duration;

use forcewin::{Answer, Outcome, Position, ProofError, Question, Solver};

use super::proof::{self, ProofFile};
use super::sgf::SgfFile;
use super::text::Text;
use super::{Args, json};
use crate::diagram::Palette;
use crate::exit::Status;
use crate::report;
use crate::source::{BadInput, Job};

/// What each extra for a person may cost. The time is only a backstop for slow nodes.
const EXTRA_NODES: u64 = 20_000;
const EXTRA_TIME: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Response {
    /// For standard output.
    pub output: String,
    /// For standard error.
    pub complaint: Option<String>,
    pub status: Status,
}

impl Response {
    /// This response, and then `next`.
    fn and(self, next: Self) -> Self {
        Self {
            output: self.output + &next.output,
            complaint: self.complaint.into_iter().chain(next.complaint).reduce(|a, b| a + &b),
            status: self.status.max(next.status),
        }
    }
}

/// The files to write about the one position.
#[derive(Default)]
pub struct Files {
    pub proof: Option<ProofFile>,
    pub sgf: Option<SgfFile>,
}

pub struct Responder {
    args: Args,
    question: Question,
    palette: Palette,
    /// They wait here until the position takes them.
    files: Mutex<Files>,
}

impl Responder {
    pub fn new(args: Args, files: Files) -> Self {
        let (question, palette) = (args.question(), Palette::for_stdout());
        Self { args, question, palette, files: Mutex::new(files) }
    }

    pub fn respond(&self, job: Job, solver: &mut Solver) -> Response {
        match job {
            Ok(entry) => self.solve(&entry.position, solver),
            Err(bad) => self.refuse(&bad),
        }
    }

    fn solve(&self, position: &Position, solver: &mut Solver) -> Response {
        // The choice among equal moves and the reach of a limit must not depend on earlier input.
        solver.forget();
        let files = mem::take(&mut *self.files.lock().expect("no other worker has panicked"));
        let takes_stdout = files.proof.as_ref().is_some_and(|file| file.output().is_stdout())
            || files.sgf.as_ref().is_some_and(|file| file.output().is_stdout());
        let response = match (files.proof, files.sgf) {
            (None, None) => self.present(position, solver.solve(position, &self.question), solver),
            (Some(proof), None) => self.prove(position, proof, solver),
            (proof, Some(sgf)) => self.show(position, sgf, proof, solver),
        };
        if !takes_stdout {
            return response;
        }
        // Nothing may follow the file, so the answer moves to standard error.
        let complaint = Some(response.output + &response.complaint.unwrap_or_default());
        Response { output: String::new(), complaint, status: response.status }
    }

    fn show(
        &self,
        position: &Position,
        sgf: SgfFile,
        proof: Option<ProofFile>,
        solver: &mut Solver,
    ) -> Response {
        let (answer, mut receipt) = sgf.write(solver, position, &self.question);
        if self.args.json {
            receipt.output.clear();
        }
        let response = match proof {
            None => self.present(position, answer, solver),
            Some(file) if answer.stopped.is_none() => self.prove(position, file, solver),
            Some(_) => {
                let complaint = Some(report::warning(&proof::excuse(answer.stopped)));
                Response { complaint, ..self.present(position, answer, solver) }
            }
        };
        response.and(receipt)
    }

    fn prove(&self, position: &Position, file: ProofFile, solver: &mut Solver) -> Response {
        let (name, receipt, is_stdout) =
            (file.name().to_owned(), file.receipt(), file.output().is_stdout());
        match file.write(solver, position, &self.question) {
            Ok(answer) => {
                let mut response = self.present(position, answer, solver);
                if !self.args.json {
                    response.output += &receipt;
                }
                response
            }
            Err(ProofError::Unproved(answer)) => {
                let complaint = Some(report::warning(&proof::excuse(answer.stopped)));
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
        let cheap = self.args.goal().nodes(EXTRA_NODES).time(EXTRA_TIME);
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
        let output = if self.args.json { crate::json::error(bad) } else { String::new() };
        Response { output, complaint: Some(bad.complaint()), status: Status::BadInput }
    }
}
