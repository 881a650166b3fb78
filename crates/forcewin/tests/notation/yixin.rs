//! The `.sav` and `.pos` files of Yixin-Board.

use forcewin::notation::{Entry, Reader, WinRule};

use crate::{Trickle, placed};

/// Each game as its name and its moves, and each error.
fn games(name: &str, bytes: &[u8]) -> Vec<String> {
    let show = |entry: Entry| {
        let game = entry.start.game();
        entry.moves.iter().fold(game.to_string(), |text, &it| text + " " + &game.move_name(it))
    };
    let reader = Reader::new(Trickle(bytes)).file_name(name).rule(Some(WinRule::Exact));
    reader.map(|entry| entry.map_or_else(placed, show)).collect()
}

#[test]
fn a_sav_file_gives_height_before_width_and_row_before_column() {
    for text in ["9\n12\n2\n0 11\n8 1\n", "\u{feff}9\r\n12\r\n2\r\n0 11\r\n8 1"] {
        assert_eq!(games("game.SAV", text.as_bytes()), ["12,9,5,exact l9 b1"]);
    }
}

#[test]
fn a_sav_file_is_never_taken_for_lists_of_columns() {
    for text in ["15\n15\n2\n7 7\n6 6\n", "7\n7\n0\n"] {
        let no_rule = "1: this record names no rule, and the answer may depend on it";
        assert_eq!(crate::read(text.as_bytes(), None), [no_rule]);
    }
}

#[test]
fn a_faulty_sav_file_gets_one_error() {
    for (text, error) in [
        ("15\n15\n", "1: the record is cut off: it ends before its number of moves"),
        ("15\n15\n3\n7 7\n", "1: the record is cut off: it has 1 of its 3 moves"),
        ("15\n15\n1\n7 7\n6 6\n", "5:1: `6 6` comes after the 1 move that this .sav file has"),
        ("15\n15\n3\n7 7\n7\n1 1\n", "5: `7` cannot be read"),
        ("15\nwide\n0\n", "2:1: `wide` is not one number"),
    ] {
        assert_eq!(games("game.sav", text.as_bytes()), [error]);
    }
}

#[test]
fn a_pos_file_has_a_byte_for_each_move_whatever_that_means_in_text() {
    assert_eq!(games("a.pos", b"\x04\x70\r\n\0"), ["15,15,5,exact h8 a2 a5 a15"]);
    assert_eq!(games("a.pos", b"\0"), ["15,15,5,exact"]);
    for bytes in [&b"\x03\x70\x71"[..], b"\x01\x70\x71", b"4453\n"] {
        assert!(games("a.pos", bytes)[0].starts_with("1: this is no whole .pos file of Yixin"));
    }
}
