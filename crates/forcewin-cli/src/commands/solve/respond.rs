//! From one job to all that is printed about it.

use std::io;
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use forcewin::{Answer, Outcome, Position, Question, Solver};

use super::diagram::Palette;
use super::source::{BadInput, Job, Problem};
use super::text::Text;
use super::{Args, json};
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
}

impl Responder {
    pub fn new(args: Args) -> Self {
        let palette = match AutoStream::choice(&io::stdout()) {
            ColorChoice::Never => Palette::PLAIN,
            _ => Palette::COLOUR,
        };
        Self { question: args.question(), args, palette }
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
        let mut answer = solver.solve(position, &self.question);
        let status = if answer.stopped.is_some() { Status::LimitReached } else { Status::Answered };
        let output = if self.args.json {
            json::answer(position, &answer, &self.args)
        } else {
            self.add_cheap_extras(position, &mut answer, solver);
            Text { position, answer: &answer, args: &self.args, palette: &self.palette }.to_string()
        };
        Response { output, complaint: None, status }
    }

    /// Adds a line and the other winning moves, if the warm table yields them at little cost.
    fn add_cheap_extras(&self, position: &Position, answer: &mut Answer, solver: &mut Solver) {
        let is_decisive = matches!(answer.outcome, Outcome::Win | Outcome::Loss);
        if !is_decisive || answer.stopped.is_some() || position.is_over() {
            return;
        }
        let cheap = Question::new().within(self.args.within).nodes(EXTRA_NODES).time(EXTRA_TIME);
        let outcome = answer.outcome;
        let mut ask = |question: Question| {
            Some(solver.solve(position, &question))
                .filter(|extra| extra.stopped.is_none() && extra.outcome == outcome)
        };
        if !self.args.line
            && let Some(extra) = ask(cheap.clone().shortest(self.args.shortest).line(true))
            && extra.best_move == answer.best_move
            && answer.plies.is_none_or(|plies| plies == extra.line.len())
        {
            answer.line = extra.line;
        }
        if !self.args.all
            && outcome == Outcome::Win
            && let Some(extra) = ask(cheap.all_moves(true))
        {
            answer.moves = extra.moves;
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
