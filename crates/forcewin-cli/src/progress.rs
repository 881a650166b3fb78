//! A line on the terminal that shows a long search to be alive.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use forcewin::Monitor;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::report::{counted, grouped};
use crate::threads;

/// Work that ends sooner than this shows no progress.
const DELAY: Duration = Duration::from_millis(500);

pub struct Progress<'a> {
    monitor: &'a Monitor,
    on_terminal: bool,
    /// When the present spell of work began, and the node count at that time.
    since: (Instant, u64),
    line: Option<ProgressBar>,
}

impl<'a> Progress<'a> {
    pub fn new(monitor: &'a Monitor) -> Self {
        let on_terminal = io::stderr().is_terminal();
        Self { monitor, on_terminal, since: (Instant::now(), 0), line: None }
    }

    pub fn update(&mut self, positions_done: usize) {
        let elapsed = self.since.0.elapsed();
        if !self.on_terminal || elapsed < DELAY {
            return;
        }
        let (nodes, seconds) = (self.monitor.nodes() - self.since.1, elapsed.as_secs_f64());
        let speed = grouped((nodes as f64 / seconds) as u64);
        let mut message = format!("{seconds:.1} s, {} nodes, {speed} a second", grouped(nodes));
        if positions_done > 0 {
            message += &format!(", {} done", counted(positions_done, "position", "positions"));
        }
        self.line.get_or_insert_with(new_line).set_message(message);
    }

    /// Clears the line while there is nothing to do but wait for input.
    pub fn rest(&mut self) {
        self.line = None;
        self.since = (Instant::now(), self.monitor.nodes());
    }

    /// Takes the line off the screen while `print` runs.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.line {
            Some(line) => line.suspend(print),
            None => print(),
        }
    }
}

fn new_line() -> ProgressBar {
    let style = ProgressStyle::with_template("Solving: {wide_msg}").expect("the template is valid");
    ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Shows progress while `work` runs on a thread of its own.
pub fn during<T: Send>(monitor: &Monitor, work: impl FnOnce() -> T + Send) -> T {
    let (alive, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let worker = threads::worker().spawn_scoped(scope, move || {
            let _alive = alive;
            work()
        });
        let mut progress = Progress::new(monitor);
        while ended.recv_timeout(DELAY / 5) == Err(RecvTimeoutError::Timeout) {
            progress.update(0);
        }
        let result = worker.expect("the system allows one more thread").join();
        result.unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}
