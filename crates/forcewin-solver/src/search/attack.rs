//! The searches for one attacker's win, with their tables, and the choice among them.

use super::alpha_beta::AlphaBeta;
use super::breaker::{self, BreakerSearch, HOPELESS};
use super::moves::MoveStack;
use super::taming::{self, TamingSearch};
use super::threat_space::{self, Precedents, ThreatSearch};
use super::workspace::Workspace;
use super::{Budget, Decision, Halt, Resources};
use crate::bits::BitSet;
use crate::board::Side::{self, Attacker, Defender};
use crate::board::{Board, Geometry, MakerBreaker, Shape};
use crate::knowledge::pairing::Pairing;
use crate::knowledge::threats::Threats;
use crate::model::Model;

/// With fewer empty cells, alpha-beta is done before the other searches would pay.
const BEST_FIRST_FROM: u32 = 17;

/// Alpha-beta is also faster for a win within fewer stones than this.
const BEST_FIRST_STONES: u16 = 5;

/// The threat-space search gets the allowance divided by this, if another search may settle the
/// test too.
const PARTS: u64 = 8;

/// The entries for each node of the search for any win. A win that is carried over takes one and no node.
/// And a proof needs even the cheapest: found again, a win has another zone, and may then fail to
/// serve all the positions that it did.
const SPREAD: u64 = 8;

/// The three searches for one attacker's win, each with its table.
pub(super) struct Attack<S: Shape> {
    pub geometry: Geometry<S>,
    pub alpha_beta: Workspace<S, MoveStack, 0>,
    pub breaker: Workspace<S, breaker::Scratch<S>, 2>,
    pub threat_space: Workspace<S, threat_space::Scratch<S>, 5>,
    pub precedents: Precedents<S>,
}

impl<S: Shape> Attack<S> {
    pub fn new(geometry: Geometry<S>, Resources { bytes, threads }: Resources) -> Option<Self> {
        let [alpha_beta, breaker, threat_space, wins] = Self::split_memory(&geometry, bytes);
        Some(Self {
            geometry,
            alpha_beta: Workspace::new(alpha_beta, threads, 16_384)?,
            breaker: Workspace::new(breaker, threads, 512)?,
            threat_space: Workspace::new(threat_space, threads, 1024)?,
            precedents: Precedents::new(wins, threads),
        })
    }

    /// The bytes for alpha-beta, the Breaker search, the threat-space search and the precedents.
    fn split_memory(Geometry { game, facts, .. }: &Geometry<S>, bytes: usize) -> [usize; 4] {
        let eighths = match (facts.opens_no_cell, facts.extra_stone_never_hurts) {
            (false, _) => [8, 0, 0],
            _ if game.area() > 128 => [1, 1, 6],
            (true, false) => [4, 3, 1],
            (true, true) => [2, 5, 1],
        };
        let eighth = bytes / if facts.has_fouls { 16 } else { 8 };
        let [alpha_beta, breaker, threat_space] = eighths.map(|eighths| eighth * eighths);
        [alpha_beta, breaker, threat_space / 8 * 7, threat_space / 8]
    }

    pub fn threat_search<'a, 'b>(
        &'a mut self,
        budget: &'a mut Budget<'b>,
    ) -> ThreatSearch<'a, 'b, S> {
        let model = Model::of(self.geometry.game, self.geometry.attacker());
        ThreatSearch::alone(&self.geometry, model, &mut self.threat_space, &self.precedents, budget)
    }

    pub fn breaker_search<'a, 'b>(
        &'a mut self,
        budget: &'a mut Budget<'b>,
    ) -> BreakerSearch<'a, 'b, S> {
        let (table, scratch) = (&self.breaker.table, &mut self.breaker.scratch);
        BreakerSearch { geometry: &self.geometry, table, busy: None, scratch, budget }
    }

    /// Runs the threat-space search, on as many threads as the allowance calls for.
    pub fn seek<T: Send>(
        &mut self,
        threats: Option<Threats>,
        budget: &mut Budget<'_>,
        work: impl Fn(&mut ThreatSearch<'_, '_, S>) -> Result<T, Halt> + Sync,
    ) -> Result<T, Halt> {
        let Self { geometry, precedents, threat_space, .. } = self;
        let model = Model::of(geometry.game, geometry.attacker());
        let (geometry, precedents) = (&*geometry, &*precedents);
        let spread = if threats.is_none() { SPREAD } else { 1 };
        threat_space.with_spread(spread).run(budget, |table, busy, scratch, budget| {
            work(&mut ThreatSearch {
                geometry,
                threats,
                asked: threats,
                model,
                table,
                precedents,
                busy,
                scratch,
                budget,
            })
        })
    }

    /// Whether the attacker wins with at most so many `stones`. `side` is to move, and cannot win at
    /// once.
    pub fn decide(
        &mut self,
        board: &Board<S>,
        side: Side,
        stones: u16,
        threats: Option<Threats>,
        budget: &mut Budget<'_>,
    ) -> Result<Decision, Halt> {
        let is_by_fours = threats == Some(Threats::Fours) && self.geometry.facts.opens_no_cell;
        if !is_by_fours
            && board.empty().len() >= BEST_FIRST_FROM
            && self.geometry.facts.opens_no_cell
            && stones >= BEST_FIRST_STONES
            && let Some(decision) = self.best_first(board, side, stones, threats, budget)?
        {
            return Ok(decision);
        }
        let geometry = &self.geometry;
        self.alpha_beta.run(budget, |table, busy, moves, budget| {
            AlphaBeta { geometry, threats, table, busy, moves, budget }.root(board, side, stones)
        })
    }

    /// Like [`Self::decide`], by the two best-first searches, which ignore the length of a win.
    /// Gives `None` if alpha-beta has to decide. Where an extra stone never hurts, each search can
    /// prove a win or a hold. Otherwise the Breaker search proves only holds, and the threat-space
    /// search proves only wins, unless the defender may pass or the attacker has to keep up
    /// threats.
    fn best_first(
        &mut self,
        board: &Board<S>,
        side: Side,
        stones: u16,
        threats: Option<Threats>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Decision>, Halt> {
        let geometry = &self.geometry;
        let is_complete = geometry.facts.extra_stone_never_hurts;
        // The test asks for a win that comes before the board is full.
        let has_few_stones =
            u32::from(stones) < (board.empty().len() + u32::from(side == Attacker)) / 2;
        let position = MakerBreaker::new(geometry, board);
        if geometry.black == Some(Defender)
            && threats.is_none()
            && !has_few_stones
            && !self.breaker.scratch.is_hopeless(geometry, &position, taming::HOPELESS)
            && let Some(held) = self.tame(board, side, budget)?
        {
            return Ok(Some(held));
        }
        let geometry = &self.geometry;
        let scratch = &mut self.breaker.scratch;
        // The threat-space search gets the whole allowance where the Breaker search has no chance.
        let is_alone = !has_few_stones
            && (threats.is_some()
                || !geometry.defender.may_take_any_cell
                || scratch.is_hopeless(geometry, &position, HOPELESS));

        let search_for_win = |search: &mut ThreatSearch<'_, '_, S>| search.root(board, side);
        let decision = if is_alone {
            Some(self.seek(threats, budget, search_for_win)?)
        } else {
            let whole = budget.narrow(PARTS);
            let found = self.seek(threats, budget, search_for_win);
            budget.widen(whole, found)?
        };
        match decision {
            Some(Decision::Won(needed, _)) if needed <= stones => return Ok(decision),
            Some(Decision::Held(_))
                if is_complete || threats.is_some() || self.geometry.facts.may_pass =>
            {
                return Ok(decision);
            }
            _ if has_few_stones || is_alone => return Ok(None),
            _ => {}
        }
        let geometry = &self.geometry;
        let decision = self.breaker.run(budget, |table, busy, scratch, budget| {
            BreakerSearch { geometry, table, busy, scratch, budget }.root(&position, side)
        })?;
        Ok(Some(decision).filter(|decision| is_complete || matches!(decision, Decision::Held(_))))
    }

    /// Spends half of the allowance on a hold for Black.
    fn tame(
        &mut self,
        board: &Board<S>,
        side: Side,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Decision>, Halt> {
        let (geometry, whole) = (&self.geometry, budget.narrow(2));
        let found = self.alpha_beta.run(budget, |table, _, _, budget| {
            TamingSearch { geometry, table, pairing: Pairing::new(), budget }.root(board, side)
        });
        Ok(budget.widen(whole, found)?.flatten())
    }

    /// Black's tame pairing, if the search for his hold would find one.
    pub fn tame_pairs(
        &self,
        board: &Board<S>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Vec<[usize; 2]>>, Halt> {
        let (geometry, table) = (&self.geometry, &self.alpha_beta.table);
        Ok(TamingSearch { geometry, table, pairing: Pairing::new(), budget }.tame(board)?.ok())
    }

    pub fn age(&mut self) {
        self.alpha_beta.age();
        self.breaker.age();
        self.threat_space.age();
    }

    pub fn shrink(&mut self, bytes: usize) {
        let [alpha_beta, breaker, threat_space, wins] = Self::split_memory(&self.geometry, bytes);
        self.precedents.limit(wins);
        self.alpha_beta.table.shrink(alpha_beta);
        self.breaker.table.shrink(breaker);
        self.threat_space.table.shrink(threat_space);
    }

    pub fn forget(&mut self) {
        self.alpha_beta.forget();
        self.breaker.forget();
        self.threat_space.forget();
        self.precedents.forget();
    }
}
