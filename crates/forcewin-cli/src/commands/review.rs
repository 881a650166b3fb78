//! `forcewin review`: the forced wins that were found, missed and given away in a game.

use std::ffi::OsString;
use std::time::Duration;

use forcewin::{Question, Threats};
use forcewin_analysis::review::review_in_steps;
use forcewin_view::review::{Text, json};

use crate::books::BookArgs;
use crate::exit::{Failure, Status};
use crate::limits::LimitArgs;
use crate::options::{self, TimeLimit};
use crate::source::{self, GameArgs};
use crate::{interrupt, progress, report};

const EXAMPLES: &str = "\
Examples:
  forcewin review samples/tournament-game.sgf
  forcewin review --threats fours --json game.psq
  forcewin review --game tictactoe b2b3a1c3a3c1a2
  forcewin review --time 5s 4453322";

/// How long after Ctrl-C a stalled output may hold up the exit.
const GRACE: Duration = Duration::from_secs(3);

/// Go through a game and show each forced win that was found, missed or given away
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// .psq or SGF files, moves such as h8i9h9, columns such as 4453, or `-` for standard input
    #[arg(required = true, value_name = "RECORD", value_hint = clap::ValueHint::FilePath)]
    records: Vec<OsString>,

    #[command(flatten)]
    games: GameArgs,

    /// Only look for wins by continuous fours (VCF), by fours and threes (VCT), or by any threats of a VCF
    #[arg(long, value_name = "fours|threes|fukumi", value_parser = options::threats)]
    threats: Option<Threats>,

    #[command(flatten)]
    books: BookArgs,

    /// Print one JSON object for each move, and one for the summary
    #[arg(long)]
    json: bool,

    /// The time for each position: 500ms, 10s, 2m, 1h, or none
    #[arg(long, default_value = "500ms", value_parser = options::time, help_heading = "Limits")]
    time: TimeLimit,

    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let monitor = interrupt::on_ctrl_c(progress::monitor(), GRACE);
    let (solver, game) =
        interrupt::without_grace(|| args.books.solver(args.games.game, args.limits.memory))?;
    let mut solver = args.limits.apply(solver).monitor(monitor.clone());
    let question = Question::new().threats(args.threats).time(args.time.0).nodes(args.limits.nodes);
    let mut games = source::jobs(args.records, args.games.reading(game));
    let (mut status, palette) = (None, &report::palette());
    let print = |text: &str| report::result(text).map_err(Failure::Output);
    while let Some(game) = interrupt::without_grace(|| games.next()) {
        let outcome = match game {
            Ok(entry) => {
                let mut done = 0;
                let step_done = &mut || {
                    done += 1;
                    progress::done(&monitor, done);
                };
                let review =
                    &review_in_steps(&mut solver, &entry.start, &entry.moves, &question, step_done)
                        .expect("the reader has played these moves");
                progress::rest();
                if args.json {
                    print(&json(review, entry.line))?;
                } else {
                    let text = Text { review, palette, spell: report::option };
                    print(&format!("{}{text}", if status.is_some() { "\n" } else { "" }))?;
                }
                if review.stopped().is_some() { Status::LimitReached } else { Status::Answered }
            }
            Err(bad) => {
                report::print(&bad.complaint());
                if args.json {
                    print(&bad.json())?;
                }
                Status::BadInput
            }
        };
        if monitor.is_interrupted() {
            return Ok(Status::Interrupted);
        }
        status = status.max(Some(outcome));
    }
    status.ok_or_else(|| Failure::Other("the input holds no game".into()))
}
