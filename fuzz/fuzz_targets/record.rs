#![no_main]

use forcewin::notation::{Reader, WinRule};
use forcewin_fuzz::check_error;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let ply = [None, Some(bytes.len() % 7)][bytes.len() % 2];
    let library = b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";
    let texts = ["", "(;SZ[5]", "(;SZ[6]RU[4]", "Piskvorky 6x5\n", "[GameType \"61,6\"]\n"];
    let database = "<database><rule id=\"1\" name=\"RIF\"/><game rule=\"1\"><move>";
    let openings = texts.into_iter().chain([database]).map(str::as_bytes).chain([&library[..]]);
    let named = [(&b""[..], "a.pos"), (b"6\n5\n", "a.sav")];
    for (opening, name) in openings.map(|opening| (opening, "")).chain(named) {
        let (input, rule) =
            ([opening, bytes].concat(), Some(WinRule::Exact).filter(|_| bytes.len() % 3 > 0));
        for entry in Reader::new(&input[..]).file_name(name).rule(rule).ply(ply) {
            match entry {
                Ok(entry) => {
                    let end = entry.moves.iter().try_fold(entry.start, |at, &cell| at.play(cell));
                    assert_eq!(end, Ok(entry.position));
                    assert!(ply.is_none_or(|ply| ply == entry.moves.len()));
                }
                Err(error) => check_error(&error),
            }
        }
    }
});
