//! The solver in WebAssembly, for the npm package's functions and the requests of the page.
//!
//! `web/package/instance.js` is the other side. It asks for [`room`], writes a request there, and calls
//! [`answer`]. All that passes is bytes and numbers.

#![allow(unsafe_code)]

mod calls;
mod host;
mod options;
mod position;
mod requests;

use std::cell::RefCell;

use forcewin::Solver;
use forcewin_view::json::to_line;

thread_local! {
    static REQUEST: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    /// It keeps its tables from request to request. A worker that never searches makes none.
    static SOLVER: RefCell<Option<Solver>> = const { RefCell::new(None) };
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
    let address = String::from_utf8_lossy(address);
    let (name, query) = address.split_once('?').unwrap_or((&address, ""));
    let result = SOLVER.with_borrow_mut(|solver| {
        // The last request's interrupt and its count of nodes must not last.
        solver.iter().for_each(|solver| solver.watched_by().reset());
        match name.strip_prefix("package/") {
            Some(function) => calls::respond(function, query, body, solver).map(Vec::from),
            None => requests::respond(name, query, body, solver),
        }
    });
    let answer = result.unwrap_or_else(|refusal| to_line(&refusal).into());
    // Each piece is copied on its way, and a study may have hundreds of megabytes.
    answer.chunks(16 << 20).for_each(host::send);
}
