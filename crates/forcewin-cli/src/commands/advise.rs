//! `forcewin advise`: the best few moves, each with a proved outcome or else an estimate.

use std::ffi::OsString;
use std::io;

use forcewin::Solver;
use forcewin::notation::Entry;
use forcewin_analysis::advice::{Request, advise_in_steps};
use forcewin_view::advice::{Text, headline, json};
use forcewin_view::diagram::Palette;
use forcewin_view::naming::annotated;

use crate::batch::{self, Respond, Response};
use crate::books::BookArgs;
use crate::exit::Status;
use crate::limits::LimitArgs;
use crate::source::{self, PositionArgs};
use crate::{progress, report};

const DETAILS: &str = "\
A move's prospect is either proved, as in `wins in 3 moves`, or the model's estimate, as in `~31%`.
There are estimates for five in a row on boards of more than 64 cells.

Examples:
  forcewin advise --game renju h8i9i8
  forcewin advise --top 3 --time 500ms --ply 8 samples/tournament-game.sgf
  forcewin advise --json 4453";

/// Rank the best moves, with an estimate where nothing is proved
#[derive(clap::Args)]
#[command(after_help = DETAILS, mut_arg("time", |it| it.default_value("2s")))]
pub struct Args {
    /// Positions as `solve` takes them, or files of them; `-` or none is standard input
    #[arg(value_name = "POSITION or FILE", value_hint = clap::ValueHint::FilePath)]
    inputs: Vec<OsString>,

    #[command(flatten)]
    reading: PositionArgs,

    /// How many moves to list
    #[arg(long, value_name = "N", default_value_t = 5)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    top: u16,

    #[command(flatten)]
    books: BookArgs,

    /// Print one JSON object a line
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: LimitArgs,
}

struct Adviser {
    request: Request,
    is_json: bool,
    palette: Palette,
}

pub fn run(args: Args) -> io::Result<Status> {
    let LimitArgs { time, nodes, machine } = &args.limits;
    let (solver, game) =
        args.books.apply(machine.solver(), args.reading.games.game, machine.memory)?;
    let request = Request::new().top(args.top.into()).time(time.0).nodes(*nodes);
    let adviser = Adviser { request, is_json: args.json, palette: report::palette() };
    batch::run(source::jobs(args.inputs, args.reading.reading(game)), adviser, solver)
}

impl Respond for Adviser {
    fn is_json(&self) -> bool {
        self.is_json
    }

    fn answer(&self, entry: &Entry, solver: &mut Solver) -> Response {
        let step = &mut |advice: &_| progress::say(|| headline(advice));
        let advice = &advise_in_steps(solver, &entry.position, &self.request, step);
        let text = || annotated(Text { advice, palette: &self.palette }.to_string(), entry.naming);
        Response { output: if self.is_json { json(advice) } else { text() }, ..Response::default() }
    }
}
