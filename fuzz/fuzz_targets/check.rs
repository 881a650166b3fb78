#![no_main]

use forcewin_fuzz::check_text;
use forcewin_minimax::{Minimax, Rules, Value};

libfuzzer_sys::fuzz_target!(|proof: &[u8]| {
    match forcewin_check::check(proof, 1 << 12) {
        Ok(claim) if claim.board().matches('.').count() <= 7 => {
            let number = |index| claim.game().split(',').nth(index).unwrap().parse().unwrap();
            let [gravity, exact] = ["gravity", "exact"].map(|rule| claim.game().contains(rule));
            let rules = Rules { columns: number(0), rows: number(1), k: number(2), gravity, exact };
            let (board, turn) = (claim.board().replace('/', ""), claim.turn().as_bytes()[0]);
            let outcome = match Minimax::new(rules).value(board.as_bytes(), turn) {
                Value::Win(_) => "win",
                Value::Draw => "draw",
                Value::Loss(_) => "loss",
            };
            assert!(claim.outcome().split("-or-").any(|claimed| claimed == outcome));
        }
        Ok(_) => {}
        Err(error) => {
            assert!(error.line() >= 1);
            check_text(&error.to_string());
        }
    }
});
