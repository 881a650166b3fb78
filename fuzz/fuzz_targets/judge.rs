#![no_main]

use forcewin::notation::JudgeReader;
use forcewin_fuzz::{check_error, games};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for game in games() {
        let mut reader = JudgeReader::new(bytes, game);
        if let Some(error) = reader.find_map(Result::err) {
            check_error(&error);
        }
        assert!(reader.next().is_none());
    }
});
