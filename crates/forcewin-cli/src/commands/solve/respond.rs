//! From one job to all that is printed about it.

use std::io::ErrorKind;
use std::mem;
use std::sync::Mutex;

use forcewin::{Answer, Position, ProofError, Question, Solver, Threats};
use forcewin_analysis::extras::add_cheap_extras;
use forcewin_view::answer::{Text, json};
use forcewin_view::diagram::Palette;

use super::proof::{self, ProofFile};
use super::response::Response;
use super::sgf::SgfFile;
use crate::exit::Status;
use crate::report;
use crate::source::{BadInput, Job};

/// The files to write about the one position.
#[derive(Default)]
pub struct Files {
    pub proof: Option<ProofFile>,
    pub sgf: Option<SgfFile>,
}

pub struct Responder {
    question: Question,
    is_json: bool,
    palette: Palette,
    /// They wait here until the position takes them.
    files: Mutex<Files>,
}

impl Responder {
    pub fn new(question: Question, is_json: bool, files: Files) -> Self {
        Self { question, is_json, palette: report::palette(), files: Mutex::new(files) }
    }

    pub fn threats(&self) -> Option<Threats> {
        self.question.threats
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
            (None, None) => {
                self.present(position, solver.solve(position, &self.question), None, solver)
            }
            (Some(proof), None) => self.prove(position, proof, None, solver),
            (proof, Some(sgf)) => self.show(position, sgf, proof, solver),
        };
        if takes_stdout { response.on_stderr() } else { response }
    }

    fn show(
        &self,
        position: &Position,
        sgf: SgfFile,
        proof: Option<ProofFile>,
        solver: &mut Solver,
    ) -> Response {
        let (answer, is_stopped, mut receipt) = sgf.write(solver, position, &self.question);
        if self.is_json {
            receipt.output.clear();
        }
        let missing = is_stopped.then_some("the tree of variations");
        let response = match proof {
            None => self.present(position, answer, missing, solver),
            Some(file) if !is_stopped => self.prove(position, file, Some(answer), solver),
            Some(_) => {
                let complaint = Some(report::warning(&proof::excuse(answer.stopped)));
                Response { complaint, ..self.present(position, answer, missing, solver) }
            }
        };
        response.and(receipt)
    }

    /// Writes the proof, and presents the answer that is `known` already, or else the one it gives.
    fn prove(
        &self,
        position: &Position,
        file: ProofFile,
        known: Option<Answer>,
        solver: &mut Solver,
    ) -> Response {
        let (name, receipt, is_stdout) =
            (file.name().to_owned(), file.receipt(), file.output().is_stdout());
        let question = match known {
            Some(_) => self.question.clone().shortest(false).all_moves(false).line(false),
            None => self.question.clone(),
        };
        match file.prove(solver, position, &question) {
            Ok(answer) => {
                let mut response = self.present(position, known.unwrap_or(answer), None, solver);
                if !self.is_json {
                    response.output += &receipt;
                }
                response
            }
            Err(ProofError::Unproved(answer)) => {
                let (stopped, mut answer) = (answer.stopped, known.unwrap_or(*answer));
                answer.stopped = stopped.or(answer.stopped);
                let complaint = Some(report::warning(&proof::excuse(stopped)));
                Response { complaint, ..self.present(position, answer, Some("the proof"), solver) }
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

    /// `file` is what a limit has prevented beside the answer, as a sentence calls it.
    pub fn present(
        &self,
        position: &Position,
        mut answer: Answer,
        file: Option<&str>,
        solver: &mut Solver,
    ) -> Response {
        let status = if answer.stopped.is_some() { Status::LimitReached } else { Status::Answered };
        let output = if self.is_json {
            json(position, &self.question, &answer)
        } else {
            let Self { question, palette, .. } = self;
            add_cheap_extras(solver, position, question, &mut answer);
            Text { position, answer: &answer, question, file, palette, spell: report::option }
                .to_string()
        };
        Response { output, complaint: None, status }
    }

    fn refuse(&self, bad: &BadInput) -> Response {
        let output = if self.is_json { bad.json() } else { String::new() };
        Response { output, complaint: Some(bad.complaint()), status: Status::BadInput }
    }
}
