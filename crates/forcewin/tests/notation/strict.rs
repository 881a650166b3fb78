//! The problem setter's validator.

use forcewin::Game;
use forcewin::notation::StrictCheck;

use crate::placed;

const GOOD: &str = "?\n....\n.xo.\n.ox.\n....\n$\n";

fn faults(file: impl AsRef<[u8]>) -> Vec<String> {
    StrictCheck::new(file.as_ref(), Game::POJ1568).map(placed).collect()
}

#[test]
fn an_exact_file_passes_with_either_line_break() {
    assert_eq!(faults(GOOD), [""; 0]);
    assert_eq!(faults(GOOD.replace('\n', "\r\n")), [""; 0]);
}

#[test]
fn each_departure_from_the_format_is_reported_once() {
    for (from, to, fault) in [
        ("\n", "\r", "1: this line ends in CR without LF"),
        ("?", "\u{feff}?", "1: this line starts with a byte-order mark"),
        ("?", "? ", "1:2: a space is not allowed here"),
        ("?", "\n?", "1:1: this line is blank"),
        (".xo.", "# note\n.xo.", "3:1: this line is a comment"),
        (".xo.", ".Xo.", "3:2: `X` is not allowed here"),
        (".xo.", ".xq.", "3:3: `q` is not allowed here"),
        (".xo.", ".xo..", "3:5: this row has 5 cells, but the board is 4 wide"),
        (".xo.\n", "", "1: this board ends after 3 of its 4 rows"),
        ("$", "....\n$", "6:1: expected `?` or `$`"),
        ("$\n", "", "6: the closing `$` is missing"),
        ("$\n", "$", "6: the last line has no line break"),
        ("$\n", "$\n\n?\n", "7:1: the file goes on after the closing `$`"),
    ] {
        assert_eq!(faults(GOOD.replace(from, to)), [fault], "{to:?}");
    }
    let utf16: Vec<u8> =
        format!("\u{feff}{GOOD}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(faults(utf16), ["1: the file is in UTF-16"]);
    assert_eq!(faults("$\n"), ["1: the file has no board"]);
}

#[test]
fn every_departure_of_the_stones_is_reported() {
    let file = "? xxx. oo.. .... .... ? X... o... .... .... ? xxxx oooo .... .... ? xxoo ooxx xxoo ooxx $ ";
    let expected = [
        "1: this board has 3 x and 2 o",
        "7:1: `X` is not allowed here",
        "6: x has made 1 move on this board",
        "6: o has made 1 move on this board",
        "11: x has already won on this board",
        "11: o has already won on this board",
        "16: this board is full",
    ];
    assert_eq!(faults(file.replace(' ', "\n")), expected);
}
