//! The answers to the page's requests, for a worker in the browser.
//!
//! `web/site/worker.js` is the other side. It asks for [`room`], writes a request there, and calls
//! [`answer`]. All that passes is bytes and numbers.

#![allow(unsafe_code)]

use std::cell::{LazyCell, RefCell};
use std::time::Duration;

use forcewin::{Monitor, Solver};
use forcewin_view::json::to_line;
use forcewin_view::page::{self, History, Refusal, Route, Work};

/// The tables get this much if the browser grants it. More would endanger a phone's tab.
const MOST_MEMORY: usize = 512 << 20;
const LEAST_MEMORY: usize = 1 << 20;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Takes a piece of the answer.
    fn publish(bytes: *const u8, length: usize);
    /// Reports the nodes searched so far. It returns false once the request has been cancelled.
    safe fn is_wanted(nodes: f64) -> bool;
}

thread_local! {
    static REQUEST: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    /// It keeps its tables from request to request. A worker that never searches makes none.
    static SOLVER: RefCell<LazyCell<Solver>> = const { RefCell::new(LazyCell::new(new_solver)) };
}

/// Allocates a buffer for a request, which is its address, a line feed and its body.
#[unsafe(no_mangle)]
pub extern "C" fn room(length: usize) -> *mut u8 {
    REQUEST.set(vec![0; length]);
    REQUEST.with_borrow_mut(|request| request.as_mut_ptr())
}

/// Publishes the answer to that request, or its refusal.
#[unsafe(no_mangle)]
pub extern "C" fn answer() {
    let request = REQUEST.take();
    let mut parts = request.splitn(2, |&byte| byte == b'\n');
    let [address, body] = [(); 2].map(|()| parts.next().unwrap_or_default());
    let result = SOLVER.with_borrow_mut(|it| respond(&String::from_utf8_lossy(address), body, it));
    send(&result.unwrap_or_else(|refusal| to_line(&refusal).into()));
}

fn respond(address: &str, body: &[u8], solver: &mut LazyCell<Solver>) -> Result<Vec<u8>, Refusal> {
    let (name, query) = address.split_once('?').unwrap_or((address, ""));
    let route = Route::named(name).ok_or_else(|| Refusal::bad_input("there is no such request"))?;
    let most = route.most_bytes(|| solver.memory_limit());
    if body.len() > most {
        return Err(Refusal::too_large(most));
    }
    let time: Option<Duration> = Some(page::TIME);
    Ok(match route {
        Route::Plain(plain) => plain(body)?.into(),
        Route::Read => page::read(body, query)?.into(),
        Route::Search(search) => {
            let (history, publish) =
                (&History::from_json(body)?, &mut |it: String| send(it.as_ref()));
            search(Work { solver: afresh(solver), history, time, publish })?.into()
        }
        Route::Proof => page::prove(afresh(solver), &History::from_json(body)?.position, time)?,
        Route::Check => {
            // Drops the tables, since the checker needs their memory.
            *solver = LazyCell::new(new_solver);
            page::check(solver, body, time)?.into()
        }
    })
}

/// Clears the last request's interrupt and its count of nodes.
fn afresh(solver: &mut Solver) -> &mut Solver {
    solver.watched_by().reset();
    solver
}

fn send(bytes: &[u8]) {
    // SAFETY: the script only reads these bytes, and keeps no pointer to them.
    unsafe { publish(bytes.as_ptr(), bytes.len()) }
}

/// A solver with half of the memory that the browser grants. Proofs and traces need the rest.
fn new_solver() -> Solver {
    let is_granted =
        |bytes| std::hint::black_box(Vec::<u8>::new()).try_reserve_exact(bytes).is_ok();
    let mut memory = MOST_MEMORY;
    while memory > LEAST_MEMORY && !is_granted(2 * memory) {
        memory = memory / 4 * 3;
    }
    Solver::new().memory(memory).monitor(Monitor::with_callback(|monitor| {
        if !is_wanted(monitor.nodes() as f64) {
            monitor.interrupt();
        }
    }))
}
