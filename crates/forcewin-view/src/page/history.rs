//! How the page says which position it means.

use forcewin::{Cell, Game, Player, Position, notation};
use serde::Deserialize;

use super::refusal::{Refusal, from_json, parse};
use crate::words::counted;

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
    pub fn from_json(body: &[u8]) -> Result<Self, Refusal> {
        from_json::<Spec>(body, "position")?.replay()
    }

    /// The move that led to the position, and the position before it.
    pub(super) fn last_move(&self) -> Option<(Position, Cell)> {
        let (&last, earlier) = self.moves[..self.ply].split_last()?;
        let before =
            earlier.iter().try_fold(self.start.clone(), |position, &cell| position.play(cell));
        Some((before.ok()?, last))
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
        let (mut moves, mut position, mut last) = (Vec::new(), start.clone(), start.clone());
        for (name, number) in self.moves.iter().zip(1..) {
            let cell = last.move_named(name).map_err(|cause| {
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
