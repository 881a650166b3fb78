//! From one job to all that is printed about it.

use forcewin::notation::Entry;
use forcewin::{Answer, Position, Question, Solver};
use forcewin_analysis::extras::add_cheap_extras;
use forcewin_view::answer::{Text, json};
use forcewin_view::diagram::Palette;
use forcewin_view::naming;

use crate::exit::Status;
use crate::report;
use crate::source::Job;

/// All that is printed about one job.
#[derive(Default)]
pub struct Response {
    /// For standard output.
    pub output: String,
    /// For standard error.
    pub complaint: String,
    pub status: Status,
}

impl Response {
    pub fn warning(text: &str) -> Self {
        Self { complaint: report::warning(text), ..Self::default() }
    }

    /// This answer, and then what has become of its files. A program gets no receipts, and if a file
    /// `takes_stdout` the answer moves, since nothing may follow that.
    pub fn with_receipts(self, receipts: Self, is_json: bool, takes_stdout: bool) -> Self {
        let all =
            self.and(if is_json { Self { output: String::new(), ..receipts } } else { receipts });
        if !takes_stdout {
            return all;
        }
        Self { output: String::new(), complaint: all.output + &all.complaint, status: all.status }
    }

    /// This response, and then `next`.
    pub fn and(self, next: Self) -> Self {
        Self {
            output: self.output + &next.output,
            complaint: self.complaint + &next.complaint,
            status: self.status.max(next.status),
        }
    }
}

pub struct Responder {
    pub question: Question,
    pub is_json: bool,
    pub palette: Palette,
}

impl Responder {
    pub fn respond(&self, job: Job, solver: &mut Solver) -> Response {
        match job {
            Ok(entry) => {
                // The choice among equal moves and the reach of a limit must not depend on earlier input.
                solver.forget();
                self.present(&entry, solver.solve(&entry.position, &self.question), None, solver)
            }
            Err(bad) => {
                let output = if self.is_json { bad.json() } else { String::new() };
                Response { output, complaint: bad.complaint(), status: Status::BadInput }
            }
        }
    }

    /// Puts an answer into words or JSON. `file` names an output that a limit has kept from being written.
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
        Response { output, complaint: String::new(), status }
    }

    pub fn text<'a>(
        &'a self,
        position: &'a Position,
        answer: &'a Answer,
        file: Option<&'a str>,
    ) -> Text<'a> {
        let Self { question, palette, .. } = self;
        Text { position, answer, question, file, palette, spell: report::option }
    }
}
