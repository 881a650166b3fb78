//! `--work` and `--outline`: one position as a long run.

use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

use forcewin::notation::Entry;
use forcewin::{Reason, Solver};
use forcewin_run::{Error, Limits, Run};
use forcewin_view::words::counted;

use super::Args;
use super::respond::Responder;
use super::response::Response;
use crate::destination::{Destinations, cannot_write};
use crate::exit::Failure;
use crate::kind::Kind;
use crate::proof_file::ProofFile;
use crate::{limits, progress, report};

/// A file to write at the end. It is tried at once, but a run that is killed must leave no draft.
struct Wanted<'a> {
    path: &'a Path,
    kind: Kind,
    destinations: &'a Destinations,
    /// A pipe or a device can be opened only once.
    open: Option<ProofFile>,
}

pub fn run(
    args: &Args,
    entry: &Entry,
    solver: Solver,
    responder: &Responder,
) -> Result<Response, Failure> {
    let (started, limits) = (Instant::now(), Limits::new(args.time.0, args.limits.nodes));
    let folder = args.work.as_deref();
    let (mut run, mut solver) =
        Run::open(&entry.position, folder, solver).map_err(|error| failure(args, error))?;
    if let Some(nodes) = args.job_nodes {
        run = run.job_nodes(nodes);
    }
    if let lines @ 1.. = run.damaged_lines() {
        let lines = counted(lines, "damaged line", "damaged lines");
        report::print(&report::warning(&format!(
            "the journal has {lines}; that work is done again"
        )));
    }
    let destinations = args.destinations();
    let [outline, proof] = Wanted::both(args, &destinations)?;
    let takes_stdout = [&outline, &proof].into_iter().flatten().any(Wanted::is_stdout);
    let mut missing = proof.as_ref().or(outline.as_ref()).map(|file| file.kind.name());

    let mut receipts = String::new();
    let worked = run.search(&solver, &limits, &progress::note).and_then(|()| {
        if let (Some(file), Some(outline)) = (outline, run.outline()) {
            let written = file.open().and_then(|mut file| {
                file.write_all(outline.to_string().as_bytes()).and_then(|()| file.finish())
            });
            receipts += &written.map_err(Error::Output)?;
        }
        if let Some(file) = proof {
            let file = run.prove(&solver, &limits, || file.open(), &progress::note)?;
            receipts += &file.finish().map_err(Error::Output)?;
        }
        missing = None;
        Ok(())
    });
    progress::rest();
    let stopped = match worked {
        Ok(()) => None,
        Err(Error::Stopped(reason)) => Some(reason),
        Err(error) => return Err(failure(args, error)),
    };
    let mut answer = run.answer(stopped);
    answer.elapsed = started.elapsed();
    let mut response = responder.present(entry, answer, missing, &mut solver);
    response.complaint = stopped.map(|reason| report::warning(&pause(args, &run, reason)));
    if !args.json {
        response.output += &receipts;
    }
    Ok(if takes_stdout { response.on_stderr() } else { response })
}

fn pause(args: &Args, run: &Run, reason: Reason) -> String {
    let state = run.progress().map(|progress| format!(" at {progress}")).unwrap_or_default();
    match args.work {
        Some(_) => format!("paused{state}; the same command goes on from here"),
        None => format!("stopped{state}: {}, or keep the work with --work", limits::advice(reason)),
    }
}

fn failure(args: &Args, error: Error) -> Failure {
    Failure::of_a_run(error, args.work.as_deref())
}

impl<'a> Wanted<'a> {
    /// The outline and the proof, as far as they are asked for.
    fn both(args: &'a Args, destinations: &'a Destinations) -> Result<[Option<Self>; 2], Failure> {
        let wanted = |path: Option<&'a Path>, kind| {
            let open = path.map(|path| ProofFile::create(path, destinations, kind)).transpose()?;
            Ok(path.map(|path| Self { path, kind, destinations, open }))
        };
        let mut both = [
            wanted(args.outline.as_deref(), Kind::Outline)?,
            wanted(args.proof.as_deref(), Kind::Proof)?,
        ];
        if let [Some(Self { open: Some(one), .. }), Some(Self { open: Some(other), .. })] = &both
            && one.output().collides_with(other.output())
        {
            return Err(Failure::Other("--proof and --outline need a file each".into()));
        }
        both.iter_mut()
            .flatten()
            .for_each(|file| _ = file.open.take_if(|it| it.output().is_kept()));
        Ok(both)
    }

    fn is_stdout(&self) -> bool {
        self.open.as_ref().is_some_and(|file| file.output().is_stdout())
    }

    fn open(self) -> io::Result<Named> {
        let file = self
            .open
            .map_or_else(|| ProofFile::create(self.path, self.destinations, self.kind), Ok);
        file.map(Named).map_err(|failure| match failure {
            Failure::Output(error) => error,
            Failure::Other(cause) => io::Error::other(cause),
        })
    }
}

/// A file whose errors say which it is.
struct Named(ProofFile);

impl Named {
    /// Puts it in its place, and gives the receipt.
    fn finish(self) -> io::Result<String> {
        let (receipt, blame) = (self.0.receipt(), self.blame());
        self.0.finish().map(|()| receipt).map_err(blame)
    }

    fn blame(&self) -> impl Fn(io::Error) -> io::Error + use<> {
        let (kind, name) = (self.0.kind(), self.0.name().to_owned());
        move |error| io::Error::new(error.kind(), cannot_write(kind, &name, &report::cause(&error)))
    }
}

impl Write for Named {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).map_err(|error| self.blame()(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().map_err(self.blame())
    }
}
