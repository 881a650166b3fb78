//! `forcewin verify`: whether a proof holds, and what it proves.

mod stream;

use std::path::PathBuf;
use std::time::Duration;

use forcewin::{Monitor, Position, Solver, notation};
use forcewin_check::{Claim, ErrorKind};
use forcewin_view::diagram::Diagram;
use forcewin_view::gzip;
use forcewin_view::json::to_line;
use indicatif::HumanBytes;
use serde::Serialize;

use crate::exit::{Failure, Status};
use crate::input::{self, Input};
use crate::{interrupt, options, report};
use stream::Source;

const DETAILS: &str = "\
Examples:
  forcewin solve --game 5,5,4 --proof draw.proof empty
  forcewin verify draw.proof
  forcewin verify --json --memory 4G large.proof.gz

Exit codes:
  0 valid, 1 invalid, 2 cannot be read, 3 needs more memory, 130 interrupted";

/// Check a proof, and print what it proves
#[derive(clap::Args)]
#[command(after_help = DETAILS)]
pub struct Args {
    /// A proof from `solve --proof`, plain or gzip; `-` is standard input
    #[arg(value_hint = clap::ValueHint::FilePath)]
    proof: PathBuf,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// The most memory for the check, such as 4G [default: 1G, or a quarter of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = options::memory)]
    memory: Option<usize>,
}

/// Why there is no claim to print.
struct Refusal {
    status: Status,
    line: Option<usize>,
    cause: String,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Json<'a> {
    Proved { valid: bool, game: &'a str, board: &'a str, turn: &'a str, outcome: &'a str },
    Refused { valid: Option<bool>, line: Option<usize>, error: &'a str },
}

pub fn run(args: Args) -> Result<Status, Failure> {
    // Half a check shows nothing, so there is nothing to wait for.
    interrupt::on_ctrl_c(Monitor::new(), Duration::ZERO);
    let result = check(&args);
    let output = match &result {
        _ if args.json => json(&result),
        Ok(claim) => text(claim),
        Err(_) => String::new(),
    };
    let printed = report::result(&output);
    match result {
        Ok(_) => printed.map(|()| Status::Answered).map_err(Failure::Output),
        // A closed pipe must not turn a refusal into a success.
        Err(refusal) => {
            report::print(&complaint(&refusal, &args));
            Ok(refusal.status)
        }
    }
}

fn check(args: &Args) -> Result<Claim, Refusal> {
    let unread = |cause| Refusal { status: Status::BadInput, line: None, cause };
    let Input { name, bytes, is_typed } = Input::open(&args.proof).map_err(unread)?;
    let size = args.proof.metadata().ok().filter(|file| file.is_file()).map(|file| file.len());
    let memory = args.memory.unwrap_or_else(Solver::default_memory);
    let mut source = Source::new(bytes, size, is_typed);
    let cannot_read = |cause| unread(format!("cannot read {name}: {cause}"));

    let text = gzip::unpacked(&mut source).map_err(|error| cannot_read(report::cause(&error)))?;
    forcewin_check::check(text, memory).map_err(|error| {
        let (status, cause) = match (error.kind(), source.failure) {
            (ErrorKind::Read, Some(cause)) => return cannot_read(cause),
            (ErrorKind::Read, None) => {
                (Status::CheckFailed, format!("the gzip data is damaged or cut off: {error}"))
            }
            (ErrorKind::Memory, _) => {
                let limit = HumanBytes(memory as u64);
                (Status::LimitReached, format!("memory ran out, with a limit of {limit}"))
            }
            _ => (Status::CheckFailed, error.to_string()),
        };
        Refusal { status, line: Some(error.line()), cause }
    })
}

fn json(result: &Result<Claim, Refusal>) -> String {
    let object = match result {
        Ok(claim) => Json::Proved {
            valid: true,
            game: claim.game(),
            board: claim.board(),
            turn: claim.turn(),
            outcome: claim.outcome(),
        },
        Err(Refusal { status, line, cause }) => {
            let valid = (*status == Status::CheckFailed).then_some(false);
            Json::Refused { valid, line: *line, error: cause }
        }
    };
    to_line(&object)
}

fn text(claim: &Claim) -> String {
    let palette = report::palette();
    let board = match position(claim) {
        Some(position) => {
            Diagram { position: &position, marks: &[], palette: &palette }.to_string()
        }
        None => format!("{}\n", claim.board()),
    };
    let (game, turn, bold) = (claim.game(), claim.turn(), palette.verdict);
    let verdict = match claim.outcome() {
        "win" => format!("{turn} wins"),
        "loss" => format!("{turn} loses"),
        _ => "a draw with best play".into(),
    };
    format!("# {game}, {turn} to move\n{board}# {bold}The proof is valid: {verdict}.{bold:#}\n")
}

/// The claim's position, unless it is one that only the checker's rules allow.
fn position(claim: &Claim) -> Option<Position> {
    notation::parse(claim.board(), claim.game().parse().ok(), claim.turn().parse().ok()).ok()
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
    let source = if is_stdin { "<stdin>".into() } else { input::name_of(&args.proof) };
    report::error_at(&format!("{verdict}: {cause}"), &source, *line, help)
}
