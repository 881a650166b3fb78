//! The start of a part whose hard cases are left to other proofs.
//!
//! An outline's hints, leads and claim are not trusted. So whatever is not cited is solved here
//! before it is written or, in a hold with leads, while it is written.

use super::leads::before_last;
use super::tree::Part;
use crate::bits::BitSet;
use crate::board::Side::{Attacker, Defender};
use crate::board::{Board, Shape};
use crate::rules::{Move, Position};
use crate::search::strategy::{Covers, Cut, Draft, Token};
use crate::search::{Bound, Halt, Score, doubling, unless_paused};

/// The most nodes to spend on a win against a pass, whose zone would cover many moves at once.
const PASS_NODES: u64 = 1 << 20;

/// What an outline says about one part.
#[derive(Clone, Copy)]
pub struct Guide<'a> {
    /// The prover's move in a position, if what follows it has a proof of its own.
    pub hint: &'a dyn Fn(&Position) -> Option<Move>,
    /// The [leads](super::leads) from the part's position.
    pub leads: &'a [Vec<Move>],
}

impl<S: Shape> Part<'_, '_, '_, S> {
    /// Writes a part that starts with the prover's turn.
    pub(super) fn outlined_start(&mut self, start: &Position, guide: Guide<'_>) -> Result<(), Cut> {
        self.follow(start, guide, |_| true)?;
        self.outlined_turn(start, guide)
    }

    fn outlined_turn(&mut self, position: &Position, guide: Guide<'_>) -> Result<(), Cut> {
        if position.is_over() {
            // The checker refuses this if the wrong side has won.
            return self.draft.put(Token::Over);
        }
        if let Some(mv) = (guide.hint)(position) {
            let after = position.after(&[mv]).map_err(|_| Cut::False)?;
            let stone = mv.cell().map(|cell| position.game().index(cell));
            self.draft.put(stone.map_or(Token::Pass, Token::Move))?;
            // The checker takes no note of the opponent's pass, so for him the game goes on.
            let after = after.with_turn(after.turn()).map_err(|_| Cut::False)?;
            return self.draft.put(if after.is_over() { Token::Over } else { Token::Cite });
        }
        let board = Board::new(self.geometry, position, self.attacker);
        let good = self.good_move(&board, position.most_plies().div_ceil(2))?;
        self.play(&board, good.ok_or(Cut::False)?).map(drop)
    }

    pub(super) fn outlined_step(
        &mut self,
        position: &Position,
        guide: Guide<'_>,
    ) -> Result<(), Cut> {
        let (game, board) = (position.game(), Board::new(self.geometry, position, self.attacker));
        let after = |mv| position.play(mv).expect("the move is legal");
        if position.legal_moves().any(|mv| position.would_win(position.turn(), mv)) {
            return Err(Cut::False);
        }
        if self.prover == Defender
            && !guide.leads.is_empty()
            && self.engine.write_guard(position, guide.leads, self.draft, self.budget)?
        {
            return Ok(());
        }
        if position.legal_moves().all(|mv| (guide.hint)(&after(mv)).is_none()) {
            self.follow(position, guide, |_| true)?;
            let Bound::AtMost(score) = self.ask(position, self.refuting_score())? else {
                return Err(Cut::False);
            };
            self.budget.allow(u64::MAX);
            return self.step(&board, score.winner_moves(position.most_plies())).map(drop);
        }
        self.draft.open()?;
        self.follow(position, guide, |first| first == Move::Pass)?;
        let has_threat = !board.threats(self.geometry, self.prover).is_empty();
        let left = match has_threat || (self.has_zones() && self.beats_a_pass(&board)?) {
            true => self.cover_most(&board, position.most_plies() / 2)?.0,
            false if self.geometry.facts.may_pass && self.has_zones() => {
                self.draft.put(Token::Case(Covers::Others))?;
                self.outlined_turn(&after(Move::Pass), guide)?;
                board.empty()
            }
            false => board.playable(self.geometry, board.empty()),
        };
        // Each case is written right after its search, while the table still has it. The moves with
        // leads come first, since their wins may serve against the other moves.
        let mut moves = Vec::from_iter(left.iter().map(|index| game.nth_move(index)));
        let place = |mv| guide.leads.iter().position(|lead| lead[0] == mv);
        moves.sort_by_cached_key(|&mv| place(mv).unwrap_or(usize::MAX));
        for mv in moves {
            if board.is_foul(self.geometry, self.prover.other(), game.index(mv)) {
                self.draft.put(Token::Foul(game.index(mv)))?;
                continue;
            }
            if self.prover == Attacker && place(mv).is_some() {
                // What the last case has left must not crowd out this one's cheap wins.
                self.engine.age();
            }
            self.follow(position, guide, |first| first == mv)?;
            self.draft.put(Token::Case(Covers::One(game.index(mv))))?;
            self.outlined_turn(&after(mv), guide)?;
        }
        self.draft.put(Token::Close)
    }

    /// In a win, has the engine check and adopt each lead whose first move `fits`.
    fn follow(
        &mut self,
        start: &Position,
        guide: Guide<'_>,
        fits: impl Fn(Move) -> bool,
    ) -> Result<(), Cut> {
        for lead in guide.leads.iter().filter(|lead| self.prover == Attacker && fits(lead[0])) {
            let (position, mv) =
                (before_last(start, lead).ok_or(Cut::False)?, lead[lead.len() - 1]);
            if !self.budget.in_rounds(|budget| self.engine.follow(&position, mv, budget))? {
                return Err(Cut::False);
            }
        }
        self.budget.allow(u64::MAX);
        Ok(())
    }

    fn beats_a_pass(&mut self, board: &Board<S>) -> Result<bool, Halt> {
        let position = board.position(self.geometry, self.attacker, self.prover);
        let rounds = doubling(1 << 10).take_while(|&nodes| nodes < PASS_NODES);
        let found = self.budget.in_these_rounds(rounds, |budget| {
            self.engine.at_least((&position, position.most_plies()), Score::WIN, None, budget)
        });
        self.budget.allow(u64::MAX);
        Ok(matches!(unless_paused(found)?, Some(Bound::AtLeast(..))))
    }
}
