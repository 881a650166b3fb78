#![no_main]

use forcewin::notation::{JudgeReader, StrictCheck};
use forcewin_fuzz::{check_error, games};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for game in games() {
        if StrictCheck::new(bytes, game).inspect(check_error).count() == 0 {
            assert!(JudgeReader::new(bytes, game).all(|case| case.unwrap().position.is_some()));
        }
    }
});
