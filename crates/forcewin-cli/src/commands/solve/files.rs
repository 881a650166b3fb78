//! The files to write about one position, and what is said of each.

use std::io::ErrorKind;

use forcewin::notation::Entry;
use forcewin::{Answer, Outcome, Position, Question, Reason, Solver};
use forcewin_analysis::variations::{Tree, variations};
use forcewin_view::words::counted;

use super::Args;
use super::response::Response;
use crate::destination::{self, Draft};
use crate::exit::{Failure, Status};
use crate::kind::Kind;
use crate::output::Output;
use crate::proof_file::ProofFile;
use crate::variations::TreeFile;
use crate::{limits, report};

#[derive(Default)]
pub struct Files {
    pub proof: Option<ProofFile>,
    pub trees: Vec<TreeFile>,
    pub picture: Option<Draft>,
}

impl Files {
    pub fn open(args: &Args, entry: &Entry) -> Result<Self, Failure> {
        let (places, trees) = (&args.destinations(), [args.sgf.as_deref(), args.lib.as_deref()]);
        let proof = args.proof.as_ref().map(|path| ProofFile::create(path, places, Kind::Proof));
        let picture = args.svg.as_ref().map(|path| Draft::open(path, places, Kind::Picture));
        let files = Self {
            proof: proof.transpose()?,
            trees: TreeFile::open(trees, places, (&entry.start, &entry.moves))?,
            picture: picture.transpose()?,
        };
        destination::keep_apart(args.file_options().zip(files.outputs()))?;
        Ok(files)
    }

    pub fn takes_stdout(&self) -> bool {
        self.outputs().any(Output::is_stdout)
    }

    /// In the order of [`Args::file_options`].
    fn outputs(&self) -> impl Iterator<Item = &Output> {
        let drafts = self.trees.iter().map(|file| &file.draft).chain(&self.picture);
        self.proof.iter().map(ProofFile::output).chain(drafts.map(Draft::output))
    }
}

/// Answers the question and writes the files, if it is a win for either side. Says whether a limit
/// prevented them, and in the response what became of them.
pub fn write_trees(
    files: Vec<TreeFile>,
    solver: &mut Solver,
    position: &Position,
    question: &Question,
) -> (Answer, bool, Response) {
    let (answer, tree) = variations(solver, position, question);
    let is_stopped = matches!(tree, Err(Outcome::Unknown(why)) if why != Reason::NoSuchWin);
    let responses = files.into_iter().map(|file| match &tree {
        Ok(tree) => save(file, tree),
        Err(Outcome::Unknown(Reason::NoSuchWin)) => unwritten(&file, "there is no such win"),
        Err(Outcome::Unknown(reason)) => unwritten(&file, &limits::advice(*reason)),
        Err(_) => unwritten(&file, "a draw has no win to show"),
    });
    (answer, is_stopped, responses.fold(Response::default(), Response::and))
}

pub fn write_picture(file: Draft, svg: &str) -> Response {
    let output = format!("# Wrote the picture to {}.\n", file.name());
    file.save(svg.as_bytes()).map_or_else(failed, |()| Response { output, ..Response::default() })
}

fn save(file: TreeFile, tree: &Tree) -> Response {
    let name = file.draft.name();
    let complaint = (tree.cuts > 0).then(|| {
        let places = counted(tree.cuts, "place", "places");
        report::warning(&format!(
            "{name} leaves out some defences, at {places} marked `Cut here`; --proof has them all"
        ))
    });
    let output =
        format!("# Wrote {} to {name}.\n", counted(tree.variations, "variation", "variations"));
    file.save(tree).map_or_else(failed, |()| Response {
        output,
        complaint,
        status: Status::Answered,
    })
}

fn failed(failure: Failure) -> Response {
    if matches!(&failure, Failure::Output(error) if error.kind() == ErrorKind::BrokenPipe) {
        return Response::default();
    }
    let complaint = Some(report::error(&failure.to_string(), None));
    Response { complaint, status: Status::BadInput, ..Response::default() }
}

fn unwritten(file: &TreeFile, cause: &str) -> Response {
    let complaint = Some(report::warning(&format!("no {} was written: {cause}", file.kind())));
    Response { complaint, ..Response::default() }
}
