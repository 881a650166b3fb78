//! The pieces of JSON that results share. Keys come out in the order of the fields.

use forcewin::internal::Facts;
use forcewin::{Cell, Game, Move, Outcome, Position};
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
pub struct NamedMove {
    /// A pass has none.
    #[serde(flatten)]
    place: Option<Place>,
    name: String,
}

/// A point that is forbidden to Black, and why.
#[derive(Serialize)]
pub struct Foul {
    #[serde(flatten)]
    place: NamedMove,
    foul: String,
}

pub fn fouls(position: &Position) -> Vec<Foul> {
    let game = position.game();
    let foul = |cell| {
        Some(Foul { foul: position.foul(cell)?.to_string(), place: NamedMove::new(game, cell) })
    };
    game.cells().filter_map(foul).collect()
}

pub fn to_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string") + "\n"
}

pub fn moves(game: Game, moves: &[impl Into<Move> + Copy]) -> Vec<NamedMove> {
    moves.iter().map(|&mv| NamedMove::new(game, mv)).collect()
}

pub fn names(game: Game, moves: &[impl Into<Move> + Copy]) -> Vec<String> {
    moves.iter().map(|&mv| game.move_name(mv)).collect()
}

impl From<&Position> for Board {
    fn from(position: &Position) -> Self {
        let game = position.game();
        Self {
            game: game.to_string(),
            board: position.to_string(),
            turn: position.turn().to_string(),
            last_moves: names(game, &position.closing_moves()),
            forbidden: Facts::of(game)
                .has_fouls
                .then(|| names(game, &Vec::from_iter(position.forbidden()))),
        }
    }
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        Self { outcome: outcome.to_string(), reason: outcome.reason().map(|why| why.to_string()) }
    }
}

impl NamedMove {
    pub fn new(game: Game, mv: impl Into<Move>) -> Self {
        let mv = mv.into();
        Self { place: mv.cell().map(Place::from), name: game.move_name(mv) }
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

/// The cells of those moves that have one.
pub fn places(moves: &[impl Into<Move> + Copy]) -> Vec<Place> {
    moves.iter().filter_map(|&mv| mv.into().cell()).map(Place::from).collect()
}
