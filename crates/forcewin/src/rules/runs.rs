//! Finding a winning run among one side's stones.

use super::{Cell, CellSet, Game};
use crate::bits::BitSet;

/// The four ways in which a line can run, as `(down, right)`.
pub(crate) const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// Whether the stone on `cell` is part of a winning run.
pub(super) fn wins_through(game: Game, stones: &CellSet, cell: Cell) -> bool {
    DIRECTIONS.into_iter().any(|direction| {
        let owned = |&steps: &isize| {
            game.step(cell, direction, steps).is_some_and(|at| stones.contains(game.index(at)))
        };
        let ahead = (1..).take_while(owned).count();
        let behind = (1..).map(|steps| -steps).take_while(owned).count();
        let length = behind + 1 + ahead;
        length == game.k() || (length > game.k() && !game.is_exact())
    })
}

/// Whether the stones hold a winning run anywhere.
pub(super) fn has_win(game: Game, stones: &CellSet) -> bool {
    stones.iter().any(|index| wins_through(game, stones, game.cell(index)))
}
