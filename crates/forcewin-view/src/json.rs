//! The pieces of JSON that results share. Keys come out in the order of the fields.

use forcewin::{Cell, Game, Outcome, Position};
use serde::Serialize;

/// A position.
#[derive(Serialize)]
pub struct Board {
    game: String,
    board: String,
    turn: String,
}

/// An outcome, with the reason if it is unknown.
#[derive(Serialize)]
pub struct Ending {
    outcome: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

#[derive(Serialize)]
pub struct Move {
    row: usize,
    column: usize,
    name: String,
}

pub fn to_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string") + "\n"
}

pub fn moves(game: Game, cells: &[Cell]) -> Vec<Move> {
    cells.iter().map(|&cell| Move::new(game, cell)).collect()
}

pub fn names(game: Game, cells: &[Cell]) -> Vec<String> {
    cells.iter().map(|&cell| game.move_name(cell)).collect()
}

impl From<&Position> for Board {
    fn from(position: &Position) -> Self {
        let (game, turn) = (position.game().to_string(), position.turn().to_string());
        Self { game, board: position.to_string(), turn }
    }
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        Self { outcome: outcome.to_string(), reason: outcome.reason().map(|why| why.to_string()) }
    }
}

impl Move {
    pub fn new(game: Game, cell: Cell) -> Self {
        Self { row: cell.row, column: cell.column, name: game.move_name(cell) }
    }
}

/// A [`Cell`] in JSON.
#[derive(Serialize)]
pub struct Place {
    row: usize,
    column: usize,
}

impl From<Cell> for Place {
    fn from(Cell { row, column }: Cell) -> Self {
        Self { row, column }
    }
}

pub fn places(cells: &[Cell]) -> Vec<Place> {
    cells.iter().copied().map(Place::from).collect()
}
