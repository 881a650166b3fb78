//! The threads that read and solve positions, and the order of their responses.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{io, iter, thread};

use forcewin::Solver;
use forcewin::internal::{SolverPool, search_thread};

use super::queue::{Numbered, Queue, game_of};
use super::respond::Responder;
use super::response::Response;
use crate::exit::Failure;
use crate::report;
use crate::source::Job;

/// The reader asks leave to go on once in this many positions, so that it is seldom woken.
const BLOCK: usize = 64;

/// How many blocks the reader may be ahead of the output.
const BLOCKS_AHEAD: usize = 8;

/// How long the first position waits for others before it is taken to be alone.
const GATHERING: Duration = Duration::from_millis(50);

/// The end of the pool at which responses come out, in the order of the input.
pub struct Pool {
    responses: Receiver<Numbered<Response>>,
    early: BTreeMap<usize, Response>,
    delivered: usize,
    started: Arc<AtomicUsize>,
    blocks_read: Receiver<()>,
}

impl Pool {
    /// Starts to read and to solve. The threads are never joined, since the reader may be waiting
    /// for input that will not come.
    pub fn start(
        jobs: impl Iterator<Item = Job> + Send + 'static,
        responder: Responder,
        solver: Solver,
        threads: usize,
    ) -> Result<Self, Failure> {
        let (job_sender, queue) = mpsc::channel();
        let (block_sender, blocks_read) = mpsc::sync_channel(BLOCKS_AHEAD);
        let (response_sender, responses) = mpsc::channel();
        let started = Arc::new(AtomicUsize::new(0));
        let workers =
            Workers { responder, threads, responses: response_sender, started: started.clone() };

        let failure = |error: io::Error| {
            Failure::Other(format!("cannot start a thread: {}", report::cause(&error)))
        };
        thread::Builder::new()
            .spawn(move || read(jobs, &job_sender, &block_sender))
            .map_err(failure)?;
        search_thread().spawn(move || workers.run(queue, solver)).map_err(failure)?;
        Ok(Self { responses, early: BTreeMap::new(), delivered: 0, started, blocks_read })
    }

    /// The next response, if it comes within `patience`. Disconnection means that all have come.
    pub fn next(&mut self, patience: Duration) -> Result<Response, RecvTimeoutError> {
        let deadline = Instant::now() + patience;
        let response = loop {
            if let Some(response) = self.early.remove(&self.delivered) {
                break response;
            }
            let patience = deadline.saturating_duration_since(Instant::now());
            let (number, response) = self.responses.recv_timeout(patience)?;
            self.early.insert(number, response);
        };
        self.delivered += 1;
        if self.delivered.is_multiple_of(BLOCK) {
            let _ = self.blocks_read.try_recv();
        }
        Ok(response)
    }

    /// How many responses have come out.
    pub fn delivered(&self) -> usize {
        self.delivered
    }

    /// Whether the response to every job that has been started has come out.
    pub fn is_idle(&self) -> bool {
        self.started.load(Ordering::SeqCst) == self.delivered
    }
}

fn read(jobs: impl Iterator<Item = Job>, queue: &Sender<Numbered<Job>>, blocks: &SyncSender<()>) {
    for (number, job) in jobs.enumerate() {
        let may_go_on = !number.is_multiple_of(BLOCK) || blocks.send(()).is_ok();
        if !may_go_on || queue.send((number, job)).is_err() {
            return;
        }
    }
}

struct Workers {
    responder: Responder,
    threads: usize,
    responses: Sender<Numbered<Response>>,
    started: Arc<AtomicUsize>,
}

impl Workers {
    /// Gives everything to each position for as long as they come singly, as from a person. Once
    /// several are waiting, they and all later ones run side by side.
    fn run(&self, queue: Receiver<Numbered<Job>>, mut solver: Solver) {
        let (threads, mut patience) = (self.threads, GATHERING);
        while let Ok(first) = queue.recv() {
            let mut waiting = vec![first];
            let mut workers = threads;
            while waiting.len() < threads {
                match queue.recv_timeout(patience) {
                    Ok(job) => waiting.push(job),
                    Err(RecvTimeoutError::Timeout) => break,
                    Err(RecvTimeoutError::Disconnected) => {
                        workers = waiting.len();
                        break;
                    }
                }
            }
            if waiting.len() > 1 {
                let (whole, threats) = (solver.threads(1), self.responder.threats());
                let room = |game| whole.room_for_threads(game, threats);
                let games = waiting.iter().filter_map(|(_, job)| game_of(job));
                let workers = games.map(room).fold(workers, usize::min);
                let jobs = Mutex::new(Queue::new(waiting.into_iter().chain(queue), &room));
                return SolverPool::new(&whole, workers).run(&|solver| {
                    self.work(&jobs, solver);
                    // Its tables make room for the stacks of those that go on.
                    *solver = solver.part(1);
                });
            }
            self.work(&Mutex::new(Queue::new(waiting.into_iter(), &|_| 1)), &mut solver);
            patience = Duration::ZERO;
        }
    }

    fn work(
        &self,
        jobs: &Mutex<Queue<'_, impl Iterator<Item = Numbered<Job>>>>,
        solver: &mut Solver,
    ) {
        let monitor = solver.watched_by().clone();
        let lock = || jobs.lock().expect("no other worker has panicked");
        lock().join();
        // Jobs start under the lock, so that Ctrl-C leaves no gap among those that have started.
        let start_next = || {
            let mut jobs = lock();
            let job = jobs.next().filter(|_| !monitor.is_interrupted())?;
            self.started.fetch_add(1, Ordering::SeqCst);
            Some(job)
        };
        for (number, job) in iter::from_fn(start_next) {
            if self.responses.send((number, self.responder.respond(job, solver))).is_err() {
                return;
            }
        }
    }
}
