//! What long runs and analyses ask of a solver, beside answers: one step of their work at a time.

use std::io::{self, Write};

use super::book_probe::BookProbe;
use super::estimate::{Estimate, Span};
use super::root_search::RootSearch;
use super::{Question, Solver};
use crate::bits::BitSet;
use crate::knowledge::threats::Threats;
use crate::proof::leads::before_last;
use crate::proof::{Guide, Prover, Text};
use crate::rules::{Cell, Player, Position, Reason};
use crate::search::strategy::{Claim, Cut, Sink};
use crate::search::{Halt, Score, Survey};
use crate::system::Deadline;

/// The nodes in which leads may find again what the table has lost.
const LEAD_SEARCH_NODES: u64 = 1 << 16;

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
        let mut search = match self.job_search(position, question) {
            Ok(search) => search,
            Err(reason) => return (Err(reason), 0),
        };
        let (mut root, target) = (Estimate::new(position.clone()), target(position, attacker));
        let good = search.settle(&mut root, &mut [], Span::reaching(target)).and_then(|()| {
            match root.best_move().filter(|_| root.span.low >= target) {
                Some(Cell::PASS) => search.natural_defence(&root, target),
                good => Ok(good),
            }
        });
        let finding = good.map(|good| good.map_or(Finding::Fails, Finding::Succeeds));
        (finding, search.budget.nodes())
    }

    /// The moves that are left where an [attempt](Self::attempt) has run into a limit.
    #[doc(hidden)]
    pub fn survey(&mut self, position: &Position, attacker: Player) -> Result<Survey, Reason> {
        let mut search = self.job_search(position, &Question::new())?;
        search.budget.allow(u64::MAX);
        let survey = search.engine.survey(position, attacker, &mut search.budget);
        search.engine.age();
        survey.map_err(stopped)
    }

    /// The [leads](crate::proof::leads) to the wins of `attacker` and to the holds against him that an
    /// [attempt](Self::attempt) has found, as far as each took at least so many `nodes`.
    #[doc(hidden)]
    pub fn leads(
        &mut self,
        position: &Position,
        attacker: Player,
        nodes: [u64; 2],
    ) -> Vec<Vec<Cell>> {
        let Ok(mut search) = self.job_search(position, &Question::new()) else { return Vec::new() };
        search.budget.allow(LEAD_SEARCH_NODES);
        let mut leads = search.engine.leads(position, attacker, nodes, &mut search.budget);
        // A hold goes on where the defender happens to fill a line, but the game does not.
        leads.retain(|lead| before_last(position, lead).is_some());
        leads
    }

    /// The cells on which a stone of the other side may spoil a win by `threats` that the side to move
    /// has, within the limits of `question`. Gives the nodes too.
    #[doc(hidden)]
    pub fn critical_cells(
        &mut self,
        position: &Position,
        threats: Threats,
        question: &Question,
    ) -> (Result<Vec<Cell>, Reason>, u64) {
        let deadline = Deadline::after(question.time);
        let RootSearch { engine, mut budget, .. } =
            match self.root_search(position, Some(threats), question.nodes, deadline) {
                Ok(search) => search,
                Err(reason) => return (Err(reason), 0),
            };
        let found = budget.in_rounds(|budget| engine.critical_cells(position, threats, budget));
        let cells =
            found.map(|cells| cells.iter().map(|index| position.game().cell(index)).collect());
        (cells.map_err(stopped), budget.nodes())
    }

    /// How to share the work between a win for the side to move, and one for the other.
    #[doc(hidden)]
    pub fn odds(position: &Position) -> [u64; 2] {
        Estimate::new(position.clone()).shares(1 << 20)
    }

    /// Writes a proof of `claim` that cites the position after each hint of the `guide` at its
    /// start, within the limits of `question`. Gives the nodes too.
    #[doc(hidden)]
    pub fn prove_part(
        &mut self,
        (position, claim): (&Position, Claim),
        guide: Guide<'_>,
        question: &Question,
        out: &mut dyn Write,
    ) -> (Result<(), PartError>, u64) {
        let mut text = Text::new(position.game(), out);
        let (written, nodes) = self.write_part((position, claim), guide, question, &mut text);
        (written.and_then(|()| text.finish().map_err(PartError::Write)), nodes)
    }

    /// Like [`Self::prove_part`], for any sink.
    #[doc(hidden)]
    pub fn write_part(
        &mut self,
        (position, claim): (&Position, Claim),
        guide: Guide<'_>,
        question: &Question,
        sink: &mut dyn Sink,
    ) -> (Result<(), PartError>, u64) {
        let bytes = self.make_room_for_proofs(position.game(), None);
        let mut search = match self.job_search(position, question) {
            Ok(search) => search,
            Err(reason) => return (Err(PartError::Stopped(reason)), 0),
        };
        search.engine.age();
        let prover =
            Prover { engine: search.engine, threats: None, budget: &mut search.budget, bytes };
        let result = match prover.write_outlined(position, claim, guide, sink) {
            Ok(()) | Err(Cut::Declined) => Ok(()),
            Err(Cut::False) => Err(PartError::False),
            Err(Cut::Halt(halt)) => Err(PartError::Stopped(stopped(halt))),
        };
        (result, search.budget.nodes())
    }

    /// A search within the limits of `question`, and without a book.
    fn job_search(
        &mut self,
        position: &Position,
        question: &Question,
    ) -> Result<RootSearch<'_>, Reason> {
        let search =
            self.root_search(position, None, question.nodes, Deadline::after(question.time))?;
        Ok(RootSearch { book: BookProbe::nothing(), ..search })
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
