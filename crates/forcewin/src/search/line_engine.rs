//! The engine for every game: it puts each test to the search over sets of lines that suits it.

use std::io::Write;
use std::sync::Arc;

use super::alpha_beta::AlphaBeta;
use super::breaker::{self, BreakerSearch, Node};
use super::cost::{Cost, UNLIMITED};
use super::moves::MoveStack;
use super::threat_space::{self, ThreatSearch};
use super::workspace::Workspace;
use super::{Bound, Budget, Decision, Engine, Halt, Resources, Score};
use crate::Threats;
use crate::bits::BitSet;
use crate::board::Side::{self, Attacker, Defender};
use crate::board::{Board, Geometry, MakerBreaker, Shape};
use crate::proof::{Draft, Failure, Oracle, write_guard, write_proof};
use crate::rules::Position;
use crate::system::Cpu;

/// With fewer empty cells, alpha-beta is done before the other searches would pay.
const BEST_FIRST_FROM: u32 = 17;

/// The same goes for a win with fewer stones.
const BEST_FIRST_STONES: u16 = 5;

/// Where another search has a chance too, the search for a win gets one of so many parts.
const PARTS: u64 = 8;

/// With `exact`, how hard a proof looks for a guard before it goes on move by move.
const GUARD_COST: Cost = 50.0;

pub(super) struct LineEngine<S: Shape> {
    geometry: Arc<Geometry<S>>,
    threats: Option<Threats>,
    proof_bytes: usize,
    alpha_beta: Workspace<S, MoveStack, 0>,
    hold: Workspace<S, breaker::Scratch<S>, 2>,
    win: Workspace<S, threat_space::Scratch, 4>,
}

impl<S: Shape> LineEngine<S> {
    pub fn new(geometry: Geometry<S>, resources: Resources) -> Option<Self> {
        let Resources { tables, proof, threads, threats } = resources;
        let [alpha_beta, hold, win] = match geometry.game {
            game if game.has_gravity() => [8, 0, 0],
            game if game.area() > 128 || threats.is_some() => [1, 1, 6],
            game if game.is_exact() => [4, 3, 1],
            _ => [2, 5, 1],
        }
        .map(|eighths| tables / 8 * eighths);
        Some(Self {
            geometry: Arc::new(geometry),
            threats,
            proof_bytes: proof,
            alpha_beta: Workspace::new(alpha_beta, threads, 16_384)?,
            hold: Workspace::new(hold, threads, 512)?,
            win: Workspace::new(win, threads, 1024)?,
        })
    }

    /// Whether the attacker wins with at most so many `stones`. `side` is to move, and cannot win at
    /// once.
    fn decide(
        &mut self,
        board: &Board<S>,
        side: Side,
        stones: u16,
        budget: &mut Budget<'_>,
    ) -> Result<Decision, Halt> {
        if board.empty().len() >= BEST_FIRST_FROM
            && !self.geometry.game.has_gravity()
            && stones >= BEST_FIRST_STONES
            && let Some(decision) = self.best_first(board, side, stones, budget)?
        {
            return Ok(decision);
        }
        let (geometry, threats) = (&*self.geometry, self.threats);
        self.alpha_beta.run(budget, |table, busy, moves, budget| {
            AlphaBeta { geometry, threats, table, busy, moves, budget }.root(board, side, stones)
        })
    }

    /// Like [`Self::decide`], by the two searches that take no account of the length of a win. In a
    /// plain game each can settle it either way; with `exact`, only the way that it is named for.
    fn best_first(
        &mut self,
        board: &Board<S>,
        side: Side,
        stones: u16,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Decision>, Halt> {
        let (geometry, threats) = (&*self.geometry, self.threats);
        let is_plain = geometry.game.is_plain();
        let is_hurried =
            u32::from(stones) < (board.empty().len() + u32::from(side == Attacker)) / 2;
        let guard = MakerBreaker::new(geometry, board);
        let is_alone = !is_hurried
            && (threats.is_some()
                || BreakerSearch::is_hopeless(geometry, &mut self.hold.scratch, &guard));

        let mut search_for_win = |budget: &mut Budget<'_>| {
            self.win.run(budget, |table, busy, scratch, budget| {
                ThreatSearch { geometry, threats, table, busy, scratch, budget }.root(board, side)
            })
        };
        let decision = if is_alone {
            Some(search_for_win(budget)?)
        } else {
            budget.try_part(PARTS, search_for_win)?
        };
        match decision {
            Some(Decision::Won(needed, _)) if needed <= stones => return Ok(decision),
            Some(Decision::Held(_)) if is_plain || threats.is_some() => return Ok(decision),
            _ if is_hurried || is_alone => return Ok(None),
            _ => {}
        }
        let decision = self.hold.run(budget, |table, busy, scratch, budget| {
            BreakerSearch { geometry, table, busy, scratch, budget }.root(&guard, side)
        })?;
        Ok(Some(decision).filter(|decision| is_plain || matches!(decision, Decision::Held(_))))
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
            Decision::Held(None) => Bound::AtMost(target.next_worse()),
            Decision::Held(Some(cell)) => Bound::AtLeast(target, game.cell(cell)),
            Decision::Won(needed, None) => Bound::AtMost(Score::loss_in(needed.into(), empty)),
            Decision::Won(needed, Some(cell)) => {
                Bound::AtLeast(Score::win_in(needed.into(), empty), game.cell(cell))
            }
        })
    }

    fn first_win(
        &mut self,
        position: &Position,
        budget: &mut Budget<'_>,
    ) -> Result<Option<u16>, Halt> {
        // A larger board may need more stack than the caller has.
        if S::Cells::WORDS > 1 {
            return Err(Halt::Paused);
        }
        let geometry = &*self.geometry;
        let (table, moves) = (&self.alpha_beta.table, &mut self.alpha_beta.scratch);
        let mut search = AlphaBeta { geometry, threats: None, table, busy: None, moves, budget };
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
        let (geometry, memory) = (Arc::clone(&self.geometry), self.proof_bytes);
        write_proof(&geometry, self, claim, memory, out, budget)
    }

    fn age(&mut self) {
        self.alpha_beta.age();
        self.hold.age();
        self.win.age();
    }

    fn forget(&mut self) {
        self.alpha_beta.forget();
        self.hold.forget();
        self.win.forget();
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
        let guard = MakerBreaker::new(geometry, board);
        let limit = if geometry.game.is_plain() { UNLIMITED } else { GUARD_COST };
        let (table, scratch) = (&self.hold.table, &mut self.hold.scratch);
        let mut hold = BreakerSearch { geometry, table, busy: None, scratch, budget };
        match Node::new(geometry, guard, |_| ()) {
            Some(node) if hold.search(&node, limit)?.is_held() => {
                write_guard(&mut hold, draft, &guard).map(|()| true)
            }
            _ => Ok(false),
        }
    }
}
