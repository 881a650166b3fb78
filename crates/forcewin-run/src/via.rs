//! The positions through which a user wants a run to go.
//!
//! The first few moves decide what a proof costs, and no estimate tells a dear win from a cheap one
//! there. A player's knowledge often does, and so does a win that has been found elsewhere. Either only
//! steers: the move is tried first, and still searched.

use std::collections::HashSet;

use forcewin::internal::{Prospect, Survey, Symmetry};
use forcewin::{Player, Position};

use crate::Outline;

/// The factor on the costs of the moves that miss a position which was asked for.
const TOLL: f32 = 1e6;

/// The same for a pattern. It is lower, as the edge may be in the way of a win from elsewhere.
const PATTERN_TOLL: f32 = 100.0;

#[derive(Default)]
pub struct Via {
    positions: HashSet<Position>,
    patterns: HashSet<Pattern>,
}

impl Via {
    /// Adds a position, if some mirror image of it has all the stones of the run's `root`, and more.
    pub fn add(&mut self, root: &Position, position: &Position) -> bool {
        let keeps_all =
            |image: Position| root.stones().all(|(cell, side)| image.stone(cell) == Some(side));
        let follows = position.game() == root.game()
            && position.stone_count() > root.stone_count()
            && Symmetry::images(position).any(keeps_all);
        self.positions.extend(follows.then(|| Symmetry::canonical(position)));
        follows
    }

    /// Adds the position after each move that an outline names, wherever it lies on whatever board.
    pub fn add_patterns(&mut self, outline: &Outline) {
        // A lone stone would fit anywhere.
        let choices = outline.choices().map(|it| it.after()).filter(|it| it.stone_count() > 1);
        self.patterns.extend(choices.map(|it| Pattern::of(&it)));
    }

    /// At a choice, favours the moves that reach one of the patterns or positions.
    pub(crate) fn steer(&self, position: &Position, survey: &mut Survey) {
        if survey.is_choice && !self.patterns.is_empty() {
            favour(position, survey, PATTERN_TOLL, |it| self.patterns.contains(&Pattern::of(it)));
        }
        if survey.is_choice && !self.positions.is_empty() {
            favour(position, survey, TOLL, |it| self.positions.contains(&Symmetry::canonical(it)));
        }
    }
}

/// If some moves reach a position that `is_wanted`, lists them, and puts the `toll` on all others.
fn favour(
    position: &Position,
    Survey { moves, .. }: &mut Survey,
    toll: f32,
    is_wanted: impl Fn(&Position) -> bool,
) {
    let wanted = Vec::from_iter(position.children().filter(|(_, after)| is_wanted(after)));
    if wanted.is_empty() {
        return;
    }
    let least = moves.first().map_or(1.0, |it| it.cost);
    let mut take_out = |mv| moves.extract_if(.., |it| it.mv == mv).next();
    let mut favoured = |mv| Prospect::new(mv, take_out(mv).map_or(least, |it| it.cost / it.toll));
    let favoured = Vec::from_iter(wanted.iter().map(|&(mv, _)| favoured(mv)));
    moves.iter_mut().for_each(|it| (it.cost, it.toll) = (toll * it.cost, toll * it.toll));
    moves.extend(favoured);
    moves.sort_by(|one, other| one.cost.total_cmp(&other.cost));
}

/// A position without its board: the side to move, and where the stones lie from one another.
#[derive(PartialEq, Eq, Hash)]
struct Pattern(Player, Vec<(i8, i8, bool)>);

impl Pattern {
    /// Shifted and mirrored positions have the same.
    fn of(position: &Position) -> Self {
        let image = |way: u8| {
            let sign = |bit: u8| if way & bit == 0 { 1 } else { -1 };
            let mut stones = Vec::from_iter(position.stones().map(|(cell, side)| {
                let (row, column) = (sign(1) * cell.row as i8, sign(2) * cell.column as i8);
                let (row, column) = if way & 4 == 0 { (row, column) } else { (column, row) };
                (row, column, side == Player::X)
            }));
            let top = stones.iter().map(|it| it.0).min().unwrap_or(0);
            let left = stones.iter().map(|it| it.1).min().unwrap_or(0);
            stones.iter_mut().for_each(|it| (it.0, it.1) = (it.0 - top, it.1 - left));
            stones.sort_unstable();
            stones
        };
        Self(position.turn(), (0..8).map(image).min().expect("there are eight"))
    }
}
