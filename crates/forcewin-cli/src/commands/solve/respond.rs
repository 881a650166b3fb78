//! From one job to all that is printed about it.

use forcewin::notation::Entry;
use forcewin::{Answer, Position, Question, Solver, Threats};
use forcewin_analysis::extras::{add_cheap_extras, outlook};
use forcewin_view::answer::{Text, json};
use forcewin_view::diagram::Palette;
use forcewin_view::naming;

use crate::batch::{Respond, Response};
use crate::exit::Status;
use crate::report;

pub struct Responder {
    pub question: Question,
    pub is_json: bool,
    pub palette: Palette,
}

impl Respond for Responder {
    fn is_json(&self) -> bool {
        self.is_json
    }

    fn threats(&self) -> Option<Threats> {
        self.question.threats
    }

    fn answer(&self, entry: &Entry, solver: &mut Solver) -> Response {
        self.present(entry, solver.solve(&entry.position, &self.question), None, solver)
    }
}

impl Responder {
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
            let outlook = outlook(solver, position, &self.question, &answer);
            let text = Text { outlook: outlook.as_ref(), ..self.text(position, &answer, file) };
            naming::annotated(text.to_string(), entry.naming)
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
        Text { position, answer, question, file, outlook: None, palette, spell: report::option }
    }
}
