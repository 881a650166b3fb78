//! A proof's head, and the parts that its claim needs.

use super::Guide;
use super::branches::Branches;
use super::tree::Part;
use crate::board::Side::{Attacker, Defender};
use crate::board::{Board, Fixed, Geometry, Largest, Shape};
use crate::knowledge::threats::Threats;
use crate::rules::{Position, Reason};
use crate::search::strategy::{Claim, Cut, Draft, Sink, Token};
use crate::search::{Budget, Engine, Halt, Score};
use crate::system::{Portable, with_stack};

/// Writes the proof of a position, and asks the engine for the moves.
pub(crate) struct Prover<'a, 'b> {
    pub engine: &'a mut dyn Engine,
    /// The threats that the attacker had to keep up when the position was solved, if any.
    pub threats: Option<Threats>,
    pub budget: &'a mut Budget<'b>,
    /// The memory for remembering the branches.
    pub bytes: usize,
}

/// What a proof starts from.
#[derive(Clone, Copy)]
pub(crate) enum Basis<'a> {
    /// The engine has solved the position. If this score is a win for either side, the winner must be
    /// able to reach it.
    Solved(Score),
    /// An outline makes this claim, which has not been solved. The proof cites other proofs where the
    /// guide has hints.
    Outline(Claim, Guide<'a>),
}

impl Prover<'_, '_> {
    /// Writes the proof of `position` to the sink, or as much of it as the sink takes.
    pub fn write(self, position: &Position, basis: Basis, sink: &mut dyn Sink) -> Result<(), Cut> {
        // The engine does the searching, so a few shapes are enough here.
        let game = position.game();
        if let Some(small) = Geometry::<Fixed<Portable, 1, 2, 5>>::new(game, Portable) {
            self.write_on(small, position, basis, sink)
        } else if let Some(medium) = Geometry::<Fixed<Portable, 4, 9, 5>>::new(game, Portable) {
            self.write_on(medium, position, basis, sink)
        } else {
            let largest = Geometry::<Largest<Portable>>::new(game, Portable);
            self.write_on(largest.expect("this shape holds every game"), position, basis, sink)
        }
    }

    fn write_on<S: Shape>(
        self,
        mut geometry: Geometry<S>,
        position: &Position,
        basis: Basis<'_>,
        sink: &mut dyn Sink,
    ) -> Result<(), Cut> {
        let Self { engine, threats, budget, bytes } = self;
        let (mover, other) = (position.turn(), position.turn().opponent());
        let claim = match basis {
            Basis::Solved(Score::DRAW) => Claim::Draw,
            Basis::Solved(score) if score > Score::DRAW => Claim::Win,
            Basis::Solved(_) => Claim::Loss,
            Basis::Outline(claim, _) => claim,
        };
        let parts: &[_] = match claim {
            Claim::Win => &[(mover, Attacker)],
            Claim::Loss => &[(other, Attacker)],
            Claim::Draw => &[(mover, Defender), (other, Defender)],
            Claim::DrawOrLoss => &[(other, Defender)],
        };
        let stones = |score: Score| score.winner_moves(position.most_plies());
        let for_likes = if sink.takes_likes() { bytes / 4 } else { 0 };
        let draft =
            &mut Branches::new(sink, bytes - for_likes).ok_or(Halt::Stopped(Reason::Memory))?;
        draft.put(Token::Claim(position, claim))?;

        for &(player, prover) in parts {
            let (attacker, goal) = match prover {
                Attacker => (player, Token::Wins(player)),
                Defender => (player.opponent(), Token::Holds(player)),
            };
            draft.put(goal)?;
            draft.forget();
            budget.allow(u64::MAX);
            geometry = geometry.attacked_by(attacker);
            let geometry = &geometry;
            let board = Board::new(geometry, position, attacker);
            let mut part =
                Part { geometry, engine, threats, draft, budget, attacker, prover, for_likes };
            with_stack(Board::<S>::STACK_BYTES, || match (basis, player == mover) {
                _ if position.is_over() => part.draft.put(Token::Over),
                (_, true) if position.is_after_pass() && prover == Defender => {
                    part.draft.put(Token::Pass).and_then(|()| part.draft.put(Token::Over))
                }
                (Basis::Solved(score), true) => part.turn(&board, stones(score)).map(drop),
                (Basis::Solved(score), false) => part.step(&board, stones(score)).map(drop),
                (Basis::Outline(_, guide), true) => part.outlined_start(position, guide),
                (Basis::Outline(_, guide), false) => part.outlined_step(position, guide),
            })
            .ok_or(Halt::Stopped(Reason::Memory))??;
        }
        Ok(())
    }
}
