//! The board as the manager has told it, with stones that are the engine's own or not.

use forcewin::{Cell, Game, Player, Position};

use super::command::Point;

#[derive(Clone)]
pub struct Stones {
    pub size: Point,
    /// In the order in which they came, each with whether it is the engine's own.
    placed: Vec<(Point, bool)>,
    /// The colour of the engine's latest move, while it has a stone.
    colour: Option<Player>,
}

impl Stones {
    pub fn new(size: Point) -> Self {
        Self { size, placed: Vec::new(), colour: None }
    }

    pub fn is_empty(&self) -> bool {
        self.placed.is_empty()
    }

    pub fn points(&self) -> impl ExactSizeIterator<Item = Point> {
        self.placed.iter().map(|&(point, _)| point)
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

    /// Puts down the engine's move.
    pub fn play(&mut self, point: Point, colour: Player) -> Result<(), String> {
        self.colour = Some(colour);
        self.put(point, true)
    }

    /// Gives each stone to the other side.
    pub fn swap(&mut self) {
        self.placed.iter_mut().for_each(|(_, is_own)| *is_own = !*is_own);
        self.colour = self.colour.map(Player::opponent);
    }

    pub fn take(&mut self, point @ [one, other]: Point) -> Result<(), String> {
        let stone = self.placed.extract_if(.., |(taken, _)| *taken == point).next();
        self.colour.take_if(|_| self.placed.iter().all(|(_, is_own)| !is_own));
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
        let colour = if is_black { Player::X } else { Player::O };
        self.coloured(game, colour, colour)
    }

    /// The stones in the colours that the manager shows, whoever is to move. Those are the colours of
    /// the engine's latest move or, if the stones have come in turn, the first is Black's.
    pub fn as_shown(&self, game: Game) -> Result<Position, String> {
        let are_in_turn = self.placed.windows(2).all(|pair| pair[0].1 != pair[1].1);
        let first = self.placed.first().filter(|_| are_in_turn);
        let by_order = first.map(|&(_, is_own)| if is_own { Player::X } else { Player::O });
        let Some(own) = self.colour.or(by_order) else { return self.position(game) };
        self.coloured(game, own, own).or_else(|_| self.coloured(game, own, own.opponent()))
    }

    fn coloured(&self, game: Game, own: Player, turn: Player) -> Result<Position, String> {
        let side = |is_own: bool| if is_own { own } else { own.opponent() };
        let stones = self.placed.iter().map(|&(point, is_own)| (cell(point), side(is_own)));
        Position::from_stones(game, stones, Some(turn)).map_err(|error| error.to_string())
    }
}

pub fn cell([column, row]: Point) -> Cell {
    Cell::new(row, column)
}

/// `7,8`, as the manager reads it.
pub fn spelled(cell: Cell) -> String {
    format!("{},{}", cell.column, cell.row)
}

pub fn point(cell: Cell) -> Point {
    [cell.column, cell.row]
}
