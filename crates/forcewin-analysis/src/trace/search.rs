//! Minimax and alpha-beta as textbooks give them, trying moves in row-major order.
//!
//! Values are for one side, *max*: +1 if it wins, 0 for a draw, -1 if it loses. Max picks the move of
//! the highest value, and its opponent, *min*, that of the lowest.

use std::collections::HashMap;

use forcewin::{Move, Player, Position, Reason};

use super::meter::Meter;
use super::window::{DRAW, LOSS, Value, WIN, Window};

pub struct Search {
    pub max: Player,
    /// It counts the nodes, stops the search at a limit, and may keep a trace.
    pub meter: Meter,
    /// The bounds of the positions that have been searched, up to `table_size` of them.
    pub table: HashMap<Position, (Value, Value)>,
    pub table_size: usize,
}

impl Search {
    /// The value of a position, by looking at every way in which the game can go on.
    pub fn minimax(&mut self, position: &Position) -> Result<Value, Reason> {
        self.meter.count()?;
        if position.is_over() {
            return Ok(self.result(position));
        }
        let is_max = position.turn() == self.max;
        let mut best = if is_max { LOSS } else { WIN };
        for (_, child) in position.children() {
            let value = self.minimax(&child)?;
            best = if is_max { best.max(value) } else { best.min(value) };
        }
        Ok(best)
    }

    /// The same value, if it lies inside `window`; otherwise a bound, as [`Window::bounds`] tells.
    pub fn alpha_beta(&mut self, position: &Position, mut window: Window) -> Result<Value, Reason> {
        if position.is_over() {
            return Ok(self.result(position));
        }
        let is_max = position.turn() == self.max;
        let mut best = if is_max { LOSS } else { WIN };
        for (mv, child) in position.children() {
            let value = self.visit(Some(mv), &child, window)?;
            if is_max {
                best = best.max(value);
                window.alpha = window.alpha.max(value);
            } else {
                best = best.min(value);
                window.beta = window.beta.min(value);
            }
            // The cut-off: this is already too good for the mover for the other side to allow.
            if window.alpha >= window.beta {
                break;
            }
        }
        Ok(best)
    }

    /// [`Self::alpha_beta`] for the position after `mv`, unless the table knows enough of it.
    pub fn visit(
        &mut self,
        mv: Option<Move>,
        position: &Position,
        window: Window,
    ) -> Result<Value, Reason> {
        self.meter.enter(mv, window)?;
        let value = match self.table.get(position) {
            Some(&(low, high)) if low == high || low >= window.beta => low,
            Some(&(_, high)) if high <= window.alpha => high,
            _ => {
                let value = self.alpha_beta(position, window)?;
                self.remember(position, window.bounds(value));
                value
            }
        };
        self.meter.leave(value);
        Ok(value)
    }

    fn remember(&mut self, position: &Position, (low, high): (Value, Value)) {
        if self.table.len() < self.table_size {
            let known = self.table.entry(position.clone()).or_insert((LOSS, WIN));
            *known = (known.0.max(low), known.1.min(high));
        }
    }

    /// The value of a finished game.
    fn result(&self, position: &Position) -> Value {
        position.winner().map_or(DRAW, |winner| if winner == self.max { WIN } else { LOSS })
    }
}
