#![no_main]

use forcewin::notation::Reader;
use forcewin_fuzz::check_error;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let ply = [None, Some(bytes.len() % 7)][bytes.len() % 2];
    let library = b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";
    let texts = ["", "(;SZ[5]", "(;SZ[6]RU[4]", "Piskvorky 6x5\n", "[GameType \"61,6\"]\n"];
    for opening in texts.map(str::as_bytes).into_iter().chain([&library[..]]) {
        for entry in Reader::new(&[opening, bytes].concat()[..]).ply(ply) {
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
