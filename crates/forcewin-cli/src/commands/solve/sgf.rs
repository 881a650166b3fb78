//! `--sgf`: a win as a tree of variations, for Gomoku programs to open.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;

use forcewin::{Answer, Outcome, Position, Question, Reason, Solver};
use forcewin_analysis::variations::{Tree, variations};
use forcewin_view::sgf::Sgf;
use forcewin_view::words::counted;

use super::response::Response;
use crate::exit::{Failure, Status};
use crate::output::Output;
use crate::{destination, input, limits, report};

const CONTENT: &str = "the variations";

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

    /// Answers the question and writes the file, if it is a win for either side. Says whether a
    /// limit prevented the file, and in the response what became of it.
    pub fn write(
        self,
        solver: &mut Solver,
        position: &Position,
        question: &Question,
    ) -> (Answer, bool, Response) {
        let (answer, tree) = variations(solver, position, question);
        let is_stopped = matches!(tree, Err(Outcome::Unknown(why)) if why != Reason::NoSuchWin);
        let response = match tree {
            Ok(tree) => self.save(position, &tree),
            Err(Outcome::Unknown(Reason::NoSuchWin)) => unwritten("there is no such win"),
            Err(Outcome::Unknown(reason)) => unwritten(&limits::advice(reason)),
            Err(_) => unwritten("a draw has no win to show"),
        };
        (answer, is_stopped, response)
    }

    fn save(self, start: &Position, tree: &Tree) -> Response {
        let Self { name, mut output } = self;
        let warning = (tree.cuts > 0).then(|| {
            let places = counted(tree.cuts, "place", "places");
            report::warning(&format!(
                "{name} leaves out some defences, at {places} marked `Cut here`; --proof has them all"
            ))
        });
        let text = Sgf { start, tree }.to_string();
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

fn unwritten(cause: &str) -> Response {
    let complaint = Some(report::warning(&format!("no SGF file was written: {cause}")));
    Response { complaint, ..Response::default() }
}
