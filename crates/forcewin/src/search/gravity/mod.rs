//! The engine for gravity without `exact`, on boards that fit 128 bits.

mod children;
mod negamax;
mod ordering;
mod tables;

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use negamax::Negamax;
use tables::{Packed, Tables, TranspositionTable, Wide};

use super::abdada::{BusyTable, race};
use super::{Bound, Budget, Engine, Halt, Resources, Score};
use crate::board::{ANY_K, Columns, Word};
use crate::knowledge::follow_up::follow_up;
use crate::knowledge::threats::Threats;
use crate::rules::{Game, Position};
use crate::system::{Cpu, Modern, Portable, Widest};

/// The allowance from which on it pays to start more threads.
const SHARE_FROM: u64 = 4096;

/// With more stones than this, a search seldom meets a position's mirror image.
const MIRROR_UP_TO: i32 = 16;

/// The engine for `game` if it is such a game, and then only if there is memory for its table.
pub(super) fn engine_for(game: Game, resources: Resources) -> Option<Option<Box<dyn Engine>>> {
    match (Widest::detect(), Modern::detect()) {
        (Some(cpu), _) => on(cpu, game, resources),
        (_, Some(cpu)) => on(cpu, game, resources),
        _ => on(Portable, game, resources),
    }
}

fn on<C: Cpu>(cpu: C, game: Game, resources: Resources) -> Option<Option<Box<dyn Engine>>> {
    const ALL: usize = Game::MAX_SIDE;
    let is_short = key_bits(game) <= Packed::LONGEST;
    let is_narrow = game.columns() <= 8;
    macro_rules! first_that_fits {
        ($($fits:expr => $word:ty, $table:ty, $k:expr, $lanes:expr;)+) => {$(
            if let Some(columns) = Columns::new(game).filter(|_| $fits) {
                return Some(Gravity::<C, $word, $table, { $k }, { $lanes }>::boxed(cpu, columns, resources));
            }
        )+};
    }
    first_that_fits! {
        is_short && is_narrow => u64, Packed, 4, 8;
        is_short && game.columns() <= 16 => u64, Packed, 4, 16;
        is_short => u64, Packed, ANY_K, ALL;
        is_narrow => u64, Wide, 4, 8;
        game.columns() <= 12 => u128, Wide, 4, 12;
        true => u128, Wide, ANY_K, ALL;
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

struct Gravity<C, W, M, const K: usize, const LANES: usize> {
    cpu: C,
    columns: Columns<W, K>,
    tables: Tables<M>,
    /// The nodes that have been searched, which set the table's size.
    nodes: u64,
    threads: usize,
}

impl<C: Cpu, W: Word, M: TranspositionTable + 'static, const K: usize, const LANES: usize>
    Gravity<C, W, M, K, LANES>
{
    fn boxed(cpu: C, columns: Columns<W, K>, resources: Resources) -> Option<Box<dyn Engine>> {
        let tables = Tables::<M>::new(key_bits(columns.game), resources.bytes, resources.threads)?;
        Some(Box::new(Self { cpu, columns, tables, nodes: 0, threads: resources.threads }))
    }
}

impl<C: Cpu, W: Word, M: TranspositionTable, const K: usize, const LANES: usize> Engine
    for Gravity<C, W, M, K, LANES>
{
    fn at_least(
        &mut self,
        (position, empty): (&Position, usize),
        target: Score,
        threats: Option<Threats>,
        budget: &mut Budget<'_>,
    ) -> Result<Bound, Halt> {
        assert!(threats.is_none(), "the search over lines takes those questions");
        let (cpu, columns) = (self.cpu, self.columns);
        let stacks = columns.stacks(position);
        let wins = columns.playable(stacks.all) & stacks.own_threats;
        let moves = columns.safe_moves(stacks.all, stacks.their_threats);
        let floor = Score::loss_in(2, empty).min(Score::DRAW);
        budget.spend()?;
        if wins != W::NONE {
            return Ok(Bound::AtLeast(Score::win_in(1, empty), columns.cell(wins)));
        } else if moves == W::NONE {
            return Ok(Bound::AtMost(Score::loss_in(1, empty)));
        } else if target <= floor {
            return Ok(Bound::AtLeast(floor, columns.cell(moves)));
        } else if empty <= 2 {
            return Ok(Bound::AtMost(Score::DRAW));
        }

        let nodes_before = budget.nodes();
        let threads = if budget.allowance() < SHARE_FROM { 1 } else { self.threads };
        self.tables.reserve(self.nodes.saturating_add(budget.allowance()), threads);
        let started = AtomicUsize::new(0);
        let mirror_above = columns.game.area() as i32 - MIRROR_UP_TO;
        let search = |budget: &mut Budget<'_>, busy: Option<&BusyTable>| {
            let mut search = Negamax::<_, _, _, K, LANES> {
                cpu,
                columns,
                early: &self.tables.early,
                late: &self.tables.late[started.fetch_add(1, Relaxed)],
                busy,
                budget,
                mirror_above,
            };
            search.search(&stacks, empty as i32, target.0)
        };
        let found = match threads {
            1 => search(budget, None),
            _ => race(threads, 0, budget, &|budget, busy| search(budget, Some(busy))),
        };
        self.nodes += budget.nodes() - nodes_before;
        Ok(match found? {
            (score, _) if score < target.0 => Bound::AtMost(Score(score)),
            (score, column) => {
                Bound::AtLeast(Score(score), columns.cell(moves & columns.column[column as usize]))
            }
        })
    }

    fn follow_up(&self, position: &Position) -> Option<(Score, Vec<usize>)> {
        let columns = &self.columns;
        let found = follow_up(columns, &columns.stacks(position), position.empty_count() % 2 == 1);
        let ends = columns.cells_in(found.ends).map(|end| columns.game.index(end));
        found.holds.then(|| (Score(found.score), ends.collect()))
    }

    fn age(&mut self) {
        self.nodes = super::buckets::faded(self.nodes);
    }

    fn shrink(&mut self, bytes: usize) {
        self.tables.shrink(bytes);
    }

    fn forget(&mut self) {
        self.tables.clear();
        self.nodes = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation;
    use crate::search::Monitor;
    use crate::system::Deadline;

    /// The other tests run on the best instructions that this machine has.
    #[test]
    fn all_instruction_sets_find_the_same_with_the_same_nodes() {
        fn test(cpu: impl Cpu) -> (String, u64) {
            let position = notation::parse("5777131474464", None, None).unwrap();
            let resources = Resources { bytes: 1 << 20, threads: 1 };
            let mut engine = on(cpu, position.game(), resources).flatten().unwrap();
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
