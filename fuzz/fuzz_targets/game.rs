#![no_main]

use forcewin::{Game, Player};
use forcewin_fuzz::check_text;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match text.parse::<Game>() {
        Ok(game) => assert_eq!(game.to_string().parse(), Ok(game)),
        Err(error) => check_text(&error.to_string()),
    }
    if let Err(error) = text.parse::<Player>() {
        check_text(&error.to_string());
    }
});
