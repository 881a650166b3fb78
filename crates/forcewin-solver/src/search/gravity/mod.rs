//! The engine for gravity without `exact`, on boards that fit 128 bits.

mod batch;
pub mod collector;
mod features;
mod horizon;
mod negamax;
mod node;
mod ordering;
mod tables;

use std::sync::Mutex;

use negamax::Negamax;
use node::{Node, Test};
use ordering::{Replies, Weights};
use tables::{Packed, Tables, TranspositionTable, Wide};

use super::abdada::{BusyTable, race};
use super::strategy::{Cut, Draft, Token};
use super::{Bound, Budget, Engine, Halt, Resources, Score};
use crate::board::{ANY_K, Columns, Pair, Word};
use crate::knowledge::follow_up::follow_up;
use crate::knowledge::shadow::shadow;
use crate::knowledge::threats::Threats;
use crate::rules::{Game, Position};
use crate::system::{Cpu, Modern, Portable, Widest};

/// The least allowance for which it pays to start more threads.
const SHARE_FROM: u64 = 4096;

/// With more stones than this, a search seldom meets a position's mirror image.
const MIRROR_UP_TO: i32 = 16;

/// The engine for `game`. Gives `None` if the game does not suit this engine, and `Some(None)` if
/// there is no memory for its tables.
pub(super) fn engine_for(game: Game, resources: Resources) -> Option<Option<Box<dyn Engine>>> {
    match (Widest::detect(), Modern::detect()) {
        (Some(cpu), _) => on::<_, 4, 5>(cpu, game, resources),
        (_, Some(cpu)) => on::<_, 4, 5>(cpu, game, resources),
        // So old a processor has no vectors that would pay for a copy of its own.
        #[cfg(target_arch = "x86_64")]
        _ => on::<_, ANY_K, ANY_K>(Portable, game, resources),
        #[cfg(not(target_arch = "x86_64"))]
        _ => on::<_, 4, 5>(Portable, game, resources),
    }
}

/// The engine on this `cpu`. `A` and `B` are the values of K for which a copy of the search is
/// compiled.
fn on<C: Cpu, const A: usize, const B: usize>(
    cpu: C,
    game: Game,
    resources: Resources,
) -> Option<Option<Box<dyn Engine>>> {
    let is_short = Tables::are_packed(key_bits(game), resources);
    macro_rules! first_that_fits {
        ($($fits:expr => $cpu:expr, $word:ty, $table:ty, $k:expr;)+) => {$(
            if let Some(columns) = Columns::<$word, { $k }>::new(game).filter(|_| $fits) {
                let engine = Gravity::<_, _, $table, { $k }>::new($cpu, columns, &ordering::BUILT_IN, resources);
                return Some(engine.map(|engine| Box::new(engine) as _));
            }
        )+};
    }
    // Only a constant K gives vector code, so more copies of the others would only slow the build.
    first_that_fits! {
        is_short => cpu, u64, Packed, A;
        is_short => cpu, u64, Packed, B;
        is_short => Portable, u64, Packed, ANY_K;
        true => cpu, Pair, Wide, A;
        true => cpu, Pair, Wide, B;
        true => Portable, Pair, Wide, ANY_K;
    }
    None
}

/// Whether the columns of `game` fit the widest word.
pub(super) fn fits(game: Game) -> bool {
    key_bits(game) <= u128::BITS
}

fn key_bits(game: Game) -> u32 {
    (game.columns() * (game.rows() + 1)) as u32
}

struct Gravity<'a, C: Cpu, W, M, const K: usize> {
    cpu: C,
    columns: Columns<W, K>,
    weights: &'a Weights,
    tables: Tables<M>,
    /// Each thread's record of the replies that have worked.
    replies: Vec<Replies>,
    /// The nodes that have been searched, which set the table's size.
    nodes: u64,
}

impl<'a, C: Cpu, W: Word, M: TranspositionTable, const K: usize> Gravity<'a, C, W, M, K> {
    fn new(
        cpu: C,
        columns: Columns<W, K>,
        weights: &'a Weights,
        resources: Resources,
    ) -> Option<Self> {
        let tables = Tables::new(key_bits(columns.game), resources)?;
        let replies = (0..resources.threads).map(|_| Replies::new()).collect();
        Some(Self { cpu, columns, weights, tables, replies, nodes: 0 })
    }

    fn search(
        &mut self,
        root: &Node<W>,
        test: Test,
        budget: &mut Budget<'_>,
    ) -> Result<(i32, W), Halt> {
        let nodes_before = budget.nodes();
        let threads = if budget.allowance() < SHARE_FROM { 1 } else { self.replies.len() };
        self.tables.reserve(self.nodes.saturating_add(budget.allowance()), threads);
        let per_thread = Mutex::new(self.tables.late.iter().zip(&mut self.replies));
        let search = |budget: &mut Budget<'_>, busy: Option<&BusyTable>| {
            let own = per_thread.lock().ok().and_then(|mut per_thread| per_thread.next());
            let (late, replies) = own.expect("each thread has its own");
            let mut search = Negamax {
                cpu: self.cpu,
                columns: self.columns,
                weights: self.weights,
                early: &self.tables.early,
                late,
                replies,
                busy,
                path: Vec::new(),
                budget,
                mirror_above: self.columns.game.area() as i32 - MIRROR_UP_TO,
            };
            search.search(root, test)
        };
        let found = match threads {
            1 => search(budget, None),
            _ => race(threads, 0, budget, &|budget, busy| search(budget, Some(busy))),
        };
        self.nodes += budget.nodes() - nodes_before;
        found
    }
}

impl<C: Cpu, W: Word, M: TranspositionTable, const K: usize> Engine for Gravity<'_, C, W, M, K> {
    fn at_least(
        &mut self,
        (position, empty): (&Position, usize),
        target: Score,
        threats: Option<Threats>,
        budget: &mut Budget<'_>,
    ) -> Result<Bound, Halt> {
        assert!(threats.is_none(), "the search over lines takes those questions");
        let columns = self.columns;
        let stacks = columns.stacks(position);
        let wins = columns.playable(stacks.all) & stacks.own_threats;
        let moves = columns.safe_moves(stacks.all, stacks.their_threats);
        let floor = Score::loss_in(2, empty).min(Score::DRAW);
        budget.spend()?;
        if wins != W::NONE {
            return Ok(Bound::AtLeast(Score::win_in(1, empty), columns.cell(wins).into()));
        } else if moves == W::NONE {
            return Ok(Bound::AtMost(Score::loss_in(1, empty)));
        } else if target <= floor {
            return Ok(Bound::AtLeast(floor, columns.cell(moves).into()));
        } else if empty <= 2 {
            return Ok(Bound::AtMost(Score::DRAW));
        }

        let root = Node { stacks, moves, last: W::NONE };
        Ok(match self.search(&root, Test { empty: empty as i32, target: target.0 }, budget)? {
            (score, _) if score < target.0 => Bound::AtMost(Score(score)),
            (score, cell) => Bound::AtLeast(Score(score), columns.cell(cell).into()),
        })
    }

    fn write_following(
        &self,
        position: &Position,
        must_win: bool,
        draft: &mut dyn Draft,
    ) -> Result<bool, Cut> {
        let (columns, is_odd) = (&self.columns, position.empty_count() % 2 == 1);
        let stacks = columns.stacks(position);
        let found = follow_up(columns, &stacks, is_odd);
        if found.open == W::NONE && (found.score > 0 || !must_win) {
            let ends = columns.cells_in(found.ends).map(|end| columns.game.index(end));
            draft.put(Token::Follow(&Vec::from_iter(ends)))?;
        } else if !must_win && shadow(columns, &stacks, is_odd) == W::NONE {
            draft.put(Token::Shadow)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn age(&mut self) {
        self.nodes = super::buckets::faded(self.nodes);
    }

    fn shrink(&mut self, bytes: usize) {
        self.tables.shrink(bytes);
    }

    fn forget(&mut self) {
        if std::mem::take(&mut self.nodes) > 0 {
            self.tables.clear();
            self.replies.iter_mut().for_each(Replies::clear);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Monitor;
    use crate::system::Deadline;
    use crate::testing::{for_each_case, game};

    /// The horizon, the rules and the tables, at every target and in any order of moves.
    #[test]
    fn with_random_weights_every_test_agrees_with_minimax() {
        fn check<W: Word, M: TranspositionTable>(game: Game, weights: &Weights) {
            let (columns, resources) =
                (Columns::new(game).unwrap(), Resources { bytes: 1 << 20, threads: 1 });
            let mut engine =
                Gravity::<_, W, M, ANY_K>::new(Portable, columns, weights, resources).unwrap();
            let monitor = Monitor::new();
            for_each_case(game, |case| {
                let empty = case.position.empty_count();
                let (score, position) = (Score::of(case.value(), empty), &case.position);
                for target in
                    (Score::loss_in(1, empty).0 + 1..=Score::win_in(1, empty).0).map(Score)
                {
                    let mut budget = Budget::new(&monitor, None, Deadline::NEVER);
                    budget.allow(1 << 16);
                    let is_true = match engine
                        .at_least((position, empty), target, None, &mut budget)
                        .unwrap()
                    {
                        Bound::AtLeast(low, _) => target <= low && low <= score,
                        Bound::AtMost(high) => score <= high && high < target,
                    };
                    assert!(is_true, "{position:?} {target:?}");
                }
            });
        }
        let mut rng = fastrand::Rng::with_seed(1);
        let bytes = Vec::from_iter((0..features::ROWS * ordering::WIDTH).map(|_| rng.u8(..)));
        let weights = &Weights::from_bytes(&bytes).unwrap();
        for game in [game(4, 4, 3), game(4, 4, 4), game(5, 3, 3)].map(Game::with_gravity) {
            check::<u64, Packed>(game, weights);
            check::<Pair, Wide>(game, weights);
        }
    }

    /// The other tests run on the best instructions that this machine has.
    #[test]
    fn all_instruction_sets_find_the_same_with_the_same_nodes() {
        fn test(cpu: impl Cpu) -> (String, u64) {
            let position = crate::testing::columns("5777131474464");
            let resources = Resources { bytes: 1 << 20, threads: 1 };
            let mut engine = on::<_, 4, 5>(cpu, position.game(), resources).flatten().unwrap();
            let monitor = Monitor::new();
            let mut budget = Budget::new(&monitor, None, Deadline::NEVER);
            budget.allow(u64::MAX);
            let bounds = [-3, -2].map(|target| {
                engine.at_least(
                    (&position, position.most_plies()),
                    Score(target),
                    None,
                    &mut budget,
                )
            });
            assert!(matches!(
                bounds,
                [Ok(Bound::AtLeast(Score(-3), _)), Ok(Bound::AtMost(Score(-3)))]
            ));
            (format!("{bounds:?}"), budget.nodes())
        }
        let portable = test(Portable);
        assert!(Modern::detect().is_none_or(|cpu| test(cpu) == portable));
        assert!(Widest::detect().is_none_or(|cpu| test(cpu) == portable));
    }
}
