//! The engine for every game: it puts each test to the search over sets of lines that suits it.

use std::io::Write;
use std::sync::Arc;

use super::alpha_beta::{AlphaBeta, Win};
use super::hold::{Cost, Hold, Node, Scratch, UNLIMITED, Verdict};
use super::moves::MoveStack;
use super::table::Table;
use super::team::race;
use super::{Bound, Budget, Engine, Halt, Resources, Score, with_stack};
use crate::bits::BitSet;
use crate::board::Side::{self, Attacker, Defender};
use crate::board::{Board, Geometry, Guard, Shape};
use crate::proof::{Draft, Failure, Oracle, write_guard, write_proof};
use crate::rules::Position;
use crate::system::Cpu;

/// With fewer empty cells, alpha-beta is done before the search for a hold would pay.
const HOLD_FROM: u32 = 17;

/// The allowances from which on more threads pay, for alpha-beta and for the search for a hold.
const SHARE_FROM: [u64; 2] = [16_384, 1024];

/// With `exact`, how hard a proof looks for a guard before it goes on move by move.
const GUARD_COST: Cost = 50.0;

pub(super) struct LineEngine<S: Shape> {
    geometry: Arc<Geometry<S>>,
    resources: Resources,
    distances: Table<S::Cells, 0>,
    holds: Table<S::Cells, 2>,
    /// The nodes that each table has served, which set its size.
    served: [u64; 2],
    moves: MoveStack,
    scratch: Scratch<S>,
}

impl<S: Shape> LineEngine<S> {
    pub fn new(geometry: Geometry<S>, resources: Resources) -> Option<Self> {
        let for_holds = match geometry.game {
            game if game.has_gravity() => 0,
            game if game.is_exact() => resources.tables / 2,
            _ => resources.tables / 4 * 3,
        };
        Some(Self {
            geometry: Arc::new(geometry),
            resources,
            distances: Table::new(resources.tables - for_holds)?,
            holds: Table::new(for_holds)?,
            served: [0; 2],
            moves: MoveStack::default(),
            scratch: Scratch::default(),
        })
    }

    /// Whether the attacker wins with at most so many `stones`, and the move with which `side`, who
    /// is to move, gets his way.
    fn decide(
        &mut self,
        board: &Board<S>,
        side: Side,
        stones: u16,
        budget: &mut Budget<'_>,
    ) -> Result<(Win, Option<usize>), Halt> {
        let empty = board.empty().len();
        let is_unhurried = u32::from(stones) >= (empty + u32::from(side == Attacker)) / 2;
        if is_unhurried && empty >= HOLD_FROM && !self.geometry.game.has_gravity() {
            match self.hold(board, side, budget)? {
                Verdict::Held(answer) => return Ok((None, answer)),
                Verdict::Lost(attack) if self.geometry.game.is_plain() => {
                    return Ok((Some(stones), attack));
                }
                Verdict::Lost(_) => {}
            }
        }
        self.alpha_beta(board, side, stones, budget)
    }

    fn alpha_beta(
        &mut self,
        board: &Board<S>,
        side: Side,
        stones: u16,
        budget: &mut Budget<'_>,
    ) -> Result<(Win, Option<usize>), Halt> {
        let nodes_before = budget.nodes();
        self.distances.reserve(self.served[0].saturating_add(budget.allowance()) / 2);
        let (geometry, table) = (&*self.geometry, &self.distances);
        let threads = if budget.allowance() < SHARE_FROM[0] { 1 } else { self.resources.threads };
        let result = race(threads, budget, &mut self.moves, |moves, budget, marks| {
            let mut search = AlphaBeta { geometry, table, marks, moves, budget };
            with_stack::<S, _>(|| search.root(board, side, stones))
        });
        self.served[0] += budget.nodes() - nodes_before;
        result
    }

    fn hold(
        &mut self,
        board: &Board<S>,
        side: Side,
        budget: &mut Budget<'_>,
    ) -> Result<Verdict, Halt> {
        let nodes_before = budget.nodes();
        self.holds.reserve(self.served[1].saturating_add(budget.allowance()));
        let (geometry, table) = (&*self.geometry, &self.holds);
        let threads = if budget.allowance() < SHARE_FROM[1] { 1 } else { self.resources.threads };
        let guard = Guard::new(geometry, board);
        let result = race(threads, budget, &mut self.scratch, |scratch, budget, marks| {
            let mut search = Hold { geometry, table, marks, scratch, budget };
            with_stack::<S, _>(|| search.root(&guard, side))
        });
        self.served[1] += budget.nodes() - nodes_before;
        result
    }
}

impl<S: Shape> Engine for LineEngine<S> {
    fn at_least(
        &mut self,
        position: &Position,
        target: Score,
        budget: &mut Budget<'_>,
    ) -> Result<Bound, Halt> {
        let (game, empty) = (position.game(), position.empty_count());
        // The mover reaches a winning score by attacking, and any other by holding off the
        // opponent's win of the next lower one.
        let (side, attacker, win) = if target > Score::DRAW {
            (Attacker, position.turn(), target)
        } else {
            (Defender, position.turn().opponent(), target.next_worse())
        };
        let board = Board::new(&self.geometry, position, attacker);
        budget.spend()?;
        if let Some(cell) = board.threats(&self.geometry, side).first() {
            return Ok(Bound::AtLeast(Score::win_in(1, empty), game.cell(cell)));
        }
        Ok(match self.decide(&board, side, win.winner_moves(empty) as u16, budget)? {
            (None, None) => Bound::AtMost(target.next_worse()),
            (None, Some(cell)) => Bound::AtLeast(target, game.cell(cell)),
            (Some(needed), None) => Bound::AtMost(Score::loss_in(needed.into(), empty)),
            (Some(needed), Some(cell)) => {
                Bound::AtLeast(Score::win_in(needed.into(), empty), game.cell(cell))
            }
        })
    }

    fn first_win(
        &mut self,
        position: &Position,
        budget: &mut Budget<'_>,
    ) -> Result<Option<u16>, Halt> {
        let geometry = &*self.geometry;
        let (table, moves) = (&self.distances, &mut self.moves);
        let mut search = AlphaBeta { geometry, table, marks: None, moves, budget };
        if S::Cells::WORDS > 1 {
            return Err(Halt::Paused);
        }
        geometry.cpu.run(
            #[inline(always)]
            || search.first_win(&Board::new(geometry, position, position.turn())),
        )
    }

    fn prove(
        &mut self,
        claim: (&Position, Score),
        out: &mut dyn Write,
        budget: &mut Budget<'_>,
    ) -> Result<(), Failure> {
        let (geometry, memory) = (Arc::clone(&self.geometry), self.resources.proof);
        write_proof(&geometry, self, claim, memory, out, budget)
    }

    fn forget(&mut self) {
        self.distances.clear();
        self.holds.clear();
        self.served = [0; 2];
    }
}

impl<S: Shape> Oracle<S> for LineEngine<S> {
    fn try_guard(
        &mut self,
        board: &Board<S>,
        draft: &mut Draft<'_, S>,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Failure> {
        let geometry = &*self.geometry;
        if geometry.game.has_gravity() {
            return Ok(false);
        }
        let guard = Guard::new(geometry, board);
        let limit = if geometry.game.is_plain() { UNLIMITED } else { GUARD_COST };
        let scratch = &mut self.scratch;
        let mut hold = Hold { geometry, table: &self.holds, marks: None, scratch, budget };
        match Node::new(geometry, guard, |_| ()) {
            Some(node) if hold.search(&node, limit)?.is_held() => {
                write_guard(&mut hold, draft, &guard).map(|()| true)
            }
            _ => Ok(false),
        }
    }
}
