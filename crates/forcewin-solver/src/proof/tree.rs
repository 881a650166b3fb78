//! The parts of a proof that follow the real game. A *turn* is one move of the prover. A *step*
//! answers all moves of his opponent, with a *case* for each move or group of moves.

use super::branches::Branches;
use crate::bits::BitSet;
use crate::board::Side::{self, Attacker, Defender};
use crate::board::{Board, Geometry, Key, Shape, Zone};
use crate::knowledge::threats::Threats;
use crate::rules::{Move, Player, Position};
use crate::search::strategy::{Covers, Cut, Draft, STEP, Token};
use crate::search::{Bound, Budget, Engine, Halt, Score};

/// One side's strategy.
///
/// Each method writes what it is named for, and gives its zone. In a win, `stones` is a number of
/// further stones that is known to be enough for the attacker.
pub(super) struct Part<'a, 'b, 'c, S: Shape> {
    pub geometry: &'a Geometry<S>,
    pub engine: &'a mut dyn Engine,
    pub threats: Option<Threats>,
    pub draft: &'a mut Branches<'b, S::Cells>,
    pub budget: &'a mut Budget<'c>,
    pub attacker: Player,
    /// The side whose strategy this is: the attacker in a win, the defender in a hold.
    pub prover: Side,
    /// The bytes for remembering branches that may serve like positions, or 0 if the sink takes no
    /// `like`.
    pub for_likes: usize,
}

impl<S: Shape> Part<'_, '_, '_, S> {
    pub fn turn(&mut self, board: &Board<S>, stones: usize) -> Result<Zone<S>, Cut> {
        if board.empty().is_empty() {
            return self.over(board);
        }
        let good = self.good_move(board, stones)?;
        self.play(board, good.expect("the position has been solved"))
    }

    pub fn play(&mut self, board: &Board<S>, (mv, stones): (Move, usize)) -> Result<Zone<S>, Cut> {
        if mv == Move::Pass {
            self.draft.put(Token::Pass)?;
            return self.step(board, stones);
        }
        let cell = self.geometry.game.index(mv);
        self.draft.put(Token::Move(cell))?;
        let after = board.play(self.geometry, self.prover, cell);
        let has_won = !after.within_reach(self.prover, 0).is_empty();
        let zone = if has_won || after.empty().is_empty() {
            self.over(&after)?
        } else {
            self.step(&after, stones - 1)?
        };
        Ok(zone.before(self.geometry, board, cell))
    }

    fn over(&mut self, board: &Board<S>) -> Result<Zone<S>, Cut> {
        self.draft.put(Token::Over)?;
        Ok(self.zone_at_end(board))
    }

    pub fn step(&mut self, board: &Board<S>, stones: usize) -> Result<Zone<S>, Cut> {
        self.budget.spend()?;
        let key = Key { cells: board.canonical_key(self.geometry), kind: STEP }.resize();
        self.draft.prefetch(key);
        if self.prover == Defender && board.live(Attacker).is_empty() {
            return self.draft.put(Token::Blocked).map(|()| Zone::EMPTY);
        } else if self.geometry.facts.stones_fall && self.follows(board)? {
            return Ok(Zone::EMPTY);
        }
        if let Some((place, zones)) = self.draft.find(key) {
            self.draft.put(Token::See(place))?;
            return Ok(Zone(zones.map(BitSet::resize)));
        }
        if self.for_likes > 0 && self.has_zones() {
            let position = board.position(self.geometry, self.attacker, Defender);
            let written =
                self.engine.write_win(&position, self.for_likes, self.draft, self.budget)?;
            if let Some(zone) = written {
                return Ok(Zone(zone.map(BitSet::resize)));
            }
        }
        if self.prover == Defender && self.guards(board)? {
            return Ok(Zone::EMPTY);
        }
        let place = self.draft.open()?;
        let (mut uncovered, mut zone) = self.cover_most(board, stones)?;

        // Where the zone so far leaves too many moves, each case gets a star: it then also covers
        // the moves outside its own zone.
        let is_wide = 2 * (zone.critical() & board.empty()).len() > board.empty().len();
        let starred = is_wide && uncovered.len() > 2 && self.geometry.facts.extra_stone_never_hurts;
        while let Some(cell) = self.strongest(board, uncovered) {
            uncovered.remove(cell);
            if board.is_foul(self.geometry, self.prover.other(), cell) {
                self.draft.put(Token::Foul(cell))?;
                zone = zone.union(Zone::of_foul(self.geometry, board, cell));
                continue;
            }
            let covers = if starred { Covers::OneAndOthers(cell) } else { Covers::One(cell) };
            self.draft.put(Token::Case(covers))?;
            let mut case =
                self.turn(&board.play(self.geometry, self.prover.other(), cell), stones)?;
            if starred {
                uncovered &= case.critical();
                case = case.tightened(self.geometry);
            }
            zone = zone.union(case);
        }
        self.draft.close(place, key, zone.0.map(BitSet::resize))?;
        Ok(zone)
    }

    /// Writes a step in which the prover answers each move on top of it, if there is one.
    fn follows(&mut self, board: &Board<S>) -> Result<bool, Cut> {
        let position = board.position(self.geometry, self.attacker, self.prover.other());
        self.engine.write_following(&position, self.prover == Attacker, self.draft)
    }

    /// Writes a guard, if there is one.
    fn guards(&mut self, board: &Board<S>) -> Result<bool, Cut> {
        let position = board.position(self.geometry, self.attacker, Attacker);
        self.engine.write_guard(&position, &[], self.draft, self.budget)
    }

    /// Writes one case for many of the opponent's moves, if there is one. Gives the moves that are
    /// left, and the zone so far.
    pub fn cover_most(
        &mut self,
        board: &Board<S>,
        stones: usize,
    ) -> Result<(S::Cells, Zone<S>), Cut> {
        let geometry = self.geometry;
        if let Some(cell) = board.threats(geometry, self.prover).first() {
            self.draft.put(Token::Else(cell, &[]))?;
            let block = S::Cells::single(cell);
            let zone = self.zone_at_end(&board.play(geometry, self.prover, cell)).needing(block);
            return Ok((block, zone.tightened(geometry)));
        }
        let moves = board.playable(geometry, board.empty());
        if self.has_zones()
            && let Some(good) = self.good_move(board, stones)?
        {
            self.draft.put(Token::Case(Covers::Others))?;
            let zone = self.play(board, good)?;
            return Ok((moves & zone.critical(), zone.tightened(geometry)));
        }
        Ok((moves, Zone::EMPTY))
    }

    /// The move on the most lines. Its case is the likeliest to cover the others.
    fn strongest(&self, board: &Board<S>, moves: S::Cells) -> Option<usize> {
        let lines = board.live(Attacker) | board.live(Defender);
        moves.iter().max_by_key(|&cell| (lines & self.geometry.through(cell)).len())
    }

    pub fn has_zones(&self) -> bool {
        self.prover == Attacker && self.geometry.facts.opens_no_cell
    }

    /// The least score with which the opponent, to move, would refute the claim.
    pub fn refuting_score(&self) -> Score {
        if self.prover == Attacker { Score::DRAW } else { Score::WIN }
    }

    fn zone_at_end(&self, board: &Board<S>) -> Zone<S> {
        if self.has_zones() { Zone::of_win(self.geometry, board) } else { Zone::EMPTY }
    }

    /// A move with which the prover reaches his goal, and the stones that are then enough for it.
    pub fn good_move(
        &mut self,
        board: &Board<S>,
        stones: usize,
    ) -> Result<Option<(Move, usize)>, Halt> {
        if let Some(cell) = board.threats(self.geometry, self.prover).first() {
            return Ok(Some((self.geometry.game.nth_move(cell), 1)));
        }
        let position = board.position(self.geometry, self.attacker, self.prover);
        let plies = position.most_plies();
        let enough = match self.prover {
            Attacker if self.has_zones() => Score::WIN,
            Attacker => Score::win_in(stones, plies).max(Score::WIN),
            Defender => Score::DRAW,
        };
        let bound = self.ask(&position, enough)?;
        self.budget.allow(u64::MAX);
        Ok(match bound {
            Bound::AtLeast(score, mv) => Some((mv, score.winner_moves(plies))),
            Bound::AtMost(_) => None,
        })
    }

    pub fn ask(&mut self, position: &Position, target: Score) -> Result<Bound, Halt> {
        if target <= Score::loss_in(1, position.most_plies()) {
            let last = position.legal_moves().next().expect("the game is not over");
            return Ok(Bound::AtLeast(target, last));
        }
        self.budget.in_rounds(|budget| {
            self.engine.at_least((position, position.most_plies()), target, self.threats, budget)
        })
    }
}
