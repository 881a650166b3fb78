//! `forcewin verify`: whether a proof holds, and what it proves.

mod main_lines;
mod stream;

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use forcewin::internal::threads_that_fit;
use forcewin::{Monitor, Solver};
use forcewin_check::Claim;
use forcewin_run::{Check, Limits, Outline, Refusal as Fault};
use forcewin_view::diagram::Diagram;
use forcewin_view::{claim, gzip};
use indicatif::HumanBytes;

use crate::destination::ForceArg;
use crate::exit::{Status, run_failure};
use crate::input::{self, Input};
use crate::kind::Kind;
use crate::limits::MachineArgs;
use crate::options::TimeLimit;
use crate::output::Output;
use crate::{interrupt, limits, options, progress, report};
use main_lines::MainLines;
use stream::Source;

const DETAILS: &str = "\
Examples:
  forcewin solve --game 5,5,4 --proof draw.proof empty
  forcewin verify draw.proof
  forcewin verify --json --memory 4G large.proof.gz
  forcewin verify --threads 8 --work parts large.outline
  forcewin verify --emit whole.proof.gz large.outline

Exit codes:
  0 valid, 1 invalid, 2 cannot be read, 3 reached a limit, 130 interrupted";

/// Check a proof or an outline, and print what it proves
#[derive(clap::Args)]
#[command(after_help = DETAILS)]
pub struct Args {
    /// A file from `solve --proof` or `solve --outline`, plain or gzip; `-` is standard input
    #[arg(value_hint = clap::ValueHint::FilePath)]
    proof: PathBuf,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// Keep the filled parts of an outline in this folder, so that the same command goes on after any stop
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    work: Option<PathBuf>,

    /// Write the filled proof of an outline; `-` is standard output, and gzip if the name ends in .gz
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    emit: Option<PathBuf>,

    /// Write the main lines of an outline's win as SGF, once it has passed
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    sgf: Option<PathBuf>,

    /// Write them as a RenLib library
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    lib: Option<PathBuf>,

    #[command(flatten)]
    force: ForceArg,

    /// The time for the check: 10s, 2m, 1h, or none
    #[arg(long, default_value = "none", value_parser = options::time, help_heading = "Limits")]
    time: TimeLimit,

    #[command(flatten)]
    machine: MachineArgs,
}

/// Why there is no claim to print.
struct Refusal {
    status: Status,
    line: Option<usize>,
    cause: String,
}

pub fn run(args: Args) -> io::Result<Status> {
    // Half a check shows nothing, so there is nothing to wait for.
    interrupt::on_ctrl_c(Monitor::new(), Duration::ZERO);
    let places = args.force.sparing([args.proof.clone().into()]).and_folder(args.work.as_deref());
    let [mut file, sgf, lib] = places.open_all([
        ("--emit", args.emit.as_ref(), Kind::Proof),
        ("--sgf", args.sgf.as_ref(), Kind::Variations),
        ("--lib", args.lib.as_ref(), Kind::Variations),
    ])?;
    let takes_stdout = [&file, &sgf, &lib].into_iter().flatten().any(Output::is_stdout);
    let mut lines = MainLines::new([sgf, lib]);
    let result = check(&args, file.as_mut(), &mut lines);
    progress::rest();
    if result.is_ok() {
        file.map_or(Ok(()), Output::finish)?;
        lines.save()?;
    }
    let output = match &result {
        _ if args.json => json(&result),
        Ok(claim) => text(claim),
        Err(_) => String::new(),
    };
    let printed = report::result_beside(takes_stdout, &output);
    match result {
        Ok(_) => printed.map(|()| Status::Answered),
        // A closed pipe must not turn a refusal into a success.
        Err(refusal) => {
            report::print(&complaint(&refusal, &args));
            Ok(refusal.status)
        }
    }
}

fn check(args: &Args, emit: Option<&mut Output>, lines: &mut MainLines) -> Result<Claim, Refusal> {
    let unread = |cause| Refusal { status: Status::BadInput, line: None, cause };
    let Input { name, bytes, is_typed } =
        Input::open(&args.proof).map_err(|error| unread(error.to_string()))?;
    let size = args.proof.metadata().ok().filter(|file| file.is_file()).map(|file| file.len());
    let memory = args.machine.memory.unwrap_or_else(Solver::default_memory);
    let mut source = Source::new(bytes, size, is_typed);
    let cannot_read = |cause| unread(format!("cannot read {name}: {cause}"));

    let text = gzip::unpacked(&mut source).map_err(|error| cannot_read(report::cause(&error)))?;
    let solver = Solver::new().memory(memory).threads(threads_that_fit(args.machine.threads));
    let (solver, limits) = (solver.monitor(progress::monitor()), Limits::new(args.time.0, None));
    let work = args.work.as_deref();
    let mut preview = |outline: Option<&Outline>| lines.take_from(outline);
    let emit = emit.map(|it| it as _);
    let check =
        Check { solver, limits, work, emit, preview: Some(&mut preview), show: &progress::note };
    let invalid = |line, cause| Refusal { status: Status::CheckFailed, line: Some(line), cause };
    let limited = |line, cause| Refusal { status: Status::LimitReached, line, cause };
    check.run(text).map_err(|fault| match (fault, source.failure) {
        (Fault::Unread(..), Some(cause)) => cannot_read(cause),
        (Fault::Unread(line, cause), None) => {
            invalid(line, format!("the gzip data is damaged or cut off: {cause}"))
        }
        (Fault::Invalid(line, cause), _) => invalid(line, cause),
        (Fault::Failed(error), _) => unread(run_failure(error, work).to_string()),
        (Fault::Memory(line), _) => {
            let limit = HumanBytes(memory as u64);
            limited(Some(line), format!("memory ran out, with a limit of {limit}"))
        }
        (Fault::Stopped(reason), _) => {
            let kept = if work.is_some() { ", or go on with the same command" } else { "" };
            let way_out = limits::way_out(reason);
            limited(None, format!("the proof could not be checked: {way_out}{kept}"))
        }
    })
}

fn json(result: &Result<Claim, Refusal>) -> String {
    match result {
        Ok(proved) => claim::json(proved),
        Err(Refusal { status, line, cause }) => {
            claim::refusal_json(*status == Status::CheckFailed, *line, cause)
        }
    }
}

fn text(proved: &Claim) -> String {
    let palette = report::palette();
    let board = match claim::position(proved) {
        Some(position) => {
            Diagram { position: &position, labels: &[], palette: &palette }.to_string()
        }
        None => format!("{}\n", proved.board()),
    };
    let (heading, verdict, bold) =
        (claim::heading(proved), claim::verdict(proved), palette.verdict);
    format!("# {heading}\n{board}# {bold}{verdict}{bold:#}\n")
}

fn complaint(refusal: &Refusal, args: &Args) -> String {
    let Refusal { status, line: Some(line), cause } = refusal else {
        return report::error(&refusal.cause, None);
    };
    let (verdict, help) = match status {
        Status::CheckFailed => ("the proof is invalid", None),
        _ => ("the proof could not be checked", Some("it may well be right: raise --memory")),
    };
    let is_stdin = args.proof.as_os_str() == input::STDIN;
    let source = if is_stdin { "<stdin>".into() } else { report::name_of(&args.proof) };
    report::error_at(&format!("{verdict}: {cause}"), &source, *line, help)
}
