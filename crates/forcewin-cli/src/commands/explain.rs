//! `forcewin explain`: why a move wins or fails, and how the textbook search finds out.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anstream::AutoStream;
use forcewin::{Cell, Monitor, Position, Reason, Solver};

use crate::books::BookArgs;
use crate::diagram::{Diagram, Palette};
use crate::exit::{Failure, Status};
use crate::explanation::{Explanation, Oracle};
use crate::limits::{self, LimitArgs};
use crate::options::{self, TimeLimit};
use crate::output::Output;
use crate::picture::svg::{Scale, Slide};
use crate::picture::{self, Panel};
use crate::source::{self, ReadingArgs};
use crate::textbook::{Extent, Limits, Trace};
use crate::{destination, input, interrupt, moves, progress, report};

const EXAMPLES: &str = "\
Examples:
  forcewin explain .o./.x./...                 Why x wins
  forcewin explain --move b1 .o./.x./...       Why not this move?
  forcewin explain --game poj1568 empty        Why it is a draw
  forcewin explain --trace xo./.x./..o         Alpha-beta, node by node
  forcewin explain --svg win.svg 4455          The same as a picture";

/// How long after Ctrl-C a stalled output may hold up the exit.
const GRACE: Duration = Duration::from_secs(3);

/// What each search of a trace may take, unless `--nodes` says otherwise.
const TRACE_NODES: u64 = 2_000_000;

/// The nodes that fit a few screens, and a slide.
const TEXT_EXTENT: Extent = Extent::Nodes(120);
const SLIDE_EXTENT: Extent = Extent::Nodes(24);

const PICTURE: &str = "the picture";

/// Say why a move wins or fails, or show the textbook search
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A position as `solve` takes it, a file that holds one, or `-` for standard input
    #[arg(value_hint = clap::ValueHint::FilePath)]
    position: OsString,

    #[command(flatten)]
    reading: ReadingArgs,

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
    books: BookArgs,

    /// The time for the whole explanation: 500ms, 10s, 2m, 1h, or none
    #[arg(long, default_value = "60s", value_parser = options::time, help_heading = "Limits")]
    time: TimeLimit,

    #[command(flatten)]
    limits: LimitArgs,
}

/// What there is to show.
struct Showing {
    text: String,
    /// The tree for a picture, if there is one.
    panel: Option<Panel>,
    footer: Vec<String>,
    stopped: Option<Reason>,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let monitor = interrupt::on_ctrl_c(GRACE);
    let book = interrupt::without_grace(|| args.books.load(args.reading.game))?;
    let reading = args.reading.reading(book.game());
    let inputs = vec![args.position.clone()];
    let jobs = source::jobs(inputs.clone(), reading);
    let position = match interrupt::without_grace(|| source::only_job(jobs, "explain"))? {
        Ok(entry) => entry.position,
        Err(bad) => {
            report::print(&bad.complaint());
            return Ok(Status::BadInput);
        }
    };
    let tried = args.tried.as_deref().map(|text| read_move(&position, text)).transpose()?;
    let open = |path| interrupt::without_grace(|| destination::open(path, &inputs, PICTURE));
    let file = args.svg.as_deref().map(open).transpose()?;

    let solver = book.solver().memory(args.limits.memory()).monitor(monitor.clone());
    let Showing { text, panel, footer, stopped } =
        progress::during(&monitor, || match args.trace {
            true => trace(&args, &position, &monitor),
            false => explain(&args, &position, tried, solver.threads(args.limits.threads())),
        });

    let heading = format!("{}, {} to move", report::game(position.game()), position.turn());
    let takes_stdout = file.as_ref().is_some_and(|file| file.is_stdout());
    if let (Some(file), Some(path)) = (file, &args.svg) {
        match &panel {
            Some(panel) if !monitor.is_interrupted() => {
                let scale = if args.trace { Scale::COMPACT } else { Scale::ROOMY };
                save(&Slide { heading: &heading, panel, footer: &footer, scale }, file, path)?;
            }
            _ => report::print(&report::warning("no picture was written")),
        }
    }
    let text = format!("{heading}\n{text}");
    if takes_stdout {
        report::print(&text);
    } else {
        AutoStream::always(io::stdout().lock())
            .write_all(text.as_bytes())
            .map_err(Failure::Output)?;
    }
    Ok(match stopped {
        _ if monitor.is_interrupted() => Status::Interrupted,
        Some(reason) => {
            report::print(&report::warning(limits::advice(reason)));
            Status::LimitReached
        }
        None => Status::Answered,
    })
}

fn save(slide: &Slide<'_>, mut file: Output, path: &Path) -> Result<(), Failure> {
    let written = file.write_all(slide.to_string().as_bytes()).and_then(|()| file.finish());
    written.map_err(|error| {
        let (name, cause) = (input::name_of(path), report::cause(&error));
        Failure::Other(destination::cannot_write(PICTURE, &name, &cause))
    })
}

fn explain(args: &Args, position: &Position, tried: Option<Cell>, mut solver: Solver) -> Showing {
    let mut oracle = Oracle::new(&mut solver, args.time.0, args.limits.nodes);
    let explanation = Explanation::new(&mut oracle, position, tried, args.depth);
    let (panel, cut) = (explanation.panel(), explanation.cut());
    let mut text = picture::text::render(&panel, &Palette::for_stdout());
    if let Some(cut) = &cut {
        text += &format!("{cut} --depth shows more.\n");
    }
    let footer = picture::svg::legend(&panel).into_iter().chain(cut).collect();
    Showing { text, panel: Some(panel), footer, stopped: explanation.stopped }
}

fn trace(args: &Args, position: &Position, monitor: &Monitor) -> Showing {
    let limits = Limits {
        nodes: args.limits.nodes.unwrap_or(TRACE_NODES),
        // Five searches run, one after another.
        time: args.time.0.map(|time| time / 5),
        bytes: args.limits.memory(),
        monitor: monitor.clone(),
    };
    let fitting = if args.svg.is_some() { SLIDE_EXTENT } else { TEXT_EXTENT };
    let mut solver = Solver::new().book(None).memory(limits.bytes).monitor(monitor.clone());
    let trace =
        Trace::new(position, args.depth.map_or(fitting, Extent::Plies), &limits, &mut solver);

    let diagram = Diagram { position, marks: &[], palette: &Palette::for_stdout() };
    let tree = trace.root.as_ref().map(|root| format!("{root}\n")).unwrap_or_default();
    let mut text =
        format!("{diagram}\n{}\n\n{tree}Nodes searched:\n", textwrap::fill(&trace.key(), 100));
    let widest = trace.costs.iter().map(|cost| cost.text().len()).max().unwrap_or(0);
    for cost in &trace.costs {
        text += &format!("  {:<24} {:>widest$}\n", cost.method, cost.text());
    }
    let costs = trace.costs.each_ref().map(|cost| format!("{} {}", cost.method, cost.text()));
    let branches =
        "A thick branch supplies its parent's value. A grey one is cut, and never searched.";
    let footer = vec![trace.key(), branches.into(), format!("Nodes: {}.", costs.join("; "))];
    let panel = trace.root.as_ref().ok().map(|root| root.panel());
    Showing { text, panel, footer, stopped: trace.root.err() }
}

/// The legal move that `text` names.
fn read_move(position: &Position, text: &str) -> Result<Cell, Failure> {
    let game = position.game();
    let wanted: String = text.to_lowercase().split_whitespace().collect();
    let is_named = |cell: &Cell| {
        let numbers = format!("{},{}", cell.row, cell.column);
        game.move_name(*cell) == wanted || wanted.trim_matches(['(', ')']) == numbers
    };
    moves::among(position, game.cells().filter(is_named))
        .map_err(|cause| Failure::Other(format!("--move {text} cannot be played: {cause}")))
}
