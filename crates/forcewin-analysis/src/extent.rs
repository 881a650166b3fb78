//! How large a tree of boards may be, so that it and its pictures stay within some megabytes.

use forcewin::Game;

/// The most boards of `game` in any tree that may be drawn.
pub fn most_boards(game: Game) -> usize {
    /// A board's caption and frame take as much as so many cells.
    const OVERHEAD: usize = 60;
    const MOST_CELLS: usize = 200_000;
    MOST_CELLS / (game.area() + OVERHEAD)
}
