//! What the solver asks of a search, and the one place that picks the search for a game.

use std::io::Write;

use super::line_engine::LineEngine;
use super::{Budget, Halt, Score, gravity};
use crate::Threats;
use crate::board::{Fixed, Geometry, Largest, Shape};
use crate::proof::Failure;
use crate::rules::{Cell, Game, Position};
use crate::system::{Modern, Portable};

/// What a search has proved about a position's score.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Bound {
    /// This move scores at least so much.
    AtLeast(Score, Cell),
    /// No move scores more.
    AtMost(Score),
}

/// Whether the attacker wins, with the move that brings it about if that side is to move.
pub(super) enum Decision {
    /// He wins with at most so many stones.
    Won(u16, Option<usize>),
    Held(Option<usize>),
}

/// What an engine may use, and which wins it looks for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Resources {
    /// The bytes for the search's tables.
    pub tables: usize,
    /// The bytes for remembering the branches of a proof.
    pub proof: usize,
    pub threads: usize,
    /// The threats that an attacker has to keep up, if any. Scores are then those of such wins.
    pub threats: Option<Threats>,
}

/// The search for one game, with its table. It takes only positions that are not over.
pub(crate) trait Engine: Send + Sync {
    /// Proves that the score is at least `target`, or that it is less. The target is better than a
    /// loss to the next stone, and no better than a win with this one.
    fn at_least(
        &mut self,
        position: &Position,
        target: Score,
        budget: &mut Budget<'_>,
    ) -> Result<Bound, Halt>;

    /// The number of the first winning cell, at the least cost for an easy position. An engine
    /// may pause at once, and leave the question to be put move by move.
    fn first_win(
        &mut self,
        position: &Position,
        budget: &mut Budget<'_>,
    ) -> Result<Option<u16>, Halt>;

    /// Writes the proof of a position's outcome, given a score of that outcome that has been proved.
    fn prove(
        &mut self,
        claim: (&Position, Score),
        out: &mut dyn Write,
        budget: &mut Budget<'_>,
    ) -> Result<(), Failure>;

    /// Notes that a new question begins, so that older results may give way to its own.
    fn age(&mut self);

    /// Empties the table.
    fn forget(&mut self);
}

/// The fastest engine for `game` on this machine, unless there is no memory for its table.
pub(crate) fn engine_for(game: Game, resources: Resources) -> Option<Box<dyn Engine>> {
    gravity::engine_for(game, resources).unwrap_or_else(|| build(game, resources, Modern::detect()))
}

fn build(game: Game, resources: Resources, modern: Option<Modern>) -> Option<Box<dyn Engine>> {
    macro_rules! first_that_fits {
        ($cpu:expr; $($shape:ty),+) => {$(
            if let Some(geometry) = Geometry::<$shape>::new(game, $cpu) {
                return boxed(geometry, resources);
            }
        )+};
    }
    if let Some(cpu) = modern {
        first_that_fits!(cpu;
            Fixed<Modern, 1, 1, 4>,
            Fixed<Modern, 1, 1, 5>,
            Fixed<Modern, 1, 2, 5>,
            Fixed<Modern, 2, 4, 7>,
            Fixed<Modern, 4, 9, 5>,
            Fixed<Modern, 7, 18, 5>
        );
    }
    first_that_fits!(Portable;
        Fixed<Portable, 1, 1, 5>,
        Fixed<Portable, 2, 4, 7>,
        Largest<Portable>
    );
    unreachable!("the largest shape holds every game")
}

fn boxed<S: Shape>(geometry: Geometry<S>, resources: Resources) -> Option<Box<dyn Engine>> {
    Some(Box::new(LineEngine::new(geometry, resources)?))
}

#[cfg(test)]
mod tests {
    use forcewin_minimax::Value;

    use super::*;
    use crate::Monitor;
    use crate::testing::{all_games, for_each_case, game};

    const TINY: Resources = Resources { tables: 4096, proof: 0, threads: 1, threats: None };

    /// The other tests run on whatever this machine has.
    #[test]
    fn the_portable_engines_agree_with_minimax() {
        let monitor = Monitor::new();
        for game in all_games() {
            let largest = Geometry::<Largest<Portable>>::new(game, Portable).unwrap();
            let mut engines = [build(game, TINY, None).unwrap(), boxed(largest, TINY).unwrap()];
            for_each_case(game, |case| {
                for engine in &mut engines {
                    let mut budget = Budget::new(&monitor, None, None);
                    budget.allow(1 << 20);
                    let bound = engine.at_least(&case.position, Score::WIN, &mut budget).unwrap();
                    let wins = matches!(case.value(), Value::Win(_));
                    assert_eq!(matches!(bound, Bound::AtLeast(..)), wins, "{:?}", case.position);
                }
            });
        }
    }

    #[test]
    fn every_game_fits_the_largest_shape() {
        for columns in 1..=Game::MAX_SIDE {
            let rows = Game::MAX_SIDE.min(Game::MAX_CELLS / columns);
            for k in [2, Game::MAX_SIDE] {
                assert!(
                    Geometry::<Largest<Portable>>::new(game(columns, rows, k), Portable).is_some()
                );
            }
        }
    }
}
