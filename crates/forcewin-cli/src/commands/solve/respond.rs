//! From one job to all that is printed about it.

use forcewin::notation::Entry;
use forcewin::{Answer, Position, Question, Solver};
use forcewin_analysis::extras::add_cheap_extras;
use forcewin_view::answer::{Text, json};
use forcewin_view::diagram::Palette;
use forcewin_view::naming;

use super::response::Response;
use crate::exit::Status;
use crate::report;
use crate::source::Job;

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
                Response { output, complaint: Some(bad.complaint()), status: Status::BadInput }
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
