//! How the page says which position it means, and what it wants to know.

use forcewin::{Game, Move, Player, Position, notation};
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
    #[serde(flatten)]
    options: Options,
}

/// The options of all routes. Each route ignores those that are not its own.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Options {
    /// Whether an illegal move is dropped, with the moves after it, rather than refused.
    lenient: bool,
    pub all: bool,
    pub shortest: bool,
    /// The plies within which a win has to come.
    pub within: Option<usize>,
    pub threats: Option<String>,
    pub seed: u32,
    pub nodes: u64,
    pub level: Option<usize>,
    /// For each position of the game, the side that the page knows to win it, or `draw`.
    pub known: Vec<Option<String>>,
    /// See [`settle`](super::settle::settle).
    pub listed: Vec<String>,
    pub refuted: bool,
}

/// The moves of a game, and how many of them are on the board.
pub struct History {
    pub(super) start: Position,
    pub(super) moves: Vec<Move>,
    pub(super) ply: usize,
    /// The position after `ply` moves.
    pub position: Position,
    pub(super) options: Options,
    /// Why the moves end early, if they do.
    pub(super) cut: Option<Refusal>,
}

impl History {
    pub fn from_json(body: &[u8]) -> Result<Self, Refusal> {
        from_json::<Spec>(body, "position")?.replay()
    }

    /// A game at the end of its `moves`, which are legal.
    pub(super) fn new(start: Position, moves: Vec<Move>) -> Self {
        let position = start.replay(&moves).expect("the moves are legal");
        Self { start, ply: moves.len(), moves, position, options: Options::default(), cut: None }
    }

    /// The position before each move, and the last one.
    pub(super) fn positions(&self) -> Vec<Position> {
        let mut positions = vec![self.start.clone()];
        for (ply, &mv) in self.moves.iter().enumerate() {
            positions.push(positions[ply].play(mv).expect("the move is legal"));
        }
        positions
    }

    /// The move that led to the position, and the position before it.
    pub(super) fn last_move(&self) -> Option<(Position, Move)> {
        let (&last, earlier) = self.moves[..self.ply].split_last()?;
        Some((self.start.after(earlier).ok()?, last))
    }
}

impl Spec {
    fn replay(self) -> Result<History, Refusal> {
        let game = parse::<Game>(&self.game)?;
        let turn = self.turn.as_deref().map(parse::<Player>).transpose()?;
        let start = notation::parse(&self.start, Some(game), turn)?;
        let ply = self.ply.unwrap_or(self.moves.len());
        if ply > self.moves.len() {
            let has = counted(self.moves.len(), "move", "moves");
            return Err(Refusal::bad_input(format!("there is no move {ply}: this game has {has}")));
        }
        let (mut moves, mut last, mut cut) = (Vec::new(), start.clone(), None);
        for (name, number) in self.moves.iter().zip(1..) {
            let mv = match last.move_named(name) {
                Ok(mv) => mv,
                Err(cause) => {
                    let cause = format!("move {number}, `{name:.20}`, cannot be played: {cause}");
                    cut = Some(Refusal::bad_input(cause));
                    break;
                }
            };
            moves.push(mv);
            last = last.play(mv).expect("the move is legal");
        }
        if let Some(refusal) = cut.take_if(|_| !self.options.lenient) {
            return Err(refusal);
        }
        let before = History::new(start, moves[..ply.min(moves.len())].to_vec());
        Ok(History { moves, options: self.options, cut, ..before })
    }
}
