//! Answering any number of positions.
//!
//! One thread reads them ([`crate::source`]), workers answer them ([`pool`]), and the main thread
//! prints the answers in order ([`print`]).

mod pool;
mod print;

use std::io;

use forcewin::notation::Entry;
use forcewin::{Solver, Threats};

use crate::exit::Status;
use crate::report;
use crate::source::Job;

/// What a command does with each position.
pub trait Respond: Send + Sync + 'static {
    fn is_json(&self) -> bool;

    /// The threats to which its searches are limited.
    fn threats(&self) -> Option<Threats> {
        None
    }

    fn answer(&self, entry: &Entry, solver: &mut Solver) -> Response;

    fn respond(&self, job: Job, solver: &mut Solver) -> Response {
        match job {
            Ok(entry) => {
                // The choice among equal moves and the reach of a limit must not depend on earlier input.
                solver.forget();
                self.answer(&entry, solver)
            }
            Err(bad) => {
                let output = if self.is_json() { bad.json() } else { String::new() };
                Response { output, complaint: bad.complaint(), status: Status::BadInput }
            }
        }
    }
}

pub fn run(
    jobs: impl Iterator<Item = Job> + Send + 'static,
    responder: impl Respond,
    solver: Solver,
) -> io::Result<Status> {
    let (monitor, is_text) = (solver.watched_by().clone(), !responder.is_json());
    print::responses(pool::start(jobs, responder, solver)?, &monitor, is_text)
}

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
