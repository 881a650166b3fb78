//! The board as the manager has told it, with stones that are the engine's own or not.

use forcewin::{Cell, Game, Player, Position};

use super::command::Point;

#[derive(Clone)]
pub struct Stones {
    pub size: Point,
    /// In the order in which they came, each with whether it is the engine's own.
    placed: Vec<(Point, bool)>,
}

impl Stones {
    pub fn new(size: Point) -> Self {
        Self { size, placed: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.placed.is_empty()
    }

    pub fn put(&mut self, point @ [one, other]: Point, is_own: bool) -> Result<(), String> {
        if one >= self.size[0] || other >= self.size[1] {
            return Err(format!("{one},{other} is off the board"));
        } else if self.placed.iter().any(|&(taken, _)| taken == point) {
            return Err(format!("{one},{other} is taken"));
        }
        self.placed.push((point, is_own));
        Ok(())
    }

    pub fn take(&mut self, point @ [one, other]: Point) -> Result<(), String> {
        let stone = self.placed.extract_if(.., |(taken, _)| *taken == point).next();
        stone.map(drop).ok_or_else(|| format!("{one},{other} has no stone"))
    }

    /// The position with the engine to move. The numbers of stones tell its colour or, if they fit
    /// no game, the first stone is Black's.
    pub fn position(&self, game: Game) -> Result<Position, String> {
        let own = self.placed.iter().filter(|(_, is_own)| *is_own).count();
        let is_black = match self.placed.len().checked_sub(2 * own) {
            Some(0) => true,
            Some(1) => false,
            _ => self.placed[0].1,
        };
        let side = |is_own: bool| if is_own == is_black { Player::X } else { Player::O };
        let stones = self.placed.iter().map(|&(point, is_own)| (cell(point), side(is_own)));
        Position::from_stones(game, stones, Some(side(true))).map_err(|error| error.to_string())
    }
}

pub fn cell([column, row]: Point) -> Cell {
    Cell::new(row, column)
}

pub fn point(cell: Cell) -> Point {
    [cell.column, cell.row]
}
