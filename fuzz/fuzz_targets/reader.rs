#![no_main]

use forcewin::Player;
use forcewin::notation::{Entry, Reader, parse};
use forcewin_fuzz::{check_error, games};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let turn = [None, Some(Player::X), Some(Player::O)][bytes.len() % 3];
    for game in games().map(Some).into_iter().chain([None]) {
        for entry in Reader::new(bytes).game(game).turn(turn) {
            match entry {
                Ok(Entry { position, warnings, .. }) => {
                    warnings.iter().for_each(check_error);
                    let again =
                        parse(&position.to_string(), Some(position.game()), Some(position.turn()));
                    assert_eq!(again, Ok(position));
                }
                Err(error) => check_error(&error),
            }
        }
    }
});
