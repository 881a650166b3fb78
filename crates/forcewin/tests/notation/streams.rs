//! Input that is huge, endless, binary, broken or still being typed.

use std::io::{self, Read};

use forcewin::Game;
use forcewin::notation::{JudgeReader, Reader, StrictCheck};

use crate::{judge, placed, read};

/// What follows the text that has been typed so far.
struct NotYetTyped;

impl Read for NotYetTyped {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("the reader waits for input that it does not need")
    }
}

#[test]
fn a_position_is_read_as_soon_as_it_is_complete() {
    let known = Some(Game::TICTACTOE);
    for line_break in ["\n", "\r\n", "\r"] {
        for (text, game) in [
            ("4\n", None),
            ("x../.../...\n", None),
            ("x..\n...\n...\n\n", None),
            ("x..\n...\n...\n", known),
            ("?\nx..\n...\n...\n", known),
        ] {
            let text = text.replace('\n', line_break);
            let typed = || text.as_bytes().chain(NotYetTyped);
            assert!(Reader::new(typed()).game(game).next().unwrap().is_ok());
            if text.starts_with('?') {
                assert!(JudgeReader::new(typed(), Game::TICTACTOE).next().unwrap().is_ok());
            }
        }
    }
}

#[test]
fn a_buffered_case_needs_no_more_input() {
    for board in
        ["?\nx..\n...\n...\n", "?\r\n\r\n# a\r\n a b c\r\nX . .\r\n...\r\n...\r\n a b c\r\n"]
    {
        let file = board.repeat(10);
        for length in board.len()..=file.len() {
            let typed = file.as_bytes()[..length].chain(NotYetTyped);
            let mut reader = JudgeReader::new(typed, Game::TICTACTOE);
            assert!(!reader.has_buffered_case());
            let mut cases = 0;
            while cases == 0 || reader.has_buffered_case() {
                reader.next().unwrap().unwrap();
                cases += 1;
            }
            assert!(cases + 1 >= length / board.len(), "{cases} cases from {length} bytes");
        }
    }
}

#[test]
fn a_huge_line_costs_one_error() {
    let input = || io::repeat(b'.').take(200 << 20).chain(&b"\r\nx../.../...\nq"[..]);
    let refused = "1: this line is longer than 1 MB";
    assert_eq!(read(input(), None), [refused, "x../.../... o", "3:1: `q` is not a position"]);
    assert_eq!(judge(io::repeat(b'.'), Game::POJ1568), [refused]);
}

#[test]
fn a_line_of_exactly_one_megabyte_is_read() {
    let line = |length: usize| format!("4{}\n", " ".repeat(length - 1));
    assert_eq!(read(line(1 << 20).as_bytes(), None), read(&b"4"[..], None));
    assert_eq!(read(line((1 << 20) + 1).as_bytes(), None), ["1: this line is longer than 1 MB"]);
}

#[test]
fn a_diagram_without_end_costs_one_error() {
    let text = "...\n".repeat(10_000) + "\nx../.../...";
    assert_eq!(
        read(text.as_bytes(), None),
        ["27:1: this board has more than 26 rows", "x../.../... o"]
    );
}

#[test]
fn binary_data_costs_one_error() {
    let noise: Vec<u8> =
        (1..100_000_u32).map(|n| (n.wrapping_mul(0x9E37_79B9) >> 24) as u8).collect();
    let image = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\0".repeat(100);
    let refused = ["1: this is binary data, in no format that forcewin reads"];
    for bytes in [&noise[..], &image] {
        assert_eq!(read(bytes, None), refused);
        assert_eq!(judge(bytes, Game::POJ1568), refused);
        assert!(StrictCheck::new(bytes, Game::POJ1568).map(placed).eq(refused));
    }
    assert_eq!(read(io::repeat(0), None), refused);
}

#[test]
fn one_stray_byte_is_not_binary_data() {
    let expected = [
        "1:2: the character U+0000 is not a cell",
        "2:2: a byte that is not UTF-8 is not a cell",
        "x../.../... o",
    ];
    assert_eq!(read(&b"x\0./.../...\nx\xe9./.../...\nx../.../..."[..], None), expected);
}

#[test]
fn a_failure_to_read_ends_the_stream() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the disk is gone"))
        }
    }
    // The 4 may be the start of a longer position, so it is not answered.
    let results: Vec<_> = Reader::new(b"44\n4".chain(Broken)).collect();
    let [Ok(_), Err(error)] = &results[..] else { panic!("{results:?}") };
    assert_eq!((error.line(), error.to_string()), (2, "cannot read: the disk is gone".into()));
}
