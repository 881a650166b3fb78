//! `forcewin review`: the forced wins that were found, missed and given away in a game.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use forcewin::notation::Entry;
use forcewin::{Question, Solver, Threats};
use forcewin_analysis::review::review_in_steps;
use forcewin_analysis::variations::Tree;
use forcewin_view::review::{Text, json};
use forcewin_view::words::counted;

use crate::books::BookArgs;
use crate::destination::ForceArg;
use crate::exit::{Failure, Status};
use crate::limits::LimitArgs;
use crate::options::{self, TimeLimit};
use crate::source::{self, GameArgs};
use crate::variations::TreeFile;
use crate::{destination, folders, interrupt, progress, report};

const EXAMPLES: &str = "\
Examples:
  forcewin review samples/tournament-game.sgf
  forcewin review --lib game.lib samples/missed-win.sgf
  forcewin review --threats fours games/
  forcewin review --threats fours --json game.psq
  forcewin review --game tictactoe b2b3a1c3a3c1a2
  forcewin review --time 5s 4453322";

/// How long after Ctrl-C a stalled output may hold up the exit.
const GRACE: Duration = Duration::from_secs(3);

/// Go through a game and show each forced win that was found, missed or given away
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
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
    let solver = args.limits.apply(solver).monitor(monitor.clone());
    let records = folders::with_folders_opened(&args.records)?;
    let is_one_source = records.len() == 1 && !Path::new(&args.records[0]).is_dir();
    let mut games = source::named_jobs(records.clone(), args.games.reading(game));
    let mut reviewer = Reviewer { args: &args, solver, summaries: Vec::new(), has_printed: false };
    if args.sgf.is_some() || args.lib.is_some() {
        let option = if args.sgf.is_some() { "--sgf" } else { "--lib" };
        return match interrupt::without_grace(|| source::only_job(games.map(|it| it.1), option))? {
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
                reviewer
                    .summaries
                    .extend((!args.json).then(|| format!("{source}: a game could not be read.\n")));
                bad.report(args.json)?
            }
        };
        if outcome == Status::Interrupted {
            return Ok(outcome);
        }
        status = status.max(Some(outcome));
    }
    if let (true, summaries @ [_, _, ..]) = (reviewer.has_printed, &reviewer.summaries[..]) {
        let text = format!("\nAll {} games:\n{}", summaries.len(), summaries.concat());
        report::result(&text).map_err(Failure::Output)?;
    }
    status.ok_or_else(|| Failure::Other("the input holds no game".into()))
}

struct Reviewer<'a> {
    args: &'a Args,
    solver: Solver,
    /// In text, a line for each game so far.
    summaries: Vec<String>,
    has_printed: bool,
}

impl Reviewer<'_> {
    fn files(&self, entry: &Entry, inputs: &[OsString]) -> Result<Vec<TreeFile>, Failure> {
        let paths = [self.args.sgf.as_deref(), self.args.lib.as_deref()];
        let places = self.args.force.sparing(inputs.iter().cloned().chain(self.args.books.input()));
        let files =
            interrupt::without_grace(|| TreeFile::open(paths, &places, (&entry.start, &[])))?;
        destination::keep_apart(
            ["--sgf", "--lib"].into_iter().zip(files.iter().map(|it| it.draft.output())),
        )?;
        Ok(files)
    }

    /// Reviews a game, prints that with its `source` if one is given, and saves it in these `files`.
    fn review(
        &mut self,
        entry: &Entry,
        source: Option<&str>,
        files: Vec<TreeFile>,
    ) -> Result<Status, Failure> {
        let (args, monitor, mut done) = (self.args, self.solver.watched_by().clone(), 0);
        let question =
            Question::new().threats(args.threats).time(args.time.0).nodes(args.limits.nodes);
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
        self.summaries.extend((!args.json).then(|| format!("{place}: {}\n", text.summary())));
        let takes_stdout = files.iter().any(|file| file.draft.output().is_stdout());
        for (file, tree) in
            files.into_iter().zip(tree.iter().cycle()).filter(|_| !monitor.is_interrupted())
        {
            let wins = counted(tree.variations - 1, "variation", "variations");
            output.extend(
                (!args.json)
                    .then(|| format!("Wrote the game and {wins} to {}.\n", file.draft.name())),
            );
            file.save(tree)?;
        }
        match takes_stdout {
            true => report::print(&output),
            false => report::result(&output).map_err(Failure::Output)?,
        }
        Ok(match review.stopped() {
            _ if monitor.is_interrupted() => Status::Interrupted,
            Some(_) => Status::LimitReached,
            None => Status::Answered,
        })
    }
}
