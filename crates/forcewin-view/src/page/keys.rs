//! The positions at some nodes of a study.

use forcewin::{Cell, Move, Position};
use forcewin_notation::tree::colour;
use serde::{Deserialize, Serialize};

use super::history::History;
use super::refusal::{Refusal, from_json};
use super::results::key;
use crate::json::to_line;

#[derive(Deserialize)]
struct Request {
    tree: Vec<Node>,
}

/// Its parent's number, from 1 or 0 for the start; SGF's letter for its side; and its row and column, unless
/// it is a pass.
type Node = (usize, String, Option<(usize, usize)>);

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum Reached {
    Key(String),
    /// Why the node's move, or one before it, cannot be played.
    Flaw(String),
}

pub fn keys(body: &[u8]) -> Result<String, Refusal> {
    let mut positions = vec![Ok(History::from_json(body)?.position)];
    for (parent, side, place) in from_json::<Request>(body, "tree")?.tree {
        let before = positions.get(parent).ok_or_else(|| Refusal::bad_input("this is no tree"))?;
        let mv = place.map_or(Move::Pass, |(row, column)| Cell::new(row, column).into());
        positions.push(before.clone().and_then(|before| play(&before, &side, mv)));
    }
    let reached = |it: &Result<Position, String>| match it {
        Ok(position) => Reached::Key(key(position)),
        Err(flaw) => Reached::Flaw(flaw.clone()),
    };
    Ok(to_line(&Vec::from_iter(positions[1..].iter().map(reached))))
}

fn play(position: &Position, side: &str, mv: Move) -> Result<Position, String> {
    let next = position.play(mv).map_err(|error| error.to_string())?;
    match colour(position.turn()) == side {
        true => Ok(next),
        false => Err(format!("it is out of turn, as {} is to move", position.turn())),
    }
}
