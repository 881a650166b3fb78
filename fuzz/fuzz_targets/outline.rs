#![no_main]

use forcewin::Solver;
use forcewin_fuzz::check_text;
use forcewin_run::{Limits, Refusal, verify};

libfuzzer_sys::fuzz_target!(|outline: &[u8]| {
    let (solver, limits) = (Solver::new().memory(1 << 20), Limits::new(None, Some(1000)));
    if let Err(Refusal::Invalid(line, cause)) = verify(outline, solver, &limits, &drop) {
        assert!(line >= 1);
        check_text(&cause);
    }
});
