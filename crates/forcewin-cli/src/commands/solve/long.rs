//! `--work` and `--outline`: one position as a long run.

use std::io;
use std::path::Path;
use std::time::Instant;

use forcewin::notation::{self, Entry};
use forcewin::{Position, Reason, Solver};
use forcewin_run::{Error, Limits, Outline, Refusal, Run, Via};
use forcewin_view::gzip;
use forcewin_view::words::counted;

use super::Args;
use super::files::Files;
use super::respond::Responder;
use crate::batch::Response;
use crate::exit::{fail, run_failure};
use crate::input::Input;
use crate::kind::Kind;
use crate::{limits, progress, report};

pub fn run(
    args: &Args,
    entry: &Entry,
    files: Files,
    solver: Solver,
    responder: &Responder,
) -> io::Result<Response> {
    let (started, limits) = (Instant::now(), Limits::new(args.limits.time.0, args.limits.nodes));
    let folder = args.work.as_deref();
    let mut via = via(&args.via, &entry.position)?;
    for path in &args.like {
        via.add_patterns(&outline(path, &solver)?);
    }
    let (run, mut solver) = Run::open(&entry.position, folder, solver.book(None))
        .map_err(|error| run_failure(error, folder))?;
    let mut run = args.job_nodes.into_iter().fold(run.via(via), Run::job_nodes);
    if let lines @ 1.. = run.damaged_lines() {
        let lines = counted(lines, "damaged line", "damaged lines");
        report::warn(&format!("the journal has {lines}; that work is done again"));
    }
    let mut missing =
        files.proof.as_ref().map(|_| Kind::Proof).or(files.outline.as_ref().map(|_| Kind::Outline));
    let mut receipts = Response::default();
    let worked = run.search(&solver, &limits, &progress::note).and_then(|()| {
        if let (Some(file), Some(outline)) = (files.outline, run.outline()) {
            receipts.output += &file.receipt();
            file.save(outline.to_string().as_bytes()).map_err(Error::Output)?;
        }
        if let Some(mut file) = files.proof {
            run.prove(&solver, &limits, &mut file, &progress::note)?;
            receipts.output += &file.receipt();
            file.finish().map_err(Error::Output)?;
        }
        missing = None;
        Ok(())
    });
    progress::rest();
    let stopped = match worked {
        Ok(()) => None,
        Err(Error::Stopped(reason)) => Some(reason),
        Err(error) => return Err(run_failure(error, folder)),
    };
    let mut answer = run.answer(stopped);
    answer.elapsed = started.elapsed();
    receipts.complaint =
        stopped.map(|reason| report::warning(&pause(args, &run, reason))).unwrap_or_default();
    let response = responder.present(entry, answer, missing.map(Kind::name), &mut solver);
    Ok(response.with_receipts(receipts, args.json, files.takes_stdout))
}

fn via(texts: &[String], root: &Position) -> io::Result<Via> {
    let mut via = Via::default();
    for text in texts {
        match notation::parse(text, Some(root.game()), None) {
            Ok(position) if via.add(root, &position) => {}
            Ok(_) => fail(format!("--via {text:?} does not follow from the position"))?,
            Err(error) => fail(format!("--via {text:?}: {error}"))?,
        }
    }
    Ok(via)
}

fn outline(path: &Path, solver: &Solver) -> io::Result<Outline> {
    let Input { name, mut bytes, .. } = Input::open(path)?;
    let text = gzip::unpacked(&mut bytes).map_err(Refusal::from);
    match text.and_then(|mut text| Outline::read(&mut text, Outline::room(solver))) {
        Ok(outline) => Ok(outline),
        Err(Refusal::Invalid(line, cause) | Refusal::Unread(line, cause)) => {
            fail(format!("--like: {name} is no outline: line {line}: {cause}"))
        }
        Err(Refusal::Failed(error)) => fail(format!("--like: cannot read {name}: {error}")),
        Err(_) => fail(format!("--like: {name} needs more --memory")),
    }
}

fn pause(args: &Args, run: &Run, reason: Reason) -> String {
    let state = run.progress().map(|progress| format!(" at {progress}")).unwrap_or_default();
    match args.work {
        Some(_) => format!("paused{state}; the same command goes on from here"),
        None => {
            format!("stopped{state}: {}, or keep the work with --work", limits::way_out(reason))
        }
    }
}
