//! From an outline to the parts of its proof.
//!
//! Part 0 is for the claim. Each hint has a part for the position after it, which the others cite.
//! No part waits for another, so all threads write them side by side.

use std::collections::{HashMap, HashSet};
use std::io::{Read, Seek};

use forcewin::internal::{Claim, Guide, PartError, SolverPool, Symmetry, job};
use forcewin::{Move, Position, Question, Solver};
use tempfile::SpooledTempFile;

use crate::outline::Piece;
use crate::progress::Show;
use crate::{Error, Limits, Outline, Progress, Result};

/// A longer part waits in a temporary file.
const IN_MEMORY: usize = 1 << 18;

/// The text of a part, wherever it is kept.
pub type Text = Box<dyn Read + Send>;

/// A whole proof, which may cite others.
pub struct Part {
    pub number: usize,
    pub text: SpooledTempFile,
    pub nodes: u64,
}

impl Outline {
    pub(crate) fn parts(&self) -> usize {
        self.pieces.len()
    }

    /// Hands `keep` each part that is not done, part 0 first.
    pub(crate) fn fill(
        &self,
        mut is_done: Vec<bool>,
        solver: &Solver,
        limits: &Limits,
        keep: &(dyn Fn(Part) -> Result<()> + Sync),
        show: Show,
    ) -> Result<()> {
        let threads = SolverPool::room(solver, self.position.game(), None);
        let mut pool = SolverPool::new(solver, threads);
        let needed = self.needed();
        let work = |solver: &mut Solver, number| {
            if !needed.contains(&number) {
                return keep(Part { number, text: SpooledTempFile::new(0), nodes: 0 });
            }
            let part = self.part(number, solver, &limits.question(threads))?;
            limits.spend(part.nodes);
            keep(part)
        };
        if !std::mem::replace(&mut is_done[0], true) {
            work(&mut pool.solvers()[0], 0)?;
        }
        let mut started = is_done.iter().filter(|&&is_done| is_done).count();
        let next = |worker| {
            // Neighbours share much of their work, so each thread has a stretch of its own.
            let start = worker * self.parts() / threads;
            let number = (start..self.parts()).chain((0..start).rev()).find(|&it| !is_done[it])?;
            show(Progress::Parts(started, self.parts()));
            (is_done[number], started) = (true, started + 1);
            Some(number)
        };
        pool.for_each(next, work)
    }

    /// The numbers of the parts. Of several hints that lead to one position, the one with the most
    /// leads serves all.
    fn needed(&self) -> HashSet<usize> {
        let mut numbers = Vec::from_iter(0..self.parts());
        numbers.sort_by_key(|&number| self.pieces[number].leads.len());
        let by_position = numbers.into_iter().map(|it| (Symmetry::canonical(&self.start(it)), it));
        HashMap::<_, _>::from_iter(by_position).into_values().collect()
    }

    /// The position that a part is about.
    pub(crate) fn start(&self, number: usize) -> Position {
        self.position.after(&self.pieces[number].path).expect("a hint's moves are legal")
    }

    /// What a part says of that position.
    pub(crate) fn claim_of(&self, number: usize) -> Claim {
        match self.claim {
            claim if number == 0 => claim,
            Claim::Draw => Claim::DrawOrLoss,
            _ => Claim::Loss,
        }
    }

    fn part(&self, number: usize, solver: &mut Solver, limits: &Question) -> Result<Part> {
        let (piece, position) = (&self.pieces[number], self.start(number));
        let mut text = SpooledTempFile::new(IN_MEMORY);
        let hint = &|position: &_| self.hint(position);
        let (goal, guide) = ((&position, self.claim_of(number)), piece.guide(hint));
        let (result, nodes) = job::prove_part(solver, goal, guide, limits, &mut text);
        result.map_err(|error| piece.failure(error))?;
        text.rewind().map_err(Error::Temporary)?;
        Ok(Part { number, text, nodes })
    }
}

impl Piece {
    pub(crate) fn guide<'a>(&'a self, hint: &'a dyn Fn(&Position) -> Option<Move>) -> Guide<'a> {
        Guide { hint, leads: &self.leads }
    }

    pub(crate) fn failure(&self, error: PartError) -> Error {
        match error {
            PartError::False => Error::False(self.line),
            PartError::Stopped(reason) => Error::Stopped(reason),
            PartError::Write(error) => Error::Temporary(error),
        }
    }
}
