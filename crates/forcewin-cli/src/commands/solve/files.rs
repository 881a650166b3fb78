//! The files to write about one position, and what is said of each.

use std::io;

use forcewin::notation::Entry;
use forcewin::{Answer, Outcome, ProofError, Reason, Solver};
use forcewin_analysis::variations::{Tree, variations};
use forcewin_view::answer::Picture;
use forcewin_view::words::counted;

use super::Args;
use super::respond::Responder;
use crate::batch::Response;
use crate::exit::{Status, is_unwanted};
use crate::output::Output;
use crate::variations::TreeFile;
use crate::{limits, report};

pub struct Files {
    pub proof: Option<Output>,
    pub outline: Option<Output>,
    trees: Vec<TreeFile>,
    picture: Option<Output>,
    pub takes_stdout: bool,
}

impl Files {
    pub fn open(args: &Args, entry: &Entry) -> io::Result<Self> {
        let outputs = args.destinations().open_all(args.file_options())?;
        let takes_stdout = outputs.iter().flatten().any(Output::is_stdout);
        let [proof, outline, sgf, lib, picture] = outputs;
        let trees = TreeFile::all([sgf, lib], &entry.start, &entry.moves)?;
        Ok(Self { proof, outline, trees, picture, takes_stdout })
    }

    /// Answers the question, and writes each file for which the limits leave room.
    pub fn write(self, entry: &Entry, solver: &mut Solver, responder: &Responder) -> Response {
        let (position, mut question) = (&entry.position, responder.question.clone());
        // The answer so far, the file that a limit has prevented, and what is said of the files.
        let (mut known, mut missing, mut receipts) = (None::<Answer>, None, Response::default());
        if !self.trees.is_empty() {
            let (answer, tree) = variations(solver, position, &question);
            if matches!(tree, Err(Outcome::Unknown(why)) if why != Reason::NoSuchWin) {
                missing = Some("the tree of variations");
            }
            receipts =
                self.trees.into_iter().map(|file| save(file, &tree)).fold(receipts, Response::and);
            (known, question) =
                (Some(answer), question.shortest(false).all_moves(false).line(false));
        }
        if let Some(mut file) = self.proof {
            let proved = match &known {
                Some(answer) if missing.is_some() => {
                    Err(ProofError::Unproved(answer.clone().into()))
                }
                _ => solver.prove(position, &question, &mut file),
            };
            let receipt = match proved {
                Ok(answer) => {
                    known.get_or_insert(answer);
                    written(file.receipt(), file.finish())
                }
                Err(ProofError::Unproved(answer)) => {
                    let stopped = answer.stopped;
                    let answer = known.get_or_insert(*answer);
                    answer.stopped = stopped.or(answer.stopped);
                    missing.get_or_insert("the proof");
                    let no_win = "there is no such win, so there is nothing to prove";
                    let cause = stopped.map_or(no_win.into(), limits::way_out);
                    Response::warning(&format!("no proof was written: {cause}"))
                }
                Err(ProofError::Write(error)) => return written(String::new(), Err(error)),
                Err(other) => return written(String::new(), Err(io::Error::other(other))),
            };
            receipts = receipt.and(receipts);
        }
        let answer = known.unwrap_or_else(|| solver.solve(position, &question));
        if let Some(file) = self.picture {
            let caption = &responder.text(position, &answer, None).verdict();
            // A draw has no line, but a move.
            let line =
                if answer.line.is_empty() { answer.best_move.as_slice() } else { &answer.line };
            let svg = Picture { position, line, caption }.to_string();
            receipts = receipts.and(written(file.receipt(), file.save(svg.as_bytes())));
        }
        let response = responder.present(entry, answer, missing, solver);
        response.with_receipts(receipts, responder.is_json, self.takes_stdout)
    }
}

/// Saves the tree of a win for either side, or says why there is none.
fn save(file: TreeFile, tree: &Result<Tree, Outcome>) -> Response {
    let unwritten =
        |cause: &str| Response::warning(&format!("no {} was written: {cause}", file.kind()));
    let tree = match tree {
        Ok(tree) => tree,
        Err(Outcome::Unknown(Reason::NoSuchWin)) => return unwritten("there is no such win"),
        Err(Outcome::Unknown(reason)) => return unwritten(&limits::way_out(*reason)),
        Err(_) => return unwritten("a draw has no win to show"),
    };
    let (name, places) = (file.output.name(), counted(tree.cuts, "place", "places"));
    let receipt =
        format!("# Wrote {} to {name}.\n", counted(tree.variations, "variation", "variations"));
    match file.save(tree) {
        Ok(()) if tree.cuts > 0 => written(receipt, Ok(())).and(Response::warning(&format!(
            "{name} leaves out some defences, at {places} marked `Cut here`; --proof has them all"
        ))),
        saved => written(receipt, saved),
    }
}

/// The `receipt` for a file, or else the error.
fn written(receipt: String, result: io::Result<()>) -> Response {
    match result {
        Ok(()) => Response { output: receipt, ..Response::default() },
        Err(error) if is_unwanted(&error) => Response::default(),
        Err(error) => {
            let complaint = report::error(&error.to_string(), None);
            Response { complaint, status: Status::BadInput, ..Response::default() }
        }
    }
}
