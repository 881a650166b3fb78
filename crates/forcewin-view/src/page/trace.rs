//! The textbook search of a small position, for the page to step through.

use forcewin::internal::Facts;
use forcewin::{Move, Position, Reason};
use forcewin_analysis::trace::{self as textbook, Extent};
use serde::Serialize;

use super::refusal::Refusal;
use super::work::Work;
use crate::json::{Place, places, to_line};
use crate::trace::{Worded, key, nodes};

const EXTENT: Extent = Extent::Nodes(400);

/// A search's limit on nodes times cells, since every node scans the whole board.
const WORK: u64 = 32_000_000;

/// Alpha-beta mostly takes fewer nodes than this for each leaf of its best case.
const MARGIN: u64 = 40;

/// Alpha-beta may exceed the node limit by this factor, so that a position which [`excuse`] has
/// accepted is not refused after all.
const PATIENCE: u64 = 50;

/// More than the table of any search that finishes needs.
const TABLE_BYTES: usize = 32 << 20;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Trace {
    key: String,
    costs: Vec<Cost>,
    root: Node,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Cost {
    method: &'static str,
    text: String,
}

/// A [`textbook::Node`] in JSON.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TraceNode"))]
struct Node {
    name: String,
    role: String,
    window: String,
    value: String,
    board: String,
    run: Vec<Place>,
    cell: Option<Place>,
    hidden: u64,
    cut: Vec<Place>,
    cut_names: String,
    cut_reason: Option<String>,
    children: Vec<Node>,
}

/// Why the position is too large for a trace, if it is.
pub(super) fn excuse(position: &Position) -> Option<String> {
    // At best, alpha-beta tries all the moves of one side and one of the other's.
    let is_small = |&empty: &usize| {
        let widest = if Facts::of(position.game()).stones_fall {
            position.legal_moves().count()
        } else {
            empty
        };
        let widths = (1..=empty).rev().step_by(2).map(|left| left.min(widest) as u64);
        widths.fold(MARGIN, u64::saturating_mul) <= node_limit(position)
    };
    let empty = position.empty_count();
    let most =
        (0..=empty).rev().find(is_small).filter(|&most| most < empty && !position.is_over())?;
    Some(format!("It has {empty} empty cells, and on this board the trace suits up to {most}."))
}

pub fn trace(Work { solver, history, time, .. }: Work<'_>) -> Result<String, Refusal> {
    let position = &history.position;
    let like = solver.part(1).memory(TABLE_BYTES.min(solver.memory_limit() / 8));
    let nodes_for = node_limit(position);
    let trace =
        textbook::Trace::new(&like, position, EXTENT, [PATIENCE * nodes_for, nodes_for], time);
    let root = match &trace.root {
        Ok(root) => Node::new(root),
        Err(Reason::Interrupted) => return Err(Refusal::busy()),
        Err(_) => {
            return Err(Refusal::too_hard("this position is too large for plain alpha-beta")
                .help("play a move or two, and try again"));
        }
    };
    let costs = trace.costs.iter().map(|cost| Cost { method: cost.method, text: nodes(cost) });
    Ok(to_line(&Trace { key: key(&trace), costs: costs.collect(), root }))
}

fn node_limit(position: &Position) -> u64 {
    WORK / position.game().area().max(16) as u64
}

impl Node {
    fn new(node: &textbook::Node) -> Self {
        let node = Worded(node);
        Self {
            name: node.name(),
            role: node.role(),
            window: node.window_text(),
            value: node.value_text(),
            board: node.position.to_string(),
            run: places(&node.position.winning_run()),
            cell: node.mv.and_then(Move::cell).map(Place::from),
            hidden: node.hidden,
            cut: places(&node.cut),
            cut_names: node.cut_names(),
            cut_reason: node.cut_reason(),
            children: node.children.iter().map(Self::new).collect(),
        }
    }
}
