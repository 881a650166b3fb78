//! The textbook search, run so that it can be shown and its cost compared with the solver's.

mod meter;
mod node;
mod search;
#[cfg(test)]
mod tests;
mod window;

use std::collections::HashMap;
use std::time::Duration;

use forcewin::internal::Deadline;
use forcewin::{Position, Question, Reason, Solver};

use meter::Meter;
pub use node::Node;
use search::Search;
pub use window::{LOSS, Value, WIN, Window};

/// How much of a search to show.
#[derive(Clone, Copy)]
pub enum Extent {
    /// So many plies, as far as they have at most so many nodes.
    Plies(usize, u64),
    /// As many whole plies as have at most so many nodes, but at least one.
    Nodes(u64),
}

pub struct Trace {
    /// The tree, or the limit that alpha-beta ran into.
    pub root: Result<Node, Reason>,
    /// The plies that it shows, if the search went deeper.
    pub cut_at: Option<usize>,
    /// Plain minimax, alpha-beta, alpha-beta with a table, and the solver.
    pub costs: [Cost; 4],
}

/// The nodes that one search took.
pub struct Cost {
    pub method: &'static str,
    pub nodes: u64,
    /// The limit that ended it, if one did.
    pub stopped: Option<Reason>,
}

impl Trace {
    /// Runs each search on `position`, whose side to move is max. Alpha-beta may take the first
    /// number of `nodes` and each of the others the second, and all together so much `time`. They have
    /// the memory and the monitor of `like`.
    pub fn new(
        like: &Solver,
        position: &Position,
        extent: Extent,
        nodes: [u64; 2],
        time: Option<Duration>,
    ) -> Self {
        // A book, threads or a warm table would change the count of nodes.
        let mut solver = like.part(1).book(None).threads(1);
        let (bytes, monitor) = (solver.memory_limit(), solver.watched_by().clone());
        let ([own, nodes], deadline) = (nodes, Deadline::after(time));
        let share = |searches: u32| deadline.left().map(|left| left / searches);
        let search = |nodes, time, depth, table_size| Search {
            max: position.turn(),
            meter: Meter::new(nodes, time, monitor.clone(), depth),
            table: HashMap::new(),
            table_size,
        };
        let run = |method, mut search: Search| {
            let stopped = search.visit(None, position, Window::WIDEST).err();
            (Cost { method, nodes: search.meter.nodes, stopped }, search.meter.widths)
        };

        // Alpha-beta runs twice: to be measured, then to be recorded. The others share the time left.
        let (alpha_beta, widths) = run("alpha-beta", search(own, share(2), 0, 0));
        let depth = extent.plies(&widths);
        let mut traced = search(own, share(1), depth, 0);
        let root = match alpha_beta.stopped {
            Some(reason) => Err(reason),
            None => traced.visit(None, position, Window::WIDEST).map(|_| {
                let call = traced.meter.root.take().expect("the search has ended");
                Node::new(call, position.clone(), position.turn())
            }),
        };
        let cut_at = (root.is_ok() && depth + 1 < widths.len()).then_some(depth);

        // While a map grows, it has up to four slots for each entry.
        let table_size = bytes / (4 * size_of::<(Position, u16)>());
        let (with_table, _) =
            run("alpha-beta with a table", search(nodes, share(3), 0, table_size));

        let mut plain = search(nodes, share(2), 0, 0);
        let stopped = plain.minimax(position).err();
        let minimax = Cost { method: "plain minimax", nodes: plain.meter.nodes, stopped };

        let answer = solver.solve(position, &Question::new().nodes(nodes).time(share(1)));
        let engine = Cost { method: "forcewin", nodes: answer.nodes, stopped: answer.stopped };
        Self { root, cut_at, costs: [minimax, alpha_beta, with_table, engine] }
    }
}

impl Extent {
    /// The plies to show of a search that has so many nodes at each.
    fn plies(self, widths: &[u64]) -> usize {
        let fitting = |most: u64| {
            let fits = |&plies: &usize| widths[..=plies].iter().sum::<u64>() <= most;
            (1..widths.len()).take_while(fits).last().unwrap_or(1)
        };
        match self {
            Self::Plies(plies, most) => plies.min(fitting(most)),
            // A first ply shows no pruning to speak of, so a second is worth more room.
            Self::Nodes(most) => fitting(most).max(fitting(4 * most).min(2)),
        }
    }
}
