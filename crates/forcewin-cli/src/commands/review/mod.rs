//! `forcewin review`: the forced wins that were found, missed and given away in a game.
//!
//! [`analysis`] finds each position's value, and [`findings`] says what those prove of each move.

mod analysis;
mod findings;
mod json;
mod text;

use std::ffi::OsString;
use std::io::{self, Write};
use std::time::Duration;

use anstream::AutoStream;
use forcewin::{Game, Question, Threats};

use crate::books::BookArgs;
use crate::diagram::Palette;
use crate::exit::{Failure, Status};
use crate::limits::LimitArgs;
use crate::options::{self, TimeLimit};
use crate::source::{self, Reading};
use crate::{interrupt, report};
use analysis::Analyst;
use findings::Review;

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
    /// A .psq or SGF file, moves such as h8i9h9, columns such as 4453, or `-` for standard input
    #[arg(value_hint = clap::ValueHint::FilePath)]
    record: OsString,

    #[arg(long, help = options::GAME_HELP)]
    game: Option<Game>,

    /// Only look for wins by continuous fours (VCF), or by fours and threes (VCT)
    #[arg(long, value_name = "fours|threes", value_parser = options::threats)]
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
    let monitor = interrupt::on_ctrl_c(GRACE);
    let (threads, memory) = (args.limits.threads(), args.limits.memory());
    let book = interrupt::without_grace(|| args.books.load(args.game))?;
    let mut analyst = Analyst {
        solver: book.solver().memory(memory).threads(threads).monitor(monitor.clone()),
        monitor: monitor.clone(),
        limits: Question::new().time(args.time.0).nodes(args.limits.nodes),
        threats: args.threats,
    };
    let reading =
        Reading { game: args.game.or(book.game()), needs_moves: true, ..Reading::default() };
    let mut games = source::jobs(vec![args.record], reading);
    let (mut status, palette) = (None, Palette::for_stdout());
    while let Some(game) = interrupt::without_grace(|| games.next()) {
        let outcome = match game {
            Ok(entry) => {
                let review = Review::new(analyst.analyse(&entry)?, &entry.moves);
                if args.json {
                    print(&json::lines(&review, entry.line))?;
                } else {
                    let text =
                        text::Text { review: &review, threats: args.threats, palette: &palette };
                    print(&format!("{}{text}", if status.is_some() { "\n" } else { "" }))?;
                }
                if review.limit().is_some() { Status::LimitReached } else { Status::Answered }
            }
            Err(bad) => {
                report::print(&bad.complaint());
                if args.json {
                    print(&crate::json::error(&bad))?;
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

fn print(text: &str) -> Result<(), Failure> {
    // The text carries colour only where it is wanted, so none needs stripping here.
    let mut out = AutoStream::always(io::stdout().lock());
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).map_err(Failure::Output)
}
