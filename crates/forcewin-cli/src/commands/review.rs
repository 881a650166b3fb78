//! `forcewin review`: the forced wins that were found, missed and given away in a game.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use forcewin::notation::Entry;
use forcewin::{Solver, Threats};
use forcewin_analysis::review::review_in_steps;
use forcewin_analysis::variations::Tree;
use forcewin_view::review::{Text, json};
use forcewin_view::words::counted;

use crate::books::BookArgs;
use crate::destination::ForceArg;
use crate::exit::Status;
use crate::kind::Kind;
use crate::limits::LimitArgs;
use crate::source::{self, GameArgs};
use crate::variations::TreeFile;
use crate::{folders, interrupt, progress, report};

const EXAMPLES: &str = "\
Examples:
  forcewin review samples/tournament-game.sgf
  forcewin review --lib game.lib samples/missed-win.sgf
  forcewin review --threats fours games/
  forcewin review --threats fours --json game.psq
  forcewin review --game tictactoe b2b3a1c3a3c1a2
  forcewin review --time 5s 4453322";

/// Go through a game and show each forced win that was found, missed or given away
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("time", |it| it.default_value("500ms")))]
pub struct Args {
    /// Records or folders of them, moves such as h8i9h9, columns such as 4453, or `-` for standard input
    #[arg(required = true, value_name = "RECORD", value_hint = clap::ValueHint::FilePath)]
    records: Vec<OsString>,

    #[command(flatten)]
    games: GameArgs,

    /// Only look for wins by continuous fours (VCF), by fours and threes (VCT), or by any threats of a VCF
    #[arg(long, value_name = "fours|threes|fukumi")]
    threats: Option<Threats>,

    /// Save one game as SGF, with each win that was missed as a variation
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    sgf: Option<PathBuf>,

    /// The same as a RenLib library
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    lib: Option<PathBuf>,

    #[command(flatten)]
    force: ForceArg,

    #[command(flatten)]
    books: BookArgs,

    /// Print one JSON object for each move, and one for the summary
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: Args) -> io::Result<Status> {
    let machine = &args.limits.machine;
    let (solver, game) = args.books.apply(machine.solver(), args.games.game, machine.memory)?;
    let records = folders::with_folders_opened(&args.records)?;
    let is_one_source = records.len() == 1 && !Path::new(&args.records[0]).is_dir();
    let mut games = source::named_jobs(records.clone(), args.games.reading(game));
    let mut reviewer = Reviewer { args: &args, solver, summaries: Vec::new(), has_printed: false };
    if args.sgf.is_some() || args.lib.is_some() {
        let option = if args.sgf.is_some() { "--sgf" } else { "--lib" };
        return match source::only_job(games.map(|it| it.1), option)? {
            Ok(entry) => reviewer.review(&entry, None, reviewer.files(&entry, &records)?),
            Err(bad) => bad.report(args.json),
        };
    }
    let mut status = None;
    while let Some((source, game)) = interrupt::without_grace(|| games.next()) {
        let outcome = match game {
            Ok(entry) => {
                reviewer.review(&entry, Some(&*source).filter(|_| !is_one_source), Vec::new())?
            }
            Err(bad) => {
                reviewer.summaries.push(format!("{source}: a game could not be read.\n"));
                bad.report(args.json)?
            }
        };
        if outcome == Status::Interrupted {
            return Ok(outcome);
        }
        status = status.max(Some(outcome));
    }
    let Reviewer { summaries, has_printed, .. } = reviewer;
    if has_printed && summaries.len() > 1 && !args.json {
        report::result(&format!("\nAll {} games:\n{}", summaries.len(), summaries.concat()))?;
    }
    status.ok_or_else(|| io::Error::other("the input holds no game"))
}

struct Reviewer<'a> {
    args: &'a Args,
    solver: Solver,
    /// In text, a line for each game so far.
    summaries: Vec<String>,
    has_printed: bool,
}

impl Reviewer<'_> {
    fn files(&self, entry: &Entry, inputs: &[OsString]) -> io::Result<Vec<TreeFile>> {
        let Args { sgf, lib, force, books, .. } = self.args;
        let places = force.sparing(inputs.iter().cloned().chain(books.input()));
        let options =
            [("--sgf", sgf.as_ref(), Kind::Variations), ("--lib", lib.as_ref(), Kind::Variations)];
        TreeFile::all(interrupt::without_grace(|| places.open_all(options))?, &entry.start, &[])
    }

    /// Reviews a game, prints that with its `source` if one is given, and saves it in these `files`.
    fn review(
        &mut self,
        entry: &Entry,
        source: Option<&str>,
        files: Vec<TreeFile>,
    ) -> io::Result<Status> {
        let (args, monitor, mut done) = (self.args, self.solver.watched_by().clone(), 0);
        let question = args.limits.question().threats(args.threats);
        let step_done = &mut || {
            done += 1;
            progress::done(&monitor, done);
        };
        let review =
            &review_in_steps(&mut self.solver, &entry.start, &entry.moves, &question, step_done)
                .expect("the reader has played these moves");
        let tree = (!files.is_empty()).then(|| Tree::of_game(&mut self.solver, review, &question));
        progress::rest();

        let text = Text { review, palette: &report::palette(), spell: report::option };
        let place = source
            .map_or(format!("Line {}", entry.line), |it| format!("{it}, line {}", entry.line));
        let gap = if std::mem::replace(&mut self.has_printed, true) { "\n" } else { "" };
        let mut output = match source {
            _ if args.json => json(review, entry.line, source),
            Some(_) => format!("{gap}# {place}\n{text}"),
            None => format!("{gap}{text}"),
        };
        if !args.json {
            self.summaries.push(format!("{place}: {}\n", text.summary()));
        }
        let takes_stdout = files.iter().any(|file| file.output.is_stdout());
        let trees = tree.iter().cycle().take_while(|_| !monitor.is_interrupted());
        for (file, tree) in files.into_iter().zip(trees) {
            let wins = counted(tree.variations - 1, "variation", "variations");
            if !args.json {
                output += &format!("Wrote the game and {wins} to {}.\n", file.output.name());
            }
            file.save(tree)?;
        }
        report::result_beside(takes_stdout, &output)?;
        Ok(match review.stopped() {
            _ if monitor.is_interrupted() => Status::Interrupted,
            Some(_) => Status::LimitReached,
            None => Status::Answered,
        })
    }
}
