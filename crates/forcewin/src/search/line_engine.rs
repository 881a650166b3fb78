//! The engine for every game: it puts each test to the search over sets of lines that suits it.

use super::alpha_beta::AlphaBeta;
use super::breaker::{self, BreakerSearch, HOPELESS, HOPELESS_FOR_A_RUN};
use super::cost::{Cost, UNLIMITED};
use super::moves::MoveStack;
use super::strategy::{Cut, Draft};
use super::threat_space::{self, Precedents, ThreatSearch};
use super::workspace::Workspace;
use super::{Bound, Budget, Decision, Engine, Halt, Prospect, Resources, Score, Survey};
use crate::bits::BitSet;
use crate::board::Side::{self, Attacker, Defender};
use crate::board::{Board, Geometry, MakerBreaker, Shape};
use crate::knowledge::threats::Threats;
use crate::model::Model;
use crate::rules::{Cell, CellSet, Player, Position, Reason};
use crate::system::{Cpu, HAS_LONG_RUNS, with_stack};

/// With fewer empty cells, alpha-beta is done before the other searches would pay.
const BEST_FIRST_FROM: u32 = 17;

/// The same goes for a win with fewer stones.
const BEST_FIRST_STONES: u16 = 5;

/// Where another search has a chance too, the search for a win gets one of so many parts.
const PARTS: u64 = 8;

/// With `exact`, how hard a proof looks for a guard before it goes on move by move.
const GUARD_COST: Cost = 50.0;

/// About how much searching each lead of a hold leaves to do.
const NODES_PER_LEAD: u64 = 1024;

pub(super) struct LineEngine<S: Shape> {
    geometry: Geometry<S>,
    alpha_beta: Workspace<S, MoveStack, 0>,
    breaker: Workspace<S, breaker::Scratch<S>, 2>,
    threat_space: Workspace<S, threat_space::Scratch<S>, 5>,
    precedents: Precedents<S>,
    /// Keys know the attacker and the defender, but not their colours. So in Renju this engine has
    /// Black's attacks, and another one White's.
    for_white: Option<Box<Self>>,
}

impl<S: Shape> LineEngine<S> {
    pub fn new(geometry: Geometry<S>, Resources { bytes, threads }: Resources) -> Option<Self> {
        let for_white = match geometry.black {
            Some(Attacker) => {
                let geometry = geometry.clone().attacked_by(Player::O);
                Some(Box::new(Self::new(geometry, Resources { bytes, threads })?))
            }
            _ => None,
        };
        let [alpha_beta, breaker, threat_space, wins] = Self::shares(&geometry, bytes);
        Some(Self {
            geometry,
            alpha_beta: Workspace::new(alpha_beta, threads, 16_384)?,
            breaker: Workspace::new(breaker, threads, 512)?,
            threat_space: Workspace::new(threat_space, threads, 1024)?,
            precedents: Precedents::new(wins, threads),
            for_white,
        })
    }

    /// The other engine, if it is the one for this attacker.
    fn other_for(&mut self, attacker: Player) -> Option<&mut Self> {
        self.for_white.as_deref_mut().filter(|_| attacker == Player::O)
    }

    /// Each search's part of the memory, in the order of the fields.
    fn shares(Geometry { game, facts, .. }: &Geometry<S>, bytes: usize) -> [usize; 4] {
        let eighths = match (facts.opens_no_cell, facts.extra_stone_never_hurts) {
            (false, _) => [8, 0, 0],
            _ if game.area() > 128 => [1, 1, 6],
            (true, false) => [4, 3, 1],
            (true, true) => [2, 5, 1],
        };
        let eighth = bytes / if game.is_renju() { 16 } else { 8 };
        let [alpha_beta, breaker, threat_space] = eighths.map(|eighths| eighth * eighths);
        [alpha_beta, breaker, threat_space / 8 * 7, threat_space / 8]
    }

    fn threat_search<'a, 'b>(&'a mut self, budget: &'a mut Budget<'b>) -> ThreatSearch<'a, 'b, S> {
        let model = Model::of(self.geometry.game, self.geometry.attacker());
        ThreatSearch::alone(&self.geometry, model, &mut self.threat_space, &self.precedents, budget)
    }

    fn breaker_search<'a, 'b>(
        &'a mut self,
        budget: &'a mut Budget<'b>,
    ) -> BreakerSearch<'a, 'b, S> {
        let (table, scratch) = (&self.breaker.table, &mut self.breaker.scratch);
        BreakerSearch { geometry: &self.geometry, table, busy: None, scratch, budget }
    }

    /// Runs the search for wins, on as many threads as the allowance calls for.
    fn seek<T: Send>(
        &mut self,
        threats: Option<Threats>,
        budget: &mut Budget<'_>,
        work: impl Fn(&mut ThreatSearch<'_, '_, S>) -> Result<T, Halt> + Sync,
    ) -> Result<T, Halt> {
        let Self { geometry, precedents, threat_space, .. } = self;
        // The model foresees the work of a free search, and most searches by threats end in a no.
        let model = Model::of(geometry.game, geometry.attacker()).filter(|_| threats.is_none());
        let (geometry, precedents) = (&*geometry, &*precedents);
        threat_space.run(budget, |table, busy, scratch, budget| {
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
    fn decide(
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

    /// Like [`Self::decide`], by the two searches that take no account of the length of a win. Where
    /// an extra stone never hurts, each can settle it either way. Otherwise the Breaker search shows
    /// only holds, and the threat-space search only wins, unless the defender may pass.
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
        let is_hurried =
            u32::from(stones) < (board.empty().len() + u32::from(side == Attacker)) / 2;
        let position = MakerBreaker::new(geometry, board);
        let is_alone = !is_hurried
            && (threats.is_some()
                || !geometry.defender.may_take_any_cell
                || BreakerSearch::is_hopeless(
                    geometry,
                    &mut self.breaker.scratch,
                    &position,
                    HOPELESS,
                ));

        let mut search_for_win =
            |budget: &mut Budget<'_>| self.seek(threats, budget, |search| search.root(board, side));
        let decision = if is_alone {
            Some(search_for_win(budget)?)
        } else {
            budget.try_part(PARTS, search_for_win)?
        };
        match decision {
            Some(Decision::Won(needed, _)) if needed <= stones => return Ok(decision),
            Some(Decision::Held(_))
                if is_complete || threats.is_some() || self.geometry.game.is_renju() =>
            {
                return Ok(decision);
            }
            _ if is_hurried || is_alone => return Ok(None),
            _ => {}
        }
        let geometry = &self.geometry;
        let decision = self.breaker.run(budget, |table, busy, scratch, budget| {
            BreakerSearch { geometry, table, busy, scratch, budget }.root(&position, side)
        })?;
        Ok(Some(decision).filter(|decision| is_complete || matches!(decision, Decision::Held(_))))
    }
}

impl<S: Shape> Engine for LineEngine<S> {
    fn at_least(
        &mut self,
        (position, plies): (&Position, usize),
        target: Score,
        threats: Option<Threats>,
        budget: &mut Budget<'_>,
    ) -> Result<Bound, Halt> {
        let game = position.game();
        // The mover reaches a winning score by attacking, and any other by holding off the
        // opponent's win of the next lower one.
        let (side, attacker, win) = if target > Score::DRAW {
            (Attacker, position.turn(), target)
        } else {
            (Defender, position.turn().opponent(), target.next_worse())
        };
        if let Some(other) = self.other_for(attacker) {
            return other.at_least((position, plies), target, threats, budget);
        }
        let board = Board::new(&self.geometry, position, attacker);
        budget.spend()?;
        if let Some(cell) = board.threats(&self.geometry, side).first() {
            return Ok(Bound::AtLeast(Score::win_in(1, plies), game.cell(cell)));
        }
        Ok(match self.decide(&board, side, win.winner_moves(plies) as u16, threats, budget)? {
            Decision::Held(None) if side == Defender => Bound::AtLeast(target, Cell::PASS),
            Decision::Held(None) => Bound::AtMost(target.next_worse()),
            Decision::Held(Some(cell)) => Bound::AtLeast(target, game.cell(cell)),
            Decision::Won(needed, None) => Bound::AtMost(Score::loss_in(needed.into(), plies)),
            Decision::Won(needed, Some(cell)) => {
                Bound::AtLeast(Score::win_in(needed.into(), plies), game.cell(cell))
            }
        })
    }

    fn first_win(
        &mut self,
        position: &Position,
        budget: &mut Budget<'_>,
    ) -> Result<Option<u16>, Halt> {
        if let Some(other) = self.other_for(position.turn()) {
            return other.first_win(position, budget);
        }
        // A larger board may need more stack than the caller has.
        if S::Cells::WORDS > 1 {
            return Err(Halt::Paused);
        }
        let geometry = &self.geometry;
        let (table, moves) = (&self.alpha_beta.table, &mut self.alpha_beta.scratch);
        let mut search = AlphaBeta { geometry, threats: None, table, busy: None, moves, budget };
        geometry.cpu.run(
            #[inline(always)]
            || search.first_win(&Board::new(geometry, position, position.turn())),
        )
    }

    fn survey(
        &mut self,
        position: &Position,
        attacker: Player,
        budget: &mut Budget<'_>,
    ) -> Result<Survey, Halt> {
        if let Some(other) = self.other_for(attacker) {
            return other.survey(position, attacker, budget);
        }
        let (geometry, game) = (&self.geometry, self.geometry.game);
        if !HAS_LONG_RUNS || !geometry.facts.opens_no_cell {
            return Ok(Survey::by_promise(position, attacker));
        }
        let side = if position.turn() == attacker { Attacker } else { Defender };
        let board = Board::new(geometry, position, attacker);
        // One search steers the whole of a game, since the costs of the two do not compare.
        let start =
            MakerBreaker::new(geometry, &Board::new(geometry, &Position::new(game), attacker));
        let seeks_win = game.is_renju()
            || BreakerSearch::is_hopeless(
                geometry,
                &mut self.breaker.scratch,
                &start,
                HOPELESS_FOR_A_RUN,
            );
        let moves = with_stack(Board::<S>::STACK_BYTES, || {
            if seeks_win {
                return self.threat_search(budget).survey(&board, side);
            }
            let position = MakerBreaker::new(&self.geometry, &board);
            let costs = self.breaker_search(budget).survey(&position, side)?;
            Ok(costs.into_iter().map(|(cell, cost)| Prospect::new(game.cell(cell), cost)).collect())
        });
        let mut moves = moves.ok_or(Halt::Stopped(Reason::Memory))??;
        if game.is_renju() && side == Defender {
            moves.push(Prospect::new(Cell::PASS, 1.0));
        }
        Ok(Survey::by_costs(seeks_win == (side == Attacker), moves))
    }

    fn leads(
        &mut self,
        position: &Position,
        attacker: Player,
        nodes: [u64; 2],
        budget: &mut Budget<'_>,
    ) -> Vec<Vec<Cell>> {
        if let Some(other) = self.other_for(attacker) {
            return other.leads(position, attacker, nodes, budget);
        } else if !HAS_LONG_RUNS {
            return Vec::new();
        }
        let side = if position.turn() == attacker { Attacker } else { Defender };
        let board = Board::new(&self.geometry, position, attacker);
        let walk = || {
            let mut leads = self.threat_search(budget).leads(&board, side, nodes[0]);
            if self.geometry.defender.may_take_any_cell {
                let position = MakerBreaker::new(&self.geometry, &board);
                leads.extend(self.breaker_search(budget).leads(&position, side, nodes[1]));
            }
            leads
        };
        with_stack(Board::<S>::STACK_BYTES, walk).unwrap_or_default()
    }

    fn critical_cells(
        &mut self,
        position: &Position,
        threats: Threats,
        budget: &mut Budget<'_>,
    ) -> Result<CellSet, Halt> {
        if let Some(other) = self.other_for(position.turn()) {
            return other.critical_cells(position, threats, budget);
        } else if !self.geometry.facts.opens_no_cell {
            return Ok(self.geometry.all_cells.resize());
        }
        let board = Board::new(&self.geometry, position, position.turn());
        self.seek(Some(threats), budget, |search| search.critical_cells(&board)).map(BitSet::resize)
    }

    fn follow(
        &mut self,
        position: &Position,
        cell: Cell,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Halt> {
        if let Some(other) = self.other_for(position.turn()) {
            return other.follow(position, cell, budget);
        }
        if !HAS_LONG_RUNS || !self.geometry.facts.opens_no_cell {
            return Ok(true);
        }
        let board = Board::new(&self.geometry, position, position.turn());
        self.seek(None, budget, |search| search.follow(&board, position.game().index(cell)))
    }

    fn write_win(
        &mut self,
        position: &Position,
        bytes: usize,
        draft: &mut dyn Draft,
        budget: &mut Budget<'_>,
    ) -> Result<Option<[CellSet; 4]>, Cut> {
        if let Some(other) = self.other_for(position.turn().opponent()) {
            return other.write_win(position, bytes, draft, budget);
        }
        let board = Board::new(&self.geometry, position, position.turn().opponent());
        let zone = self.threat_search(budget).write_win(&board, bytes, draft)?;
        Ok(zone.map(|zone| zone.0.map(BitSet::resize)))
    }

    fn write_guard(
        &mut self,
        position: &Position,
        leads: &[Vec<Cell>],
        draft: &mut dyn Draft,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Cut> {
        if let Some(other) = self.other_for(position.turn()) {
            return other.write_guard(position, leads, draft, budget);
        }
        let geometry = &self.geometry;
        if !geometry.defender.may_take_any_cell {
            return Ok(false);
        }
        let position =
            MakerBreaker::new(geometry, &Board::new(geometry, position, position.turn()));
        let limit = if geometry.facts.extra_stone_never_hurts { UNLIMITED } else { GUARD_COST };
        if !HAS_LONG_RUNS || leads.is_empty() {
            return self.breaker_search(budget).write_guard(&position, limit, draft);
        }
        self.breaker.expect(leads.len() as u64 * NODES_PER_LEAD);
        self.breaker_search(budget).write_led(&position, leads, draft).map(|()| true)
    }

    fn age(&mut self) {
        self.alpha_beta.age();
        self.breaker.age();
        self.threat_space.age();
        self.for_white.iter_mut().for_each(|other| other.age());
    }

    fn shrink(&mut self, bytes: usize) {
        let [alpha_beta, breaker, threat_space, wins] = Self::shares(&self.geometry, bytes);
        self.precedents.limit(wins);
        self.alpha_beta.table.shrink(alpha_beta);
        self.breaker.table.shrink(breaker);
        self.threat_space.table.shrink(threat_space);
        self.for_white.iter_mut().for_each(|other| other.shrink(bytes));
    }

    fn forget(&mut self) {
        self.alpha_beta.forget();
        self.breaker.forget();
        self.threat_space.forget();
        self.precedents.forget();
        self.for_white.iter_mut().for_each(|other| other.forget());
    }
}
