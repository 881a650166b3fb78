//! How the page says which position it means.

use axum::extract::{FromRequest, Request};
use forcewin::{Cell, Game, Player, Position, notation};
use serde::Deserialize;

use super::refusal::Refusal;
use super::upload;
use crate::moves;
use crate::report::counted;

#[derive(Deserialize)]
struct Spec {
    game: String,
    start: String,
    /// The side to move at the start, unless the stones tell.
    turn: Option<String>,
    #[serde(default)]
    moves: Vec<String>,
    /// How many of the moves count, unless all do.
    ply: Option<usize>,
}

/// A game's legal moves, and a place among them.
pub struct History {
    pub start: Position,
    pub moves: Vec<Cell>,
    pub ply: usize,
    /// The position after `ply` moves.
    pub position: Position,
}

impl History {
    /// The move that led to the position, and the position before it.
    pub fn last_move(&self) -> Option<(Position, Cell)> {
        let (&last, earlier) = self.moves[..self.ply].split_last()?;
        let before =
            earlier.iter().try_fold(self.start.clone(), |position, &cell| position.play(cell));
        Some((before.ok()?, last))
    }
}

impl<S: Sync> FromRequest<S> for History {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Result<Self, Refusal> {
        upload::json::<Spec>(request.into_body(), "position").await?.replay()
    }
}

impl Spec {
    fn replay(&self) -> Result<History, Refusal> {
        let game = parse::<Game>(&self.game)?;
        let turn = self.turn.as_deref().map(parse::<Player>).transpose()?;
        let start = notation::parse(&self.start, Some(game), turn)?;
        let ply = self.ply.unwrap_or(self.moves.len());
        if ply > self.moves.len() {
            let has = counted(self.moves.len(), "move", "moves");
            return Err(Refusal::bad_input(format!("there is no move {ply}: this game has {has}")));
        }
        let names: Vec<_> = game.cells().map(|cell| (cell, game.move_name(cell))).collect();
        let (mut moves, mut position, mut last) = (Vec::new(), start.clone(), start.clone());
        for (name, number) in self.moves.iter().zip(1..) {
            let named = names.iter().filter(|(_, known)| known.eq_ignore_ascii_case(name));
            let cell = moves::among(&last, named.map(|&(cell, _)| cell)).map_err(|cause| {
                Refusal::bad_input(format!(
                    "move {number}, `{name:.20}`, cannot be played: {cause}"
                ))
            })?;
            moves.push(cell);
            last = last.play(cell).expect("the move is legal");
            if number == ply {
                position = last.clone();
            }
        }
        Ok(History { start, moves, ply, position })
    }
}

pub fn parse<T: std::str::FromStr<Err: ToString>>(text: &str) -> Result<T, Refusal> {
    text.parse().map_err(|error: T::Err| Refusal::bad_input(error.to_string()))
}
