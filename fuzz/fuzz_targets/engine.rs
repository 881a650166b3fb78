#![no_main]

use forcewin::Monitor;
use forcewin::internal::Stopwatch;
use forcewin_fuzz::check_text;
use forcewin_view::engine::{Command, Engine};

libfuzzer_sys::fuzz_target!(|script: &str| {
    // Every search ends at once.
    let monitor = Monitor::new();
    monitor.interrupt();
    let mut engine = Engine::new(monitor);
    for line in script.lines() {
        let answer = engine.answer(Command::read(line), Stopwatch::start());
        assert!(answer.is_empty() || answer.ends_with('\n'));
        answer.lines().for_each(check_text);
    }
});
