//! The jobs that wait for a worker.

use std::iter::Peekable;

use forcewin::Game;

use crate::source::Job;

/// A job or a response, with its place in the input.
pub type Numbered<T> = (usize, T);

/// Hands out jobs, but to no more workers than the memory has room for on the next one's board.
pub struct Queue<'a, Jobs: Iterator> {
    jobs: Peekable<Jobs>,
    workers: usize,
    room: &'a (dyn Fn(Game) -> usize + Sync),
    /// A game for which there is room for all the workers.
    fitting: Option<Game>,
}

impl<'a, Jobs: Iterator<Item = Numbered<Job>>> Queue<'a, Jobs> {
    /// `room` gives the most workers for a game, which is at least one.
    pub fn new(jobs: Jobs, room: &'a (dyn Fn(Game) -> usize + Sync)) -> Self {
        Self { jobs: jobs.peekable(), workers: 0, room, fitting: None }
    }

    /// Counts a worker in.
    pub fn join(&mut self) {
        (self.workers, self.fitting) = (self.workers + 1, None);
    }

    /// The next job, unless the worker who asks is no longer needed.
    pub fn next(&mut self) -> Option<Numbered<Job>> {
        if let Some(game) = game_of(&self.jobs.peek()?.1)
            && self.fitting != Some(game)
        {
            if self.workers > (self.room)(game) {
                self.workers -= 1;
                return None;
            }
            self.fitting = Some(game);
        }
        self.jobs.next()
    }
}

pub fn game_of(job: &Job) -> Option<Game> {
    job.as_ref().ok().map(|entry| entry.position.game())
}
