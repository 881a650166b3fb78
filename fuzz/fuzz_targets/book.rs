#![no_main]

use forcewin::Book;
use forcewin_fuzz::check_text;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // No mutation would get past the checksum by chance.
    let sealed = [bytes, &crc32fast::hash(bytes).to_be_bytes()].concat();
    for file in [bytes, &sealed] {
        match Book::read(file) {
            Ok(book) => {
                let mut again = Vec::new();
                book.write(&mut again).unwrap();
                assert_eq!(again, file);
            }
            Err(error) => check_text(&error.to_string()),
        }
    }
});
