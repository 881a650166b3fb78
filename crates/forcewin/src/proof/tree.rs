//! The parts of a proof that follow the real game: its head, turns and steps.

use std::io::Write;

use super::{Draft, Failure, Oracle, STEP, Text};
use crate::bits::BitSet;
use crate::board::Side::{self, Attacker, Defender};
use crate::board::{Board, Geometry, Shape, Zone};
use crate::rules::{Player, Position};
use crate::search::{Bound, Budget, Halt, Key, Score, Table, with_stack};

use crate::{Outcome, Reason};

/// The nodes that each of the winner's moves may spend on finding a shorter win than it has.
const SHORTCUT_NODES: u64 = 200;

/// Writes the proof that `position` has the outcome of `score`. If that is a win for either side,
/// it must be one that the winner can reach. `memory` is for remembering the branches.
pub(crate) fn write_proof<S: Shape>(
    geometry: &Geometry<S>,
    oracle: &mut dyn Oracle<S>,
    (position, score): (&Position, Score),
    memory: usize,
    out: &mut dyn Write,
    budget: &mut Budget<'_>,
) -> Result<(), Failure> {
    let (mover, other) = (position.turn(), position.turn().opponent());
    let (outcome, parts): (_, &[_]) = match score.cmp(&Score::DRAW) {
        std::cmp::Ordering::Greater => (Outcome::Win, &[(mover, Attacker)]),
        std::cmp::Ordering::Less => (Outcome::Loss, &[(other, Attacker)]),
        std::cmp::Ordering::Equal => (Outcome::Draw, &[(mover, Defender), (other, Defender)]),
    };
    let written = Table::new(memory).ok_or(Halt::Stopped(Reason::Memory))?;
    let mut draft = Draft { text: Text::new(position.game(), out), written, branches: 0 };
    draft.text.word("forcewin-proof 1").end()?;
    draft.text.word("game").word(&position.game().to_string()).end()?;
    draft.text.word("board").word(&position.to_string()).end()?;
    draft.text.word("turn").word(&mover.to_string()).end()?;
    draft.text.word("outcome").word(&outcome.to_string()).end()?;

    let stones = score.winner_moves(position.empty_count());
    for &(player, prover) in parts {
        let (attacker, goal) =
            if prover == Attacker { (player, "wins") } else { (player.opponent(), "holds") };
        draft.text.word(&player.to_string()).word(goal).end()?;
        draft.written.clear();
        draft.branches = 0;
        let board = Board::new(geometry, position, attacker);
        let mut part = Part { geometry, oracle, draft: &mut draft, budget, attacker, prover };
        part.budget.allow(u64::MAX);
        with_stack::<S, _>(|| match player == mover {
            _ if position.is_over() => part.over(&board),
            true => part.turn(&board, stones),
            false => part.step(&board, stones),
        })?;
    }
    Ok(draft.text.flush()?)
}

/// The writer of one side's strategy.
///
/// Each method writes what it is named for, to the end of its last line, and gives its zone. In a
/// win, `stones` is a number of further stones that is known to be enough for the attacker.
struct Part<'a, 'b, 'c, S: Shape> {
    geometry: &'a Geometry<S>,
    oracle: &'a mut dyn Oracle<S>,
    draft: &'a mut Draft<'b, S>,
    budget: &'a mut Budget<'c>,
    attacker: Player,
    prover: Side,
}

impl<S: Shape> Part<'_, '_, '_, S> {
    fn turn(&mut self, board: &Board<S>, stones: usize) -> Result<Zone<S>, Failure> {
        if board.empty().is_empty() {
            return self.over(board);
        }
        let good = self.good_move(board, stones)?;
        self.play(board, good.expect("the position has been solved"))
    }

    fn play(
        &mut self,
        board: &Board<S>,
        (cell, stones): (usize, usize),
    ) -> Result<Zone<S>, Failure> {
        self.draft.text.cell(cell);
        let after = board.play(self.geometry, self.prover, cell);
        let has_won = !after.within_reach(self.prover, 0).is_empty();
        let zone = if has_won || after.empty().is_empty() {
            self.over(&after)?
        } else {
            self.step(&after, stones - 1)?
        };
        Ok(zone.needing(S::Cells::single(cell)))
    }

    fn over(&mut self, board: &Board<S>) -> Result<Zone<S>, Failure> {
        self.draft.text.word("over").end()?;
        Ok(self.zone_at_end(board))
    }

    fn step(&mut self, board: &Board<S>, stones: usize) -> Result<Zone<S>, Failure> {
        self.budget.spend()?;
        let key = Key { cells: board.essence(self.geometry), kind: STEP };
        if let Some((line, zones)) = self.draft.written.get(&key) {
            self.draft.text.see(line)?;
            return Ok(Zone(zones));
        }
        if self.shortcut(board)? {
            return Ok(Zone::EMPTY);
        }
        let line = self.draft.text.line();
        self.draft.text.word("{").end()?;
        let (mut uncovered, mut zone) = self.cover_most(board, stones)?;

        // Where the zone is too wide to be of use, let each case cover what it can.
        let is_wide = 2 * (zone.critical() & board.empty()).len() > board.empty().len();
        let starred = is_wide && uncovered.len() > 2 && self.geometry.game.is_plain();
        while let Some(cell) = self.strongest(board, uncovered) {
            uncovered.remove(cell);
            if starred {
                self.draft.text.starred(cell)
            } else {
                self.draft.text.cell(cell)
            };
            let mut case =
                self.turn(&board.play(self.geometry, self.prover.other(), cell), stones)?;
            if starred {
                uncovered &= case.critical();
                case = case.tightened(self.geometry);
            }
            zone = zone.union(case);
        }
        self.draft.close(Some(key), line, zone.0)?;
        Ok(zone)
    }

    /// Writes a step that needs no cases, if there is one.
    fn shortcut(&mut self, board: &Board<S>) -> Result<bool, Failure> {
        if self.prover == Defender && board.live(Attacker).is_empty() {
            self.draft.text.word("blocked").end()?;
            return Ok(true);
        }
        let position = board.position(self.geometry, self.attacker, self.prover.other());
        if let Some((score, ends)) = self.oracle.follow_up(&position)
            && (self.prover == Defender || score > Score::DRAW)
        {
            ends.into_iter().fold(self.draft.text.word("follow"), Text::cell).end()?;
            return Ok(true);
        }
        Ok(self.prover == Defender && self.oracle.try_guard(board, self.draft, self.budget)?)
    }

    /// Writes one case for many of the opponent's moves, if there is one. Gives the moves that are
    /// left, and the zone so far.
    fn cover_most(
        &mut self,
        board: &Board<S>,
        stones: usize,
    ) -> Result<(S::Cells, Zone<S>), Failure> {
        let geometry = self.geometry;
        if let Some(cell) = board.threats(geometry, self.prover).first() {
            self.draft.text.word("else").cell(cell).end()?;
            let block = S::Cells::single(cell);
            let zone = self.zone_at_end(&board.play(geometry, self.prover, cell)).needing(block);
            return Ok((block, zone.tightened(geometry)));
        }
        let moves = board.playable(geometry, board.empty());
        if self.has_zones()
            && let Some(good) = self.good_move(board, stones)?
        {
            self.draft.text.word("*");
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

    fn has_zones(&self) -> bool {
        self.prover == Attacker && !self.geometry.game.has_gravity()
    }

    fn zone_at_end(&self, board: &Board<S>) -> Zone<S> {
        if !self.has_zones() {
            return Zone::EMPTY;
        }
        Zone::of_win(self.geometry, board)
    }

    /// A move with which the prover reaches his goal, and the stones that are then enough for it.
    fn good_move(
        &mut self,
        board: &Board<S>,
        stones: usize,
    ) -> Result<Option<(usize, usize)>, Halt> {
        if let Some(cell) = board.threats(self.geometry, self.prover).first() {
            return Ok(Some((cell, 1)));
        }
        let position = board.position(self.geometry, self.attacker, self.prover);
        let empty = board.empty().len() as usize;
        let enough = match self.prover {
            Attacker if self.has_zones() => Score::WIN,
            Attacker => Score::win_in(stones, empty).max(Score::WIN),
            Defender => Score::DRAW,
        };
        let bound = match self.shorter_win(&position, enough)? {
            Some(bound) => bound,
            None => self.ask(&position, enough)?,
        };
        self.budget.allow(u64::MAX);
        Ok(match bound {
            Bound::AtLeast(score, cell) => {
                Some((position.game().index(cell), score.winner_moves(empty)))
            }
            Bound::AtMost(_) => None,
        })
    }

    /// A win that scores more than `enough`, if one is easy to find. It makes for a smaller proof.
    fn shorter_win(&mut self, position: &Position, enough: Score) -> Result<Option<Bound>, Halt> {
        self.budget.allow(SHORTCUT_NODES);
        let mut target = Score::win_in(2, position.empty_count());
        while self.prover == Attacker && !self.has_zones() && target > enough {
            match self.oracle.at_least(position, target, self.budget) {
                Ok(Bound::AtMost(most)) => target = most,
                Ok(bound) => return Ok(Some(bound)),
                Err(Halt::Paused) => break,
                Err(halt) => return Err(halt),
            }
        }
        Ok(None)
    }

    fn ask(&mut self, position: &Position, target: Score) -> Result<Bound, Halt> {
        if target <= Score::loss_in(1, position.empty_count()) {
            let last = position.legal_moves().next().expect("the game is not over");
            return Ok(Bound::AtLeast(target, last));
        }
        self.budget.in_rounds(|budget| self.oracle.at_least(position, target, budget))
    }
}
