//! The few searches that may run at once, and who gets them.
//!
//! Someone at the page is waiting for the newest request, so that goes first. If no slot is free,
//! it takes that of the oldest search, once that has had a fair start.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use forcewin::internal::search_thread;
use forcewin::{Game, Monitor, Solver};
use forcewin_view::page::Refusal;
use tokio::sync::{Notify, oneshot};
use tokio::time::timeout;

/// An analysis, one more question about the same position, and a second tab.
pub const COUNT: usize = 3;

/// The most requests that may wait. A further one turns the oldest away.
const MOST_WAITING: usize = 32;
const LONGEST_WAIT: Duration = Duration::from_secs(10);

/// Most searches end within this time, so that a burst of them displaces none.
const FAIR_START: Duration = Duration::from_millis(250);

/// How often a request that waits looks at the clock, and how long it waits for a warm table.
const TICK: Duration = Duration::from_millis(25);

pub struct Slots {
    /// What each new solver is like.
    model: Solver,
    state: Mutex<State>,
    changed: Notify,
}

#[derive(Default)]
struct State {
    slots: [Slot; COUNT],
    /// The numbers of the requests that wait, the newest last.
    waiting: VecDeque<u64>,
    issued: u64,
}

/// A place for one search. Between searches it keeps the solver, whose table knows the last game.
#[derive(Default)]
struct Slot {
    /// The number of the latest request that had it.
    number: u64,
    game: Option<Game>,
    solver: Option<Solver>,
    running: Option<(Monitor, Instant)>,
}

/// A request's claim to a slot. Dropping it leaves the queue, or stops the search.
pub struct Ticket {
    slots: Arc<Slots>,
    number: u64,
    monitor: Monitor,
}

impl Slots {
    /// Each slot gets a share of the memory of `whole`, and all the `threads`. One more is left for proofs and traces.
    pub fn new(whole: &Solver, threads: usize) -> Arc<Self> {
        let model = whole.part(COUNT + 1).threads(threads);
        Arc::new(Self { model, state: Mutex::default(), changed: Notify::new() })
    }

    /// What each search may take.
    pub fn memory(&self) -> usize {
        self.model.memory_limit()
    }

    /// Runs `work` to its end, unless this future is dropped first. See [`Self::start`].
    pub async fn run<T: Send + 'static>(
        self: &Arc<Self>,
        game: Option<Game>,
        work: impl FnOnce(&mut Solver) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (sender, receiver) = oneshot::channel();
        let _ticket = self.start(game, |solver| drop(sender.send(work(solver)))).await?;
        receiver.await.map_err(|_| Refusal::busy())?
    }

    /// Waits for a slot, and starts `work` on a thread of its own.
    ///
    /// With a `game`, its solver may have seen that game before, and is kept. Without, it is new.
    pub async fn start(
        self: &Arc<Self>,
        game: Option<Game>,
        work: impl FnOnce(&mut Solver) + Send + 'static,
    ) -> Result<Ticket, Refusal> {
        let number = self.state().join();
        let ticket = Ticket { slots: self.clone(), number, monitor: Monitor::new() };
        let (index, old) = self.wait(&ticket, game).await?;
        let (slots, monitor) = (self.clone(), ticket.monitor.clone());
        let started = search_thread().spawn(move || {
            let solver = old.filter(|_| game.is_some()).unwrap_or_else(|| slots.model.part(1));
            let mut solver = solver.monitor(monitor);
            work(&mut solver);
            slots.release(index, Some(solver).filter(|_| game.is_some()));
        });
        started.map(|_| ticket).map_err(|_| {
            self.release(index, None);
            Refusal::busy()
        })
    }

    /// Takes a slot for `ticket`, and gives its place and the solver that it has kept.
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
                    let slot = &mut state.slots[index];
                    (slot.number, slot.game) = (ticket.number, game);
                    slot.running = Some((ticket.monitor.clone(), Instant::now()));
                    return Ok((index, slot.solver.take()));
                }
            }
            // Either way it is time for another look.
            let _ = timeout(TICK, changed).await;
        }
    }

    fn release(&self, index: usize, solver: Option<Solver>) {
        let slot = &mut self.state().slots[index];
        (slot.solver, slot.running) = (solver, None);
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

    /// The slot that this request may take now. If there is none, it may begin to clear one.
    fn choose(&self, number: u64, game: Option<Game>, can_be_choosy: bool) -> Option<usize> {
        if self.waiting.back() != Some(&number) {
            return None;
        }
        let is_warm = |slot: &Slot| game.is_some() && slot.game == game;
        // After a move, the search of the position before it is just ending, and knows the most.
        if can_be_choosy && self.slots.iter().any(|slot| is_warm(slot) && slot.is_ending()) {
            return None;
        }
        let free = self.slots.iter().enumerate().filter(|(_, slot)| slot.running.is_none());
        let warmest = free.clone().filter(|(_, slot)| is_warm(slot)).max_by_key(|(_, l)| l.number);
        let stalest = || free.min_by_key(|(_, slot)| (slot.solver.is_some(), slot.number));
        let chosen = warmest.or_else(stalest).map(|(index, _)| index);
        if chosen.is_none() && !self.slots.iter().any(Slot::is_ending) {
            self.displace(number);
        }
        chosen
    }

    fn displace(&self, newcomer: u64) {
        let oldest = self.slots.iter().min_by_key(|slot| slot.number);
        if let Some(Slot { number, running: Some((monitor, since)), .. }) = oldest
            && *number < newcomer
            && since.elapsed() >= FAIR_START
        {
            monitor.interrupt();
        }
    }
}

impl Slot {
    fn is_ending(&self) -> bool {
        self.running.as_ref().is_some_and(|(monitor, _)| monitor.is_interrupted())
    }
}

impl Ticket {
    /// The nodes of its search so far.
    pub fn nodes(&self) -> u64 {
        self.monitor.nodes()
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.monitor.interrupt();
        self.slots.state().waiting.retain(|&number| number != self.number);
        self.slots.changed.notify_waiters();
    }
}
