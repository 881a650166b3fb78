//! Finding a winning run among one side's stones.

use super::{Cell, CellSet, Game};
use crate::bits::BitSet;

/// The four ways in which a line can run, as `(down, right)`.
pub(crate) const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// Whether a stone on `cell`, with these others, is part of a winning run.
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
#[inline]
pub(super) fn has_win(game: Game, stones: &CellSet) -> bool {
    if game.area() <= 64 && game.k() <= game.columns().min(game.rows()) && !game.is_exact() {
        return has_run_in_word(game, stones.0[0]);
    }
    stones.iter().any(|index| wins_through(game, stones, game.cell(index)))
}

/// [`has_win`] by shifts, for a board of one word that has lines in all four directions.
#[inline]
fn has_run_in_word(game: Game, stones: u64) -> bool {
    let (columns, k) = (game.columns(), game.k());
    let [mut row, mut column, mut falling, mut rising] = [stones; 4];
    for _ in 1..k {
        row &= row >> 1;
        column &= column >> columns;
        falling &= falling >> (columns + 1);
        rising &= rising >> (columns - 1);
    }
    // A run that starts too near the side would go on in the next row.
    let room_on_right = FIRST_COLUMN[columns].wrapping_mul((1 << (columns + 1 - k)) - 1);
    column | ((row | falling | rising >> (k - 1)) & room_on_right) != 0
}

/// The cells of the first column, for each width.
const FIRST_COLUMN: [u64; Game::MAX_SIDE + 1] = {
    let mut masks = [0; Game::MAX_SIDE + 1];
    let mut columns = 1;
    while columns <= Game::MAX_SIDE {
        let mut cell = 0;
        while cell < 64 {
            masks[columns] |= 1 << cell;
            cell += columns;
        }
        columns += 1;
    }
    masks
};
