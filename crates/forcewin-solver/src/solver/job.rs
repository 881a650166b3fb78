//! The steps that long runs and analyses ask of a solver, other than answering a question.

use std::io::{self, Write};
use std::mem;

use super::book_probe::BookProbe;
use super::estimate::{Estimate, Span};
use super::root_search::RootSearch;
use super::{Answer, Question, Solver};
use crate::bits::BitSet;
use crate::knowledge::threats::Threats;
use crate::proof::leads::before_last;
use crate::proof::{Basis, Guide, Prover, Text};
use crate::rules::{Cell, Game, Move, Player, Position, Reason};
use crate::search::strategy::{Claim, Cut, Sink};
use crate::search::{Halt, Monitor, Score, Survey};
use crate::system::Deadline;

/// The nodes that collecting leads may spend on finding again what the table has lost.
const LEAD_SEARCH_NODES: u64 = 1 << 16;

/// What a search has found out about one side's win.
#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    /// The side to move reaches his goal with this move: the attacker wins, or the defender holds.
    Succeeds(Move),
    /// No move reaches that goal.
    Fails,
    /// The position is too hard for one search.
    Open(Survey),
}

/// Why a part of a proof was not written.
#[derive(Debug)]
pub enum PartError {
    /// Its claim is false, or a hint is no legal move.
    False,
    /// A limit was reached.
    Stopped(Reason),
    /// Writing to the output failed.
    Write(io::Error),
}

/// Settles whether `attacker` wins a position that is not over, within the limits of `question`.
/// Gives the nodes too.
pub fn attempt(
    solver: &mut Solver,
    position: &Position,
    attacker: Player,
    question: &Question,
) -> (Result<Finding, Reason>, u64) {
    // The side to move reaches his goal with this score: a win if he attacks, and otherwise a hold.
    let target = if position.turn() == attacker { Score::WIN } else { Score::DRAW };
    with_nodes(job_search(solver, position, None, question), |search| {
        let mut root = Estimate::new(position.clone());
        search.settle(&mut root, &mut [], Span::reaching(target))?;
        let good = match root.best_move().filter(|_| root.span.low >= target) {
            Some(Move::Pass) => search.natural_defence(&root, target)?,
            good => good,
        };
        Ok(good.map_or(Finding::Fails, Finding::Succeeds))
    })
}

/// The moves that are left where an [attempt](attempt) has run into a limit.
pub fn survey(
    solver: &mut Solver,
    position: &Position,
    attacker: Player,
) -> Result<Survey, Reason> {
    let mut search = job_search(solver, position, None, &Question::new())?;
    search.budget.allow(u64::MAX);
    let survey = search.engine.survey(position, attacker, &mut search.budget);
    search.engine.age();
    survey.map_err(stopped)
}

/// The [leads](crate::proof::leads) to what an [attempt](attempt) has proved: to the wins of
/// `attacker` that took at least `nodes[0]`, and to the holds against him that took at least
/// `nodes[1]`.
pub fn leads(
    solver: &mut Solver,
    position: &Position,
    attacker: Player,
    nodes: [u64; 2],
) -> Vec<Vec<Move>> {
    let search = job_search(solver, position, None, &Question::new());
    let Ok(mut search) = search else { return Vec::new() };
    search.budget.allow(LEAD_SEARCH_NODES);
    let mut leads = search.engine.leads(position, attacker, nodes, &mut search.budget);
    // The Breaker search plays on after the defender happens to fill a line, but the real game ends
    // there.
    leads.retain(|lead| before_last(position, lead).is_some());
    leads
}

/// The side to move has a win by `threats`. This finds the cells on which one more stone of the
/// other side may spoil that win, within the limits of `question`. Gives the nodes too.
pub fn critical_cells(
    solver: &mut Solver,
    position: &Position,
    threats: Threats,
    question: &Question,
) -> (Result<Vec<Cell>, Reason>, u64) {
    with_nodes(job_search(solver, position, Some(threats), question), |search| {
        let RootSearch { engine, budget, .. } = search;
        let cells = budget.in_rounds(|budget| engine.critical_cells(position, threats, budget));
        Ok(cells.map_err(stopped)?.iter().map(|index| position.game().cell(index)).collect())
    })
}

/// Has the solver's tables do without a quarter of its memory from now on, and gives that size.
pub fn make_room(solver: &mut Solver, game: Game) -> usize {
    solver.make_room(game, None)
}

/// Tells a monitor of nodes that no solver has searched.
pub fn count_nodes(monitor: &Monitor, nodes: u64) {
    monitor.add_nodes(nodes);
}

/// How to share the work between a win for the side to move, and one for the other.
pub fn odds(position: &Position) -> [u64; 2] {
    let (mut solver, estimate) = (Solver::new().memory(0), Estimate::new(position.clone()));
    job_search(&mut solver, position, None, &Question::new())
        .map_or([1; 2], |search| estimate.split_allowance(search.engine, 1 << 20))
}

/// Writes one part of an outlined proof of `claim`, within the limits of `question`. Where the
/// `guide` has a hint for the prover's first move, the part plays it and cites another part. Gives
/// the nodes too.
pub fn prove_part(
    solver: &mut Solver,
    (position, claim): (&Position, Claim),
    guide: Guide<'_>,
    question: &Question,
    out: &mut dyn Write,
) -> (Result<(), PartError>, u64) {
    let mut text = Text::new(position.game(), out);
    let (written, nodes) = write_part(solver, (position, claim), guide, question, &mut text);
    (written.and_then(|()| text.finish().map_err(PartError::Write)), nodes)
}

/// Like [`prove_part`], for any sink.
pub fn write_part(
    solver: &mut Solver,
    (position, claim): (&Position, Claim),
    guide: Guide<'_>,
    question: &Question,
    sink: &mut dyn Sink,
) -> (Result<(), PartError>, u64) {
    let bytes = solver.make_room(position.game(), None);
    with_nodes(job_search(solver, position, None, question).map_err(PartError::Stopped), |search| {
        let RootSearch { engine, budget, .. } = search;
        engine.age();
        let prover = Prover { engine: *engine, threats: None, budget, bytes };
        match prover.write(position, Basis::Outline(claim, guide), sink) {
            Ok(()) | Err(Cut::Declined) => Ok(()),
            Err(Cut::False) => Err(PartError::False),
            Err(Cut::Halt(halt)) => Err(PartError::Stopped(stopped(halt))),
        }
    })
}

/// A search within the limits of `question`, and without a book.
fn job_search<'a>(
    solver: &'a mut Solver,
    position: &Position,
    threats: Option<Threats>,
    &Question { nodes, time, .. }: &Question,
) -> Result<RootSearch<'a>, Reason> {
    let search = solver.root_search(position, threats, nodes, Deadline::after(time))?;
    Ok(RootSearch { book: BookProbe::nothing(), ..search })
}

/// Does the `work` if the search could be set up. Gives the result, and the nodes that it took.
fn with_nodes<T, E>(
    search: Result<RootSearch<'_>, E>,
    work: impl FnOnce(&mut RootSearch<'_>) -> Result<T, E>,
) -> (Result<T, E>, u64) {
    match search {
        Ok(mut search) => (work(&mut search), search.budget.nodes()),
        Err(error) => (Err(error), 0),
    }
}

/// Like [`Solver::prove`], for any sink. The flag is true if the sink got the whole strategy, or
/// stopped it by its own choice.
pub fn write_strategy(
    solver: &mut Solver,
    position: &Position,
    question: &Question,
    sink: &mut dyn Sink,
) -> (Answer, bool) {
    let bytes = solver.make_room(position.game(), question.threats);
    let mut is_whole = false;
    let answer = solver.answer_with(position, question, |report, search| {
        let book = mem::replace(&mut search.book, BookProbe::nothing());
        if question.shortest || question.all_moves || question.line {
            let limits = search.budget.halve();
            // Whatever half of the limits leaves open is taken up again after the proof.
            let _ = report.fill(search);
            search.budget.restore(limits);
        }
        let written = report.proved_score(search).and_then(|score| {
            let Some(score) = score else { return Ok(false) };
            let RootSearch { engine, threats, budget, .. } = search;
            let threats = threats.or(report.won_by());
            let prover = Prover { engine: *engine, threats, budget, bytes };
            match prover.write(position, Basis::Solved(score), sink) {
                Ok(()) | Err(Cut::Declined) => Ok(true),
                Err(Cut::Halt(halt)) => Err(stopped(halt)),
                Err(Cut::False) => unreachable!("the position has been solved"),
            }
        });
        is_whole = written == Ok(true);
        if written.is_err() {
            search.book = book;
        }
        written.and(report.fill(search))
    });
    (answer, is_whole)
}

fn stopped(halt: Halt) -> Reason {
    match halt {
        Halt::Stopped(reason) => reason,
        Halt::Paused => unreachable!("this work has no allowance"),
    }
}
