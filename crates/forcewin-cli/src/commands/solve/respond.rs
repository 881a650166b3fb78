//! From one job to all that is printed about it.

use std::io::ErrorKind;
use std::mem;
use std::sync::Mutex;

use forcewin::notation::Entry;
use forcewin::{Answer, Position, ProofError, Question, Solver, Threats};
use forcewin_analysis::extras::add_cheap_extras;
use forcewin_view::answer::{Picture, Text, json};
use forcewin_view::diagram::Palette;
use forcewin_view::naming;

use super::files::{Files, write_picture, write_trees};
use super::response::Response;
use crate::exit::Status;
use crate::proof_file::{self, ProofFile};
use crate::report;
use crate::source::{BadInput, Job};
use crate::variations::TreeFile;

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
            Ok(entry) => self.solve(&entry, solver),
            Err(bad) => self.refuse(&bad),
        }
    }

    fn solve(&self, entry: &Entry, solver: &mut Solver) -> Response {
        let position = &entry.position;
        // The choice among equal moves and the reach of a limit must not depend on earlier input.
        solver.forget();
        let files = mem::take(&mut *self.files.lock().expect("no other worker has panicked"));
        let (takes_stdout, Files { proof, trees, picture }) = (files.takes_stdout(), files);
        let (response, answer) = match proof {
            _ if !trees.is_empty() => self.show(entry, trees, proof, solver),
            Some(proof) => self.prove(entry, proof, None, solver),
            None => {
                let answer = solver.solve(position, &self.question);
                (self.present(entry, answer.clone(), None, solver), Some(answer))
            }
        };
        let drawn = picture.zip(answer).map(|(file, ref answer)| {
            let caption = &self.text(position, answer, None).verdict();
            // A draw has no line, but a move.
            let line =
                if answer.line.is_empty() { answer.best_move.as_slice() } else { &answer.line };
            self.quietly(write_picture(file, &Picture { position, line, caption }.to_string()))
        });
        let response = response.and(drawn.unwrap_or_default());
        if takes_stdout { response.on_stderr() } else { response }
    }

    /// A receipt is not for a program.
    fn quietly(&self, receipt: Response) -> Response {
        if self.is_json { Response { output: String::new(), ..receipt } } else { receipt }
    }

    fn show(
        &self,
        entry: &Entry,
        trees: Vec<TreeFile>,
        proof: Option<ProofFile>,
        solver: &mut Solver,
    ) -> (Response, Option<Answer>) {
        let (answer, is_stopped, receipt) =
            write_trees(trees, solver, &entry.position, &self.question);
        let missing = is_stopped.then_some("the tree of variations");
        let response = match proof {
            None => self.present(entry, answer.clone(), missing, solver),
            Some(file) if !is_stopped => self.prove(entry, file, Some(answer.clone()), solver).0,
            Some(_) => {
                let complaint = Some(report::warning(&proof_file::excuse(answer.stopped)));
                Response { complaint, ..self.present(entry, answer.clone(), missing, solver) }
            }
        };
        (response.and(self.quietly(receipt)), Some(answer))
    }

    /// Writes the proof, and presents the answer that is `known` already, or else the one it gives.
    fn prove(
        &self,
        entry: &Entry,
        file: ProofFile,
        known: Option<Answer>,
        solver: &mut Solver,
    ) -> (Response, Option<Answer>) {
        let (name, receipt, is_stdout) =
            (file.name().to_owned(), file.receipt(), file.output().is_stdout());
        let question = match known {
            Some(_) => self.question.clone().shortest(false).all_moves(false).line(false),
            None => self.question.clone(),
        };
        match file.prove(solver, &entry.position, &question) {
            Ok(answer) => {
                let (answer, receipt) =
                    (known.unwrap_or(answer), Response { output: receipt, ..Response::default() });
                (
                    self.present(entry, answer.clone(), None, solver).and(self.quietly(receipt)),
                    Some(answer),
                )
            }
            Err(ProofError::Unproved(answer)) => {
                let (stopped, mut answer) = (answer.stopped, known.unwrap_or(*answer));
                answer.stopped = stopped.or(answer.stopped);
                let complaint = Some(report::warning(&proof_file::excuse(stopped)));
                (
                    Response {
                        complaint,
                        ..self.present(entry, answer.clone(), Some("the proof"), solver)
                    },
                    Some(answer),
                )
            }
            Err(ProofError::Write(error)) if is_stdout && error.kind() == ErrorKind::BrokenPipe => {
                (Response::default(), None)
            }
            Err(error) => {
                let complaint = Some(report::error(&proof_file::unwritten(&name, &error), None));
                (Response { output: String::new(), complaint, status: Status::BadInput }, None)
            }
        }
    }

    /// `file` is what a limit has prevented beside the answer, as a sentence calls it.
    pub fn present(
        &self,
        entry: &Entry,
        mut answer: Answer,
        file: Option<&str>,
        solver: &mut Solver,
    ) -> Response {
        let position = &entry.position;
        let status = if answer.stopped.is_some() { Status::LimitReached } else { Status::Answered };
        let output = if self.is_json {
            json(position, &self.question, &answer)
        } else {
            add_cheap_extras(solver, position, &self.question, &mut answer);
            naming::annotated(self.text(position, &answer, file).to_string(), entry.naming)
        };
        Response { output, complaint: None, status }
    }

    fn text<'a>(
        &'a self,
        position: &'a Position,
        answer: &'a Answer,
        file: Option<&'a str>,
    ) -> Text<'a> {
        let Self { question, palette, .. } = self;
        Text { position, answer, question, file, palette, spell: report::option }
    }

    fn refuse(&self, bad: &BadInput) -> Response {
        let output = if self.is_json { bad.json() } else { String::new() };
        Response { output, complaint: Some(bad.complaint()), status: Status::BadInput }
    }
}
