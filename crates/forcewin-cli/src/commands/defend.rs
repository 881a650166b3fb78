//! `forcewin defend`: what the opponent threatens, and which moves stop it.

use std::ffi::OsString;
use std::time::Duration;

use forcewin::{Question, Solver, Threats};
use forcewin_analysis::defend::defend;
use forcewin_view::defences::{Text, json};
use forcewin_view::naming::annotated;

use crate::exit::{Failure, Status};
use crate::limits::LimitArgs;
use crate::options::{self, TimeLimit};
use crate::source::{self, BadInput, PositionArgs, Problem};
use crate::{interrupt, progress, report};

const EXAMPLES: &str = "\
Examples:
  forcewin defend --game gomoku g8a1h8a3i8
  forcewin defend --ply 9 samples/missed-win.sgf
  forcewin defend --threats fours --json game.psq";

/// How long after Ctrl-C a stalled output may hold up the exit.
const GRACE: Duration = Duration::from_secs(3);

/// Say what the opponent threatens, and which moves stop it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Positions as `solve` takes them, or files of them; `-` or none is standard input
    #[arg(value_name = "POSITION or FILE", value_hint = clap::ValueHint::FilePath)]
    inputs: Vec<OsString>,

    #[command(flatten)]
    reading: PositionArgs,

    /// The win that counts as a threat: by continuous fours (VCF), by fours and threes (VCT), or by any threats of a VCF
    #[arg(long, value_name = "fours|threes|fukumi")]
    #[arg(default_value = "threes")]
    threats: Threats,

    /// Print one JSON object a line
    #[arg(long)]
    json: bool,

    /// The time for each position: 500ms, 10s, 2m, 1h, or none
    #[arg(long, default_value = "60s", value_parser = options::time, help_heading = "Limits")]
    time: TimeLimit,

    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let monitor = interrupt::on_ctrl_c(progress::monitor(), GRACE);
    let mut solver = args.limits.apply(Solver::new()).monitor(monitor.clone());
    let question = Question::new().threats(args.threats).time(args.time.0).nodes(args.limits.nodes);
    let mut jobs = source::named_jobs(args.inputs, args.reading.reading(None));
    let (mut status, palette) = (None, &report::palette());
    while let Some((source, job)) = interrupt::without_grace(|| jobs.next()) {
        solver.forget();
        let found = job.and_then(|entry| {
            let over = |_| BadInput { source, problem: Problem::GameOver { line: entry.line } };
            Ok((defend(&mut solver, &entry.position, &question).map_err(over)?, entry.naming))
        });
        progress::rest();
        let outcome = match found {
            Ok((ref found, naming)) => {
                let gap = if status.is_some() { "\n" } else { "" };
                let text = Text { found, palette, spell: report::option };
                let text = || annotated(format!("{gap}{text}"), naming);
                report::result(&if args.json { json(found) } else { text() })
                    .map_err(Failure::Output)?;
                if found.stopped.is_some() { Status::LimitReached } else { Status::Answered }
            }
            Err(bad) => bad.report(args.json)?,
        };
        if monitor.is_interrupted() {
            return Ok(Status::Interrupted);
        }
        status = status.max(Some(outcome));
    }
    status.ok_or_else(|| Failure::Other("the input holds no position".into()))
}
