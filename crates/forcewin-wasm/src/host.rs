//! What the script on the other side does for a solver.

use std::io::{self, Read};

use forcewin::{Monitor, Solver};

/// The tables get this much if the browser grants it. More would endanger a phone's tab.
pub const USUAL_MEMORY: usize = 512 << 20;
const LEAST_MEMORY: usize = 1 << 20;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Takes a piece of the answer.
    fn publish(bytes: *const u8, length: usize);
    /// Reports the nodes searched so far. It returns false once the request has been cancelled.
    safe fn is_wanted(nodes: f64) -> bool;
}

pub fn send(piece: impl AsRef<[u8]>) {
    let bytes = piece.as_ref();
    // SAFETY: the script only reads these bytes, and keeps no pointer to them.
    unsafe { publish(bytes.as_ptr(), bytes.len()) }
}

/// A solver with so much `memory`, or with half of what is granted. Proofs and traces need the rest.
pub fn new_solver(mut memory: usize) -> Solver {
    let is_granted =
        |bytes| std::hint::black_box(Vec::<u8>::new()).try_reserve_exact(bytes).is_ok();
    while memory > LEAST_MEMORY && !is_granted(memory.saturating_mul(2)) {
        memory = memory / 4 * 3;
    }
    Solver::new().memory(memory).monitor(Monitor::with_callback(heed_cancelling))
}

fn heed_cancelling(monitor: &Monitor) {
    if !is_wanted(monitor.nodes() as f64) {
        monitor.interrupt();
    }
}

/// A proof whose check can be cancelled. The checker searches no nodes, so it would not ask otherwise.
pub struct Cancellable<'a>(pub &'a [u8], pub &'a Monitor);

impl Read for Cancellable<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        heed_cancelling(self.1);
        self.0.read(buffer)
    }
}
