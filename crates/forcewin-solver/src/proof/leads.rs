//! Leads: moves from some position, of which the last is said to win or, if it is the defender's,
//! to hold.
//!
//! A search that follows them, each after those that continue it, has no hard choice left. In a text
//! each is `+N` and then moves, of which the first N are left out: they are those of the lead before.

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

/// Turns `path` from the lead before into the one of this `text`, which has lost its `+`.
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
