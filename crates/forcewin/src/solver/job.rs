//! What a long run asks of a solver: one sub-position at a time.

use std::io::{self, Write};

use super::book_probe::BookProbe;
use super::estimate::{Estimate, Span};
use super::{Question, Solver};
use crate::proof::{Hints, Prover, Text};
use crate::rules::{Cell, Player, Position, Reason};
use crate::search::strategy::{Claim, Cut};
use crate::search::{Halt, Score, Survey};
use crate::system::Deadline;

/// What a search has found out about one side's win.
#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    /// The side to move gets his way with this move: the attacker wins, or the defender holds.
    Succeeds(Cell),
    /// He does so with none.
    Fails,
    /// It is too hard for one search.
    Open(Survey),
}

/// Why a part of a proof was not written.
#[derive(Debug)]
pub enum PartError {
    /// Its claim is false, or a hint is no legal move.
    False,
    /// A limit was reached.
    Stopped(Reason),
    /// The output took no more.
    Write(io::Error),
}

impl Solver {
    /// Settles whether `attacker` wins a position that is not over, within the limits of `question`.
    /// Gives the nodes too.
    #[doc(hidden)]
    pub fn attempt(
        &mut self,
        position: &Position,
        attacker: Player,
        question: &Question,
    ) -> (Result<Finding, Reason>, u64) {
        let mut search = match self.root_search(
            position,
            None,
            question.nodes,
            Deadline::after(question.time),
        ) {
            Ok(search) => search,
            Err(reason) => return (Err(reason), 0),
        };
        search.book = BookProbe::nothing();
        let (mut root, target) = (Estimate::new(position.clone()), target(position, attacker));
        let finding = search.settle(&mut root, &mut [], Span::reaching(target)).map(|()| {
            root.best_move()
                .filter(|_| root.span.low >= target)
                .map_or(Finding::Fails, Finding::Succeeds)
        });
        (finding, search.budget.nodes())
    }

    /// The moves that are left where an [attempt](Self::attempt) has run into a limit.
    #[doc(hidden)]
    pub fn survey(&mut self, position: &Position, attacker: Player) -> Result<Survey, Reason> {
        let mut search = self.root_search(position, None, None, Deadline::NEVER)?;
        search.budget.allow(u64::MAX);
        let survey = search.engine.survey(position, attacker, &mut search.budget);
        search.engine.age();
        survey.map_err(stopped)
    }

    /// How to share the work between a win for the side to move, and one for the other.
    #[doc(hidden)]
    pub fn odds(position: &Position) -> [u64; 2] {
        Estimate::new(position.clone()).shares(1 << 20)
    }

    /// Writes a proof of `claim` that cites the position after each move that `hints` gives at its
    /// start, within the limits of `question`. Gives the nodes too.
    #[doc(hidden)]
    pub fn prove_part(
        &mut self,
        (position, claim): (&Position, Claim),
        hints: &Hints<'_>,
        question: &Question,
        out: &mut dyn Write,
    ) -> (Result<(), PartError>, u64) {
        let bytes = self.make_room_for_proofs(position.game(), None);
        let mut search = match self.root_search(
            position,
            None,
            question.nodes,
            Deadline::after(question.time),
        ) {
            Ok(search) => search,
            Err(reason) => return (Err(PartError::Stopped(reason)), 0),
        };
        search.engine.age();
        let mut text = Text::new(position.game(), out).joined();
        let prover =
            Prover { engine: search.engine, threats: None, budget: &mut search.budget, bytes };
        let result = match prover.tell_outlined(position, claim, hints, &mut text) {
            Ok(()) | Err(Cut::Declined) => text.finish().map_err(PartError::Write),
            Err(Cut::False) => Err(PartError::False),
            Err(Cut::Halt(halt)) => Err(PartError::Stopped(stopped(halt))),
        };
        (result, search.budget.nodes())
    }
}

/// The least score with which the side to move gets his way.
fn target(position: &Position, attacker: Player) -> Score {
    if position.turn() == attacker { Score::WIN } else { Score::DRAW }
}

pub(super) fn stopped(halt: Halt) -> Reason {
    match halt {
        Halt::Stopped(reason) => reason,
        Halt::Paused => unreachable!("this work has no allowance"),
    }
}
