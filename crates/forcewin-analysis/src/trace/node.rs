//! A recorded call of alpha-beta, and what can be read off it.

use forcewin::{Move, Player, Position};

use super::meter::Call;
use super::window::{Value, Window};

pub struct Node {
    /// The move that led here, except at the root.
    pub mv: Option<Move>,
    pub position: Position,
    pub is_max: bool,
    /// Alpha and beta on entry.
    pub window: Window,
    /// The least and the most that the search has shown the position to be worth.
    pub bounds: (Value, Value),
    /// The moves that were searched, in order.
    pub children: Vec<Node>,
    /// The moves that a cut-off spared.
    pub cut: Vec<Move>,
    /// The nodes below that were searched, but lie deeper than the trace goes.
    pub hidden: u64,
}

impl Node {
    pub(super) fn new(call: Call, position: Position, max: Player) -> Self {
        let Call { mv, window, value, nodes, calls } = call;
        let child = |call: Call| {
            let next = call.mv.and_then(|mv| position.play(mv).ok());
            Self::new(call, next.expect("the search plays legal moves"), max)
        };
        let children: Vec<Self> = calls.into_iter().map(child).collect();
        let (hidden, cut) = match children.len() {
            0 => (nodes - 1, Vec::new()),
            searched => (0, position.legal_moves().skip(searched).collect()),
        };
        let bounds = if position.is_over() { (value, value) } else { window.bounds(value) };
        let is_max = position.turn() == max;
        Self { mv, position, is_max, window, bounds, children, cut, hidden }
    }

    /// The place of the child that supplies this node's value. A mere bound comes from none.
    pub fn chosen(&self) -> Option<usize> {
        let is_exact = self.bounds.0 == self.bounds.1;
        self.children.iter().position(|child| is_exact && child.bounds == self.bounds)
    }
}
