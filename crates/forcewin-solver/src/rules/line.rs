//! The places where a winning run can stand.

use std::iter::successors;

use super::{Cell, Facts, Game, Player, Position};

/// The way in which a line runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Direction {
    /// From left to right.
    Row,
    /// From the top down.
    Column,
    /// From the top left to the bottom right.
    Falling,
    /// From the top right to the bottom left.
    Rising,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Falling, Self::Rising];

    /// One step, as `(down, right)`.
    pub(crate) const fn step(self) -> (isize, isize) {
        match self {
            Self::Row => (0, 1),
            Self::Column => (1, 0),
            Self::Falling => (1, 1),
            Self::Rising => (1, -1),
        }
    }
}

/// K cells in a row, column or diagonal.
#[derive(Clone, Copy)]
pub struct Line {
    game: Game,
    start: Cell,
    /// The way in which its cells follow each other.
    pub direction: Direction,
}

impl Line {
    /// Every line of a game. Those that overlap in all but one cell follow each other.
    pub fn all(game: Game) -> impl Iterator<Item = Self> {
        Direction::ALL.into_iter().flat_map(move |direction| {
            let step = move |cell: &Cell, steps| game.step(*cell, direction, steps);
            game.cells()
                .filter(move |edge| step(edge, -1).is_none())
                .flat_map(move |edge| successors(Some(edge), move |cell| step(cell, 1)))
                .filter(move |start| step(start, game.k() as isize - 1).is_some())
                .map(move |start| Self { game, start, direction })
        })
    }

    /// Its cells, in board order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.game.k() as isize).filter_map(move |steps| self.at(steps))
    }

    /// The cell before its first and the one after its last, where the board has them.
    pub fn flanks(self) -> [Option<Cell>; 2] {
        [self.at(-1), self.at(self.game.k() as isize)]
    }

    /// Whether `player` could still win with it.
    pub fn is_live(self, position: &Position, player: Player) -> bool {
        let is_blocked = self.cells().any(|cell| position.stone(cell) == Some(player.opponent()));
        let is_spoilt = !Facts::of_side(self.game, player).any_full_line_wins
            && self.flanks().into_iter().flatten().any(|cell| position.stone(cell) == Some(player));
        !is_blocked && !is_spoilt
    }

    fn at(self, steps: isize) -> Option<Cell> {
        self.game.step(self.start, self.direction, steps)
    }
}
