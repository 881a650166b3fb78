//! `forcewin explain`: why a move wins or fails, and how the textbook search finds out.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;

use forcewin::internal::most_beside;
use forcewin::notation::{Entry, Naming};
use forcewin::{Cell, FindMoveError, Move, Position, Reason, Solver};
use forcewin_analysis::explain::{Request, explain};
use forcewin_analysis::extent::most_boards;
use forcewin_analysis::trace::{Extent, Trace};
use forcewin_view::naming::annotated;
use forcewin_view::{explanation, trace};

use crate::books::BookArgs;
use crate::destination::ForceArg;
use crate::exit::{Status, fail};
use crate::kind::Kind;
use crate::limits::{self, LimitArgs};
use crate::source::{self, PositionArgs};
use crate::{interrupt, progress, report};

const EXAMPLES: &str = "\
Examples:
  forcewin explain .o./.x./...                 Why x wins
  forcewin explain --move b1 .o./.x./...       Why not this move?
  forcewin explain --game poj1568 empty        Why it is a draw
  forcewin explain --trace xo./.x./..o         Alpha-beta, node by node
  forcewin explain --svg win.svg 4455          The same as a picture
  forcewin explain --json 4455                 The same for a program";

/// What each search of a trace may take, unless `--nodes` says otherwise.
const TRACE_NODES: u64 = 2_000_000;

/// The nodes that fit a few screens, and a slide.
const TEXT_EXTENT: Extent = Extent::Nodes(120);
const SLIDE_EXTENT: Extent = Extent::Nodes(24);

/// No trace in text shows more nodes than this, whatever depth is asked for.
const MOST_LINES: usize = 100_000;

/// What a node of such a trace takes, with its text. The searches have freed their tables by then.
const LINE_BYTES: usize = 800;

/// Say why a move wins or fails, or show the textbook search
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("time", |it| it.help("The time for the whole explanation: 500ms, 10s, 2m, 1h, or none")))]
pub struct Args {
    /// A position as `solve` takes it, a file that holds one, or `-` for standard input
    #[arg(value_hint = clap::ValueHint::FilePath)]
    position: OsString,

    #[command(flatten)]
    reading: PositionArgs,

    /// Explain this move: a cell such as b4, a column with gravity, or the contest's (0,1)
    #[arg(long = "move", value_name = "MOVE")]
    tried: Option<String>,

    /// Show alpha-beta node by node, and compare its cost with other searches'
    #[arg(long, conflicts_with_all = ["tried", "book"])]
    trace: bool,

    /// Show N levels of moves and their answers, or N plies of a trace [default: what keeps it short]
    #[arg(long, value_name = "N")]
    depth: Option<usize>,

    /// Also draw the tree, as an SVG picture
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    svg: Option<PathBuf>,

    #[command(flatten)]
    force: ForceArg,

    /// Print the explanation's tree as one JSON object
    #[arg(long, conflicts_with = "trace")]
    json: bool,

    #[command(flatten)]
    books: BookArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

/// What there is to show.
struct Showing {
    text: String,
    /// The picture, if one was asked for and there is a tree to draw.
    svg: Option<String>,
    stopped: Option<Reason>,
}

pub fn run(args: Args) -> io::Result<Status> {
    let machine = &args.limits.machine;
    let (mut solver, game) =
        args.books.apply(machine.solver(), args.reading.games.game, machine.memory)?;
    let monitor = solver.watched_by().clone();
    let jobs = source::jobs(vec![args.position.clone()], args.reading.reading(game));
    let Entry { position, naming, .. } = match source::only_job(jobs, "explain")? {
        Ok(entry) => entry,
        Err(bad) => return bad.report(args.json),
    };
    let tried = args.tried.as_deref().map(|text| read_move(&position, naming, text)).transpose()?;
    let places = args.force.sparing([args.position.clone()].into_iter().chain(args.books.input()));
    let open = |path| interrupt::without_grace(|| places.open(path, Kind::Picture));
    let file = args.svg.as_deref().map(open).transpose()?;

    let Showing { text, svg, stopped } = match args.trace {
        true => traced(&args, &solver, &position),
        false => explained(&args, &mut solver, &position, tried),
    };
    progress::rest();
    let text = if args.json { text } else { annotated(text, naming) };

    let takes_stdout = file.as_ref().is_some_and(|file| file.is_stdout());
    if let Some(file) = file {
        match svg.filter(|_| !monitor.is_interrupted()) {
            Some(svg) => file.save(svg.as_bytes())?,
            None => report::warn("no picture was written"),
        }
    }
    report::result_beside(takes_stdout, &text)?;
    Ok(match stopped {
        _ if monitor.is_interrupted() => Status::Interrupted,
        Some(reason) => {
            report::warn(&limits::way_out(reason));
            Status::LimitReached
        }
        None => Status::Answered,
    })
}

fn explained(
    args: &Args,
    solver: &mut Solver,
    position: &Position,
    tried: Option<Move>,
) -> Showing {
    let request = Request::new().tried(tried).depth(args.depth);
    let request = request.time(args.limits.time.0).nodes(args.limits.nodes);
    let found = explain(solver, position, &request).expect("the move has been found legal");
    let text = match args.json {
        true => explanation::json(&found),
        false => explanation::text(&found, &report::palette(), report::option),
    };
    let svg = args.svg.as_ref().map(|_| explanation::svg(&found));
    Showing { text, svg, stopped: found.stopped }
}

fn traced(args: &Args, like: &Solver, position: &Position) -> Showing {
    let (fitting, most) = match args.svg {
        Some(_) => (SLIDE_EXTENT, most_boards(position.game())),
        None => (TEXT_EXTENT, MOST_LINES.min(most_beside(like.memory_limit()) / LINE_BYTES)),
    };
    let extent = args.depth.map_or(fitting, |plies| Extent::Plies(plies, most as u64));
    let nodes = args.limits.nodes;
    let found =
        Trace::new(like, position, extent, [nodes.unwrap_or(TRACE_NODES); 2], args.limits.time.0);
    let text = trace::text(position, &found, &report::palette());
    let svg = args.svg.as_ref().and_then(|_| trace::svg(&found));
    Showing { text, svg, stopped: found.root.err() }
}

/// The legal move that `text` names, perhaps by its row and column as the contest does.
fn read_move(position: &Position, naming: Option<Naming>, text: &str) -> io::Result<Move> {
    let name: String = text.split_whitespace().collect();
    let numbers = || {
        let (row, column) = name.trim_matches(['(', ')']).split_once(',')?;
        Some(Cell::new(row.parse().ok()?, column.parse().ok()?))
    };
    let found = match numbers().filter(|&cell| position.game().contains(cell)) {
        Some(cell) => position.play(cell).map(|_| cell.into()).map_err(FindMoveError::Illegal),
        None => match naming.and_then(|naming| doubt(position, naming, &name)) {
            Some(doubt) => return fail(format!("--move {text} {doubt}")),
            None => position.move_named(&name),
        },
    };
    found.or_else(|cause| fail(format!("--move {text} cannot be played: {cause}")))
}

/// The complaint about a move's name, if the diagram's labels and forcewin mean different cells by it.
fn doubt(position: &Position, naming: Naming, name: &str) -> Option<String> {
    let mut cells = position.legal_moves().filter_map(Move::cell);
    let theirs = cells.find(|&cell| naming.name(cell).eq_ignore_ascii_case(name))?;
    let ours = position.move_named(name).ok().and_then(Move::cell);
    let place = |cell: Cell| format!("({},{})", cell.row, cell.column);
    let other = ours.map(|cell| format!(", or {} for forcewin's", place(cell))).unwrap_or_default();
    let advice = format!("pass {} for the diagram's{other}", place(theirs));
    (ours != Some(theirs)).then(|| format!("is not the same move in the diagram; {advice}"))
}
