#![no_main]

use forcewin::Solver;
use forcewin_fuzz::check_text;
use forcewin_run::{Check, Limits, Refusal};

libfuzzer_sys::fuzz_target!(|outline: &[u8]| {
    let (solver, limits) = (Solver::new().memory(1 << 20), Limits::new(None, Some(1000)));
    if let Err(Refusal::Invalid(line, cause)) =
        (Check { limits, ..Check::new(solver) }).run(outline)
    {
        assert!(line >= 1);
        check_text(&cause);
    }
});
