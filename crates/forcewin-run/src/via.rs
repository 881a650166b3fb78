//! The positions through which a user wants a run to go.
//!
//! The first few moves decide what a proof costs, and no estimate tells a dear win from a cheap one
//! there. A player's knowledge often does. It only steers: the move is tried first, and still searched.

use std::collections::HashSet;

use forcewin::Position;
use forcewin::internal::{Prospect, Survey, Symmetry};

/// The factor on the costs of the other moves.
const TOLL: f32 = 1e6;

#[derive(Default)]
pub struct Via(HashSet<Position>);

impl Via {
    /// Adds a position, if some mirror image of it has all the stones of the run's `root`, and more.
    pub fn add(&mut self, root: &Position, position: &Position) -> bool {
        let keeps_all = |image: Position| {
            root.game()
                .cells()
                .all(|it| root.stone(it).is_none_or(|_| root.stone(it) == image.stone(it)))
        };
        let follows = position.game() == root.game()
            && position.stone_count() > root.stone_count()
            && Symmetry::images(position).any(keeps_all);
        self.0.extend(follows.then(|| Symmetry::canonical(position)));
        follows
    }

    /// At a choice, puts the move first that reaches one of the positions.
    pub(crate) fn steer(&self, position: &Position, Survey { is_choice, moves }: &mut Survey) {
        if self.0.is_empty() || !*is_choice {
            return;
        }
        let reaches = |after| self.0.contains(&Symmetry::canonical(&after));
        let Some(mv) = position.legal_moves().find(|&mv| position.play(mv).is_ok_and(reaches))
        else {
            return;
        };
        let first = Prospect::new(mv, moves.first().map_or(1.0, |it| it.cost));
        moves.iter_mut().for_each(|it| (it.cost, it.toll) = (TOLL * it.cost, TOLL * it.toll));
        moves.insert(0, first);
    }
}
