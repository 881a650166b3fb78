//! The few searches that may run at once, and who gets them.
//!
//! Someone at the page is waiting for the newest request, so that goes first. If no lane is free,
//! it takes that of the oldest search, once that has had a fair start.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use forcewin::{Game, Monitor, Solver};
use tokio::sync::{Notify, oneshot};
use tokio::time::timeout;

use super::refusal::Refusal;
use crate::books::BookChoice;
use crate::threads;

/// An analysis, one more question about the same position, and a second tab.
pub const COUNT: usize = 3;

/// One more turns the oldest away.
const MOST_WAITING: usize = 32;
const LONGEST_WAIT: Duration = Duration::from_secs(10);

/// Most searches end within this time, so that a burst of them displaces none.
const FAIR_START: Duration = Duration::from_millis(250);

/// How often a request that waits looks at the clock, and how long it waits for a warm table.
const TICK: Duration = Duration::from_millis(25);

pub struct Resources {
    pub book: BookChoice,
    /// For each search.
    pub time: Option<Duration>,
    /// For all searches together.
    pub memory: usize,
    /// For each search.
    pub threads: usize,
}

impl Resources {
    /// The memory of each lane's solver. One more share is left for proofs and traces.
    pub fn share(&self) -> usize {
        self.memory / (COUNT + 1)
    }
}

pub struct Lanes {
    pub resources: Resources,
    state: Mutex<State>,
    changed: Notify,
}

#[derive(Default)]
struct State {
    lanes: [Lane; COUNT],
    /// The numbers of the requests that wait, the newest last.
    waiting: VecDeque<u64>,
    issued: u64,
}

/// A place for one search. Between searches it keeps the solver, whose table knows the last game.
#[derive(Default)]
struct Lane {
    /// The number of the latest request that had it.
    number: u64,
    game: Option<Game>,
    solver: Option<Solver>,
    running: Option<(Monitor, Instant)>,
}

/// What a search works with.
pub struct Search<'a> {
    pub solver: &'a mut Solver,
    pub monitor: &'a Monitor,
    pub resources: &'a Resources,
}

/// A request's claim to a lane. Dropping it leaves the queue, or stops the search.
pub struct Ticket {
    lanes: Arc<Lanes>,
    number: u64,
    monitor: Monitor,
}

impl Lanes {
    pub fn new(resources: Resources) -> Arc<Self> {
        Arc::new(Self { resources, state: Mutex::default(), changed: Notify::new() })
    }

    /// Runs `work` to its end, unless this future is dropped first. See [`Self::start`].
    pub async fn run<T: Send + 'static>(
        self: &Arc<Self>,
        game: Option<Game>,
        work: impl FnOnce(Search<'_>) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (sender, receiver) = oneshot::channel();
        let _ticket = self.start(game, |search| drop(sender.send(work(search)))).await?;
        receiver.await.map_err(|_| Refusal::busy())?
    }

    /// Waits for a lane, and starts `work` on a thread of its own.
    ///
    /// With a `game`, its solver may have seen that game before, and is kept. Without, it is new.
    pub async fn start(
        self: &Arc<Self>,
        game: Option<Game>,
        work: impl FnOnce(Search<'_>) + Send + 'static,
    ) -> Result<Ticket, Refusal> {
        let number = self.state().join();
        let ticket = Ticket { lanes: self.clone(), number, monitor: Monitor::new() };
        let (index, old) = self.wait(&ticket, game).await?;
        let (lanes, monitor) = (self.clone(), ticket.monitor.clone());
        let started = threads::worker().spawn(move || {
            let resources = &lanes.resources;
            let mut solver = old.filter(|_| game.is_some()).unwrap_or_else(|| {
                resources.book.solver().memory(resources.share()).threads(resources.threads)
            });
            solver = solver.monitor(monitor.clone());
            work(Search { solver: &mut solver, monitor: &monitor, resources });
            lanes.release(index, Some(solver).filter(|_| game.is_some()));
        });
        started.map(|_| ticket).map_err(|_| {
            self.release(index, None);
            Refusal::busy()
        })
    }

    /// Takes a lane for `ticket`, and gives its place and the solver that it has kept.
    async fn wait(
        &self,
        ticket: &Ticket,
        game: Option<Game>,
    ) -> Result<(usize, Option<Solver>), Refusal> {
        let since = Instant::now();
        loop {
            let changed = self.changed.notified();
            {
                let mut state = self.state();
                if !state.waiting.contains(&ticket.number) || since.elapsed() > LONGEST_WAIT {
                    return Err(Refusal::busy());
                }
                if let Some(index) = state.choose(ticket.number, game, since.elapsed() < TICK) {
                    state.waiting.pop_back();
                    self.changed.notify_waiters();
                    let lane = &mut state.lanes[index];
                    (lane.number, lane.game) = (ticket.number, game);
                    lane.running = Some((ticket.monitor.clone(), Instant::now()));
                    return Ok((index, lane.solver.take()));
                }
            }
            // Either way it is time for another look.
            let _ = timeout(TICK, changed).await;
        }
    }

    fn release(&self, index: usize, solver: Option<Solver>) {
        let lane = &mut self.state().lanes[index];
        (lane.solver, lane.running) = (solver, None);
        self.changed.notify_waiters();
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    /// Adds a request to the queue, and gives its number.
    fn join(&mut self) -> u64 {
        if self.waiting.len() == MOST_WAITING {
            self.waiting.pop_front();
        }
        self.issued += 1;
        self.waiting.push_back(self.issued);
        self.issued
    }

    /// The lane that this request may take now. If there is none, it may begin to clear one.
    fn choose(&self, number: u64, game: Option<Game>, can_be_choosy: bool) -> Option<usize> {
        if self.waiting.back() != Some(&number) {
            return None;
        }
        let is_warm = |lane: &Lane| game.is_some() && lane.game == game;
        // After a move, the search of the position before it is just ending, and knows the most.
        if can_be_choosy && self.lanes.iter().any(|lane| is_warm(lane) && lane.is_ending()) {
            return None;
        }
        let free = self.lanes.iter().enumerate().filter(|(_, lane)| lane.running.is_none());
        let warmest = free.clone().filter(|(_, lane)| is_warm(lane)).max_by_key(|(_, l)| l.number);
        let stalest = || free.min_by_key(|(_, lane)| (lane.solver.is_some(), lane.number));
        let chosen = warmest.or_else(stalest).map(|(index, _)| index);
        if chosen.is_none() && !self.lanes.iter().any(Lane::is_ending) {
            self.displace(number);
        }
        chosen
    }

    fn displace(&self, newcomer: u64) {
        let oldest = self.lanes.iter().min_by_key(|lane| lane.number);
        if let Some(Lane { number, running: Some((monitor, since)), .. }) = oldest
            && *number < newcomer
            && since.elapsed() >= FAIR_START
        {
            monitor.interrupt();
        }
    }
}

impl Lane {
    fn is_ending(&self) -> bool {
        self.running.as_ref().is_some_and(|(monitor, _)| monitor.is_interrupted())
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.monitor.interrupt();
        self.lanes.state().waiting.retain(|&number| number != self.number);
        self.lanes.changed.notify_waiters();
    }
}
