//! Leads: the hard choices of a proof. A lead is a sequence of moves from some position. Its last
//! move is said to win or, if it is the defender's, to hold.
//!
//! A search that follows the leads, the deeper ones first, has no hard choice left. As text, a lead
//! is `+N` and then its moves without the first N, which it shares with the lead before.

use std::fmt::Write;

use crate::rules::{Game, Move, Position};

/// The text of a lead that comes after the moves `before`.
pub fn write(game: Game, before: &[Move], lead: &[Move]) -> String {
    let kept = before.iter().zip(lead).take_while(|(one, other)| one == other).count();
    lead[kept..].iter().fold(format!("+{kept}"), |mut text, &mv| {
        write!(text, " {}", game.coordinates(mv)).expect("a string grows");
        text
    })
}

/// Reads a lead's `text`, without its `+`. `path` holds the lead before, and is changed into this one.
pub fn read(game: Game, text: &str, path: &mut Vec<Move>) -> Option<()> {
    let (kept, names) = text.split_once([' ', '\t']).unwrap_or((text, ""));
    path.truncate(kept.parse().ok().filter(|&kept| kept <= path.len())?);
    let mut names = names.split_ascii_whitespace();
    names.try_for_each(|name| game.move_at(name).map(|mv| path.push(mv)))
}

/// The position before the last move of a lead from `start`, if all its moves can be played. Any but
/// the last may be a pass, whatever the rules say.
pub fn before_last(start: &Position, lead: &[Move]) -> Option<Position> {
    let (&last, way) = lead.split_last()?;
    let position = way.iter().try_fold(start.clone(), |so_far, &mv| match mv {
        Move::Pass => so_far.with_turn(so_far.turn().opponent()).ok(),
        mv => so_far.after(&[mv]).ok(),
    })?;
    (last != Move::Pass && position.after(&[last]).is_ok()).then_some(position)
}
