//! A proof's head, and the parts that its claim needs.

use std::cmp::Ordering;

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

/// What writes the strategy of a position.
pub(crate) struct Prover<'a, 'b> {
    pub engine: &'a mut dyn Engine,
    /// The threats under which it was solved.
    pub threats: Option<Threats>,
    pub budget: &'a mut Budget<'b>,
    /// The memory for remembering the branches.
    pub bytes: usize,
}

/// What a proof starts from.
#[derive(Clone, Copy)]
enum Ground<'a> {
    /// The engine has solved the position, and a winner needs no more than so many stones.
    Solved(usize),
    Outline(Guide<'a>),
}

impl Prover<'_, '_> {
    /// Writes the proof that `position` has the outcome of `score`. If that is a win for either side,
    /// it must be one that the winner can reach.
    pub fn write(self, position: &Position, score: Score, sink: &mut dyn Sink) -> Result<(), Cut> {
        let claim = match score.cmp(&Score::DRAW) {
            Ordering::Greater => Claim::Win,
            Ordering::Less => Claim::Loss,
            Ordering::Equal => Claim::Draw,
        };
        self.write_from(
            Ground::Solved(score.winner_moves(position.most_plies())),
            position,
            claim,
            sink,
        )
    }

    /// Writes the proof of a claim that has not been solved, and cites where the `guide` has hints.
    pub fn write_outlined(
        self,
        position: &Position,
        claim: Claim,
        guide: Guide<'_>,
        sink: &mut dyn Sink,
    ) -> Result<(), Cut> {
        self.write_from(Ground::Outline(guide), position, claim, sink)
    }

    fn write_from(
        self,
        ground: Ground<'_>,
        position: &Position,
        claim: Claim,
        sink: &mut dyn Sink,
    ) -> Result<(), Cut> {
        // The engine does the searching, so a few shapes are enough here.
        let game = position.game();
        if let Some(small) = Geometry::<Fixed<Portable, 1, 2, 5>>::new(game, Portable) {
            self.write_on(small, ground, position, claim, sink)
        } else if let Some(medium) = Geometry::<Fixed<Portable, 4, 9, 5>>::new(game, Portable) {
            self.write_on(medium, ground, position, claim, sink)
        } else {
            let largest = Geometry::<Largest<Portable>>::new(game, Portable);
            self.write_on(
                largest.expect("this shape holds every game"),
                ground,
                position,
                claim,
                sink,
            )
        }
    }

    fn write_on<S: Shape>(
        self,
        mut geometry: Geometry<S>,
        ground: Ground<'_>,
        position: &Position,
        claim: Claim,
        sink: &mut dyn Sink,
    ) -> Result<(), Cut> {
        let Self { engine, threats, budget, bytes } = self;
        let (mover, other) = (position.turn(), position.turn().opponent());
        let parts: &[_] = match claim {
            Claim::Win => &[(mover, Attacker)],
            Claim::Loss => &[(other, Attacker)],
            Claim::Draw => &[(mover, Defender), (other, Defender)],
            Claim::DrawOrLoss => &[(other, Defender)],
        };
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
            with_stack(Board::<S>::STACK_BYTES, || match (ground, player == mover) {
                _ if position.is_over() => part.draft.put(Token::Over),
                (_, true) if position.is_after_pass() && prover == Defender => {
                    part.draft.put(Token::Pass).and_then(|()| part.draft.put(Token::Over))
                }
                (Ground::Solved(stones), true) => part.turn(&board, stones).map(drop),
                (Ground::Solved(stones), false) => part.step(&board, stones).map(drop),
                (Ground::Outline(guide), true) => part.outlined_start(position, guide),
                (Ground::Outline(guide), false) => part.outlined_step(position, guide),
            })
            .ok_or(Halt::Stopped(Reason::Memory))??;
        }
        Ok(())
    }
}
