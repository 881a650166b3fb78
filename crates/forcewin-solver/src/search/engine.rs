//! What the solver asks of a search, and the one place that picks the search for a game.

use super::line_engine::LineEngine;
use super::shapes::{WithShape, with_shape};
use super::strategy::{Cut, Draft};
use super::{Budget, Halt, Score, Survey, gravity};
use crate::bits::BitSet;
use crate::board::{Board, Geometry, Shape};
use crate::knowledge::threats::Threats;
use crate::rules::{CellSet, Facts, Game, Move, Player, Position};

/// What any thread takes: its allocator's pages, its smallest tables and a shallow stack.
const LEAST_THREAD_BYTES: usize = 256 << 10;

/// What a search has proved about a position's score.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Bound {
    /// This move scores at least so much.
    AtLeast(Score, Move),
    /// No move scores more.
    AtMost(Score),
}

/// Whether the attacker wins. If the side to move is the one that succeeds, his move comes with it.
pub(super) enum Decision {
    /// The attacker wins with at most this many more stones.
    Won(u16, Option<usize>),
    /// The defender holds. If he is to move and no move is given, he holds by a pass.
    Held(Option<usize>),
}

/// What an engine may use.
#[derive(Clone, Copy)]
pub(crate) struct Resources {
    /// The bytes for its tables.
    pub bytes: usize,
    pub threads: usize,
}

/// The search for one game, with its tables. It takes only positions that are not over.
pub(crate) trait Engine: Send + Sync {
    /// Proves that the score is at least `target`, or that it is less. The target is better than a
    /// loss to the next stone, and no better than a win with this one.
    ///
    /// With `threats`, only wins in which the attacker keeps up such threats count. [Scores](Score)
    /// are counted from the number of plies that comes with the position.
    fn at_least(
        &mut self,
        position_and_plies: (&Position, usize),
        target: Score,
        threats: Option<Threats>,
        budget: &mut Budget<'_>,
    ) -> Result<Bound, Halt>;

    /// The number of the first winning cell in board order, by a path that is fast for easy
    /// positions. An engine may pause at once, and the solver then tests move by move.
    fn first_win(&mut self, _: &Position, _: &mut Budget<'_>) -> Result<Option<u16>, Halt> {
        Err(Halt::Paused)
    }

    /// The logarithm of the work that the model foresees for a win by the side to move, and for
    /// one by the other side if he passed.
    fn outlook(&mut self, _: &Position) -> Option<[f32; 2]> {
        None
    }

    /// The moves that are still open, after a test of whether `attacker` wins has run into a limit.
    /// The side to move must not be able to win at once.
    fn survey(
        &mut self,
        position: &Position,
        attacker: Player,
        _: &mut Budget<'_>,
    ) -> Result<Survey, Halt> {
        Ok(Survey::by_promise(position, attacker))
    }

    /// The [leads](crate::proof::leads) from this position to the attacker's wins that took at
    /// least `nodes[0]`, and to the holds against him that took at least `nodes[1]`.
    fn leads(
        &mut self,
        _: &Position,
        _attacker: Player,
        _nodes: [u64; 2],
        _: &mut Budget<'_>,
    ) -> Vec<Vec<Move>> {
        Vec::new()
    }

    /// The side to move is known to win by these threats. This gives the cells on which one more
    /// stone of the defender may spoil that. With the stone on any other cell, such a win remains.
    fn critical_cells(
        &mut self,
        position: &Position,
        _: Threats,
        _: &mut Budget<'_>,
    ) -> Result<CellSet, Halt> {
        Ok(CellSet::of(0..position.game().area()))
    }

    /// Checks that a lead's move wins, and from then on gives that move for the position. Returns
    /// false if a search refutes the move. An engine may ignore leads.
    fn follow(&mut self, _: &Position, _: Move, _: &mut Budget<'_>) -> Result<bool, Halt> {
        Ok(true)
    }

    /// Writes the step with which the side that has just moved wins, if the threat-space search has
    /// found one, and gives its zone. The bytes are for remembering branches that may serve like
    /// positions.
    fn write_win(
        &mut self,
        _: &Position,
        _bytes: usize,
        _: &mut dyn Draft,
        _: &mut Budget<'_>,
    ) -> Result<Option<[CellSet; 4]>, Cut> {
        Ok(None)
    }

    /// Writes a guard with which the side that has just moved holds, and says whether it found one.
    /// With leads it starts to write without a search, and fails with [`Cut::False`] if he does not
    /// hold.
    fn write_guard(
        &mut self,
        _: &Position,
        _leads: &[Vec<Move>],
        _: &mut dyn Draft,
        _: &mut Budget<'_>,
    ) -> Result<bool, Cut> {
        Ok(false)
    }

    /// With gravity, writes a step in which the side that has just moved answers each move on top
    /// of it, and says whether it found one. The step has to hold for him, or with `must_win` to
    /// win.
    fn write_following(
        &self,
        _: &Position,
        _must_win: bool,
        _: &mut dyn Draft,
    ) -> Result<bool, Cut> {
        Ok(false)
    }

    /// Notes that a new question begins, so that older results may give way to its own.
    fn age(&mut self);

    /// Limits the tables to `bytes` from now on, and keeps the entries that fit.
    fn shrink(&mut self, bytes: usize);

    /// Empties the tables.
    fn forget(&mut self);
}

/// What an engine is built for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Task {
    game: Game,
    /// Whether to try the search over columns, which knows only Connect Four's rule and no threats.
    by_columns: bool,
}

impl Task {
    #[inline(always)]
    pub fn new(game: Game, threats: Option<Threats>) -> Self {
        let Facts { stones_fall, any_full_line_wins, .. } = Facts::of(game);
        Self { game, by_columns: stones_fall && any_full_line_wins && threats.is_none() }
    }

    /// The most that each thread takes beside the tables.
    pub fn thread_bytes(self) -> usize {
        let is_small = self.by_columns && gravity::fits(self.game);
        LEAST_THREAD_BYTES + if is_small { 0 } else { with_shape(self.game, Footprint) }
    }

    /// The fastest engine on this machine, unless there is no memory for its tables.
    pub fn engine(self, resources: Resources) -> Option<Box<dyn Engine>> {
        let by_columns = self.by_columns.then(|| gravity::engine_for(self.game, resources));
        by_columns.flatten().unwrap_or_else(|| with_shape(self.game, resources))
    }
}

impl WithShape for Resources {
    type Output = Option<Box<dyn Engine>>;

    fn with<S: Shape>(self, cpu: S::Cpu, game: Game) -> Self::Output {
        let geometry = Geometry::<S>::new(game, cpu).expect("the shape holds the game");
        Some(Box::new(LineEngine::new(geometry, self)?))
    }
}

/// The most that a thread's stack and an engine's geometry take.
struct Footprint;

impl WithShape for Footprint {
    type Output = usize;

    fn with<S: Shape>(self, _: S::Cpu, game: Game) -> usize {
        game.area() * (Board::<S>::STACK_PER_CELL + 4 * size_of::<Board<S>>())
    }
}

#[cfg(test)]
mod tests {
    use forcewin_minimax::Value;

    use super::*;
    use crate::board::{Fixed, Largest};
    use crate::search::Monitor;
    use crate::system::Deadline;
    use crate::system::Portable;
    use crate::testing::{all_games, for_each_case, game};

    const TINY: Resources = Resources { bytes: 4096, threads: 1 };

    /// The other tests run on whatever this machine has. Each shape here adds to the time of a build.
    #[test]
    fn the_portable_engines_agree_with_minimax() {
        let monitor = Monitor::new();
        for game in all_games() {
            let largest = TINY.with::<Largest<Portable>>(Portable, game);
            let small = TINY.with::<Fixed<Portable, 1, 2, 5>>(Portable, game);
            let mut engines = [small.unwrap(), largest.unwrap()];
            for_each_case(game, |case| {
                for engine in &mut engines {
                    let mut budget = Budget::new(&monitor, None, Deadline::NEVER);
                    budget.allow(1 << 20);
                    let bound = engine
                        .at_least(
                            (&case.position, case.position.most_plies()),
                            Score::WIN,
                            None,
                            &mut budget,
                        )
                        .unwrap();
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
