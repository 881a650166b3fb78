//! The pieces of JSON that results share. Keys come out in the order of the fields.

use forcewin::{Cell, Game, Outcome, Position};
use serde::Serialize;

/// A position.
#[derive(Serialize)]
pub struct Board {
    game: String,
    board: String,
    turn: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    last_moves: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    forbidden: Option<Vec<String>>,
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
    /// A pass has none.
    #[serde(flatten)]
    place: Option<Place>,
    name: String,
}

/// A point that is forbidden to Black, and why.
#[derive(Serialize)]
pub struct Foul {
    #[serde(flatten)]
    place: Move,
    foul: String,
}

pub fn fouls(position: &Position) -> Vec<Foul> {
    let game = position.game();
    let foul =
        |cell| Some(Foul { foul: position.foul(cell)?.to_string(), place: Move::new(game, cell) });
    game.cells().filter_map(foul).collect()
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
        let game = position.game();
        Self {
            game: game.to_string(),
            board: position.to_string(),
            turn: position.turn().to_string(),
            last_moves: names(game, &position.closing_moves()),
            forbidden: game.is_renju().then(|| names(game, &Vec::from_iter(position.forbidden()))),
        }
    }
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        Self { outcome: outcome.to_string(), reason: outcome.reason().map(|why| why.to_string()) }
    }
}

impl Move {
    pub fn new(game: Game, cell: Cell) -> Self {
        Self { place: (cell != Cell::PASS).then(|| cell.into()), name: game.move_name(cell) }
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
