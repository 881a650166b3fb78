//! A line on the terminal that shows a long search to be alive.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use forcewin::Monitor;
use forcewin_run::Progress;
use forcewin_view::words::{counted, grouped};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::report;

/// Work that ends sooner than this shows no progress.
pub const DELAY: Duration = Duration::from_millis(500);

/// The time between two drawings of the line.
const TICK: Duration = Duration::from_millis(100);

/// The least time between two lines of a log.
const LOG_EVERY: Duration = Duration::from_secs(10);

/// There is one terminal, which every searching thread may draw on.
static STRETCH: Mutex<Option<Stretch>> = Mutex::new(None);

/// A stretch of work without a rest.
struct Stretch {
    /// When it began, and the node count at that time.
    since: (Instant, u64),
    /// How long after that the line is next drawn.
    due: Duration,
    /// What is done so far.
    state: Option<String>,
    line: Option<ProgressBar>,
}

/// A monitor whose searches show their progress, if standard error is a terminal.
pub fn monitor() -> Monitor {
    if io::stderr().is_terminal() { Monitor::with_callback(draw) } else { Monitor::new() }
}

/// Notes how many positions are done.
pub fn done(monitor: &Monitor, positions: usize) {
    if io::stderr().is_terminal() {
        let state = format!("{} done", counted(positions, "position", "positions"));
        stretch().get_or_insert_with(|| Stretch::new(monitor)).state = Some(state);
        draw(monitor);
    }
}

/// Notes the `state` of the work under way, if a terminal shows that.
pub fn say(state: impl FnOnce() -> Option<String>) {
    if let Some(stretch) = &mut *stretch() {
        stretch.state = state();
    }
}

/// Notes how far a long run has got. A log gets a line now and then.
pub fn note(progress: Progress) {
    static LOGGED: Mutex<Option<(Instant, Option<Progress>)>> = Mutex::new(None);
    if io::stderr().is_terminal() {
        return say(|| Some(progress.to_string()));
    }
    let mut logged = LOGGED.lock().unwrap_or_else(PoisonError::into_inner);
    let (since, last) = logged.get_or_insert_with(|| (Instant::now(), None));
    if since.elapsed() >= LOG_EVERY && last.as_ref() != Some(&progress) {
        report::print(&format!("Settled: {progress}\n"));
        *logged = Some((Instant::now(), Some(progress)));
    }
}

/// Clears the line, while there is nothing to do but wait for input or to print.
pub fn rest() {
    *stretch() = None;
}

/// Takes the line off the screen while `print` runs.
pub fn suspend<T>(print: impl FnOnce() -> T) -> T {
    match &*stretch() {
        Some(Stretch { line: Some(line), .. }) => line.suspend(print),
        _ => print(),
    }
}

/// A line that is cleared when it is dropped, and drawn only on a terminal.
pub fn line(template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear)
}

fn draw(monitor: &Monitor) {
    // A search must not wait for a terminal that is busy printing.
    let Ok(mut stretch) = STRETCH.try_lock() else { return };
    let stretch = stretch.get_or_insert_with(|| Stretch::new(monitor));
    let elapsed = stretch.since.0.elapsed();
    if elapsed < stretch.due {
        return;
    }
    stretch.due = elapsed + TICK;
    let (nodes, seconds) = (monitor.nodes() - stretch.since.1, elapsed.as_secs_f64());
    let speed = grouped((nodes as f64 / seconds) as u64);
    let mut message = format!("{seconds:.1} s, {} nodes, {speed} a second", grouped(nodes));
    if let Some(state) = &stretch.state {
        message += &format!(", {state}");
    }
    stretch.line.get_or_insert_with(|| line("Solving: {wide_msg}")).set_message(message);
}

fn stretch() -> MutexGuard<'static, Option<Stretch>> {
    STRETCH.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Stretch {
    fn new(monitor: &Monitor) -> Self {
        Self { since: (Instant::now(), monitor.nodes()), due: DELAY, state: None, line: None }
    }
}
