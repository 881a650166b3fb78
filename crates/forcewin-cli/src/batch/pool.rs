//! The threads that read and solve many positions.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SendError, Sender, SyncSender};
use std::time::Duration;
use std::{io, thread};

use forcewin::Solver;
use forcewin::internal::{SolverPool, search_thread};

use super::{Respond, Response};
use crate::report;
use crate::source::Job;

/// The reader waits for the output only once in this many positions, so that it is seldom woken.
const BLOCK: usize = 64;

/// How many blocks the reader may be ahead of the output.
const BLOCKS_AHEAD: usize = 8;

/// How long the first position waits for others before it is taken to be alone.
const GATHERING: Duration = Duration::from_millis(50);

/// The end of the pool at which responses come out, in the order of the input.
pub struct Responses {
    responses: Receiver<Response>,
    pub delivered: usize,
    started: Arc<AtomicUsize>,
    blocks_read: Receiver<()>,
}

/// Starts to read and to solve. The threads are never joined, since the reader may be waiting for
/// input that will not come.
pub fn start(
    jobs: impl Iterator<Item = Job> + Send + 'static,
    responder: impl Respond,
    solver: Solver,
) -> io::Result<Responses> {
    let ((job_sender, queue), (response_sender, responses)) = (mpsc::channel(), mpsc::channel());
    let (block_sender, blocks_read) = mpsc::sync_channel(BLOCKS_AHEAD);
    let started = Arc::new(AtomicUsize::new(0));
    let workers = Workers { responder, responses: response_sender, started: started.clone() };
    let reader = thread::Builder::new().spawn(move || read(jobs, &job_sender, &block_sender));
    let spawned = reader.and_then(|_| search_thread().spawn(move || workers.run(queue, solver)));
    spawned.map_err(|error| report::cannot("start a thread", &error))?;
    Ok(Responses { responses, delivered: 0, started, blocks_read })
}

impl Responses {
    /// The next one, if it comes within `patience`. Disconnection means that all have come.
    pub fn next(&mut self, patience: Duration) -> Result<Response, RecvTimeoutError> {
        let response = self.responses.recv_timeout(patience)?;
        self.delivered += 1;
        if self.delivered.is_multiple_of(BLOCK) {
            let _ = self.blocks_read.try_recv();
        }
        Ok(response)
    }

    /// Whether the response to every job that has been started has come out.
    pub fn is_idle(&self) -> bool {
        self.started.load(SeqCst) == self.delivered
    }
}

fn read(jobs: impl Iterator<Item = Job>, queue: &Sender<Job>, blocks: &SyncSender<()>) {
    for (number, job) in jobs.enumerate() {
        let may_go_on = !number.is_multiple_of(BLOCK) || blocks.send(()).is_ok();
        if !may_go_on || queue.send(job).is_err() {
            return;
        }
    }
}

struct Workers<R> {
    responder: R,
    responses: Sender<Response>,
    started: Arc<AtomicUsize>,
}

impl<R: Respond> Workers<R> {
    /// Gives everything to each position for as long as they come singly, as from a person. Once
    /// several are waiting, they and all later ones run side by side.
    fn run(&self, queue: Receiver<Job>, mut solver: Solver) -> Result<(), SendError<Response>> {
        let (threads, mut patience) = (solver.thread_limit(), GATHERING);
        while let Some(first) = queue.recv().ok().filter(|_| !solver.watched_by().is_interrupted())
        {
            let (mut waiting, mut workers) = (VecDeque::from([first]), threads);
            while waiting.len() < workers {
                match queue.recv_timeout(patience) {
                    Ok(job) => waiting.push_back(job),
                    Err(RecvTimeoutError::Timeout) => break,
                    Err(RecvTimeoutError::Disconnected) => workers = waiting.len(),
                }
            }
            if waiting.len() > 1 {
                return self
                    .side_by_side(waiting.into_iter().chain(queue), solver.threads(workers));
            }
            self.started.fetch_add(1, SeqCst);
            for job in waiting {
                self.responses.send(self.responder.respond(job, &mut solver))?;
            }
            patience = Duration::ZERO;
        }
        Ok(())
    }

    /// Solves the jobs on all threads, or on fewer from the first board that is too large for so many.
    fn side_by_side(
        &self,
        jobs: impl Iterator<Item = Job> + Send,
        mut whole: Solver,
    ) -> Result<(), SendError<Response>> {
        let (mut jobs, monitor) = (jobs.peekable(), whole.watched_by().clone());
        let threats = self.responder.threats();
        while jobs.peek().is_some() && !monitor.is_interrupted() {
            let threads = whole.thread_limit();
            let (mut workers, mut fitting) = (threads, None);
            let next = || {
                let game = jobs.peek()?.as_ref().ok().map(|entry| entry.position.game());
                if let Some(game) = game.filter(|&game| fitting.replace(game) != Some(game)) {
                    workers = SolverPool::room(&whole, game, threats);
                }
                let job = jobs.next_if(|_| workers == threads && !monitor.is_interrupted())?;
                self.started.fetch_add(1, SeqCst);
                Some(job)
            };
            let respond = |solver: &mut Solver, job| self.responder.respond(job, solver);
            let deliver = |response| self.responses.send(response);
            SolverPool::new(&whole, threads).in_order(usize::MAX, next, respond, deliver)?;
            whole = whole.threads(workers);
        }
        Ok(())
    }
}
