//! The federation's database of games, in XML.

use std::io::{self, Read};

use forcewin::notation::{Entry, Reader};

use crate::{Trickle, placed};

const HEAD: &str = r#"<?xml version="1.0"?>
<database>
<rules><rule id="1" name="Gomoku - Swap 2"/><rule id="2" name="Soosyrv-8"><info>a</info></rule></rules>
<games>
"#;
const TAIL: &str = "</games>\n</database>\n";

fn game(rule: usize, moves: &str) -> String {
    format!("<game id=\"5\" rule=\"{rule}\"><move>{moves}</move><info>h1 &amp; h2</info></game>\n")
}

/// Each game as its line, its name, its number of moves and its warnings, and each error.
fn games(input: impl Read) -> Vec<String> {
    let show = |entry: Entry| {
        let head = format!("{} {} {}", entry.line, entry.start.game(), entry.moves.len());
        entry.warnings.iter().fold(head, |text, warning| format!("{text}; {warning}"))
    };
    Reader::new(input).map(|entry| entry.map_or_else(placed, show)).collect()
}

#[test]
fn each_game_has_the_rule_that_its_entry_names() {
    let text = [HEAD, &game(2, "h8 h9 pass a1"), &game(1, "H8\ti9"), TAIL].concat();
    let expected = ["5 15,15,5,renju 4", "6 15,15,5,exact 2"];
    assert_eq!(games(Trickle(text.as_bytes())), expected);
    assert_eq!(games(format!("\u{feff}{}", text.replace('\n', "\r\n")).as_bytes()), expected);
    let (before, after) = text.split_once("&amp;").unwrap();
    assert_eq!(games(before.as_bytes().chain(&b"S\xf5o"[..]).chain(after.as_bytes())), expected);
}

#[test]
fn games_without_moves_are_passed_over_and_counted() {
    let text = [HEAD, &game(1, ""), &game(1, "h8"), "<game rule=\"1\"/>", TAIL].concat();
    assert_eq!(games(text.as_bytes()), ["6 15,15,5,exact 1; passed over 2 games without moves"]);
}

#[test]
fn a_faulty_game_spares_the_next() {
    let faulty = [game(1, "h8 h8 a1"), game(1, "h8 zz a1"), game(3, "h8")].concat();
    assert_eq!(
        games([HEAD, &faulty, &game(2, "h8"), TAIL].concat().as_bytes()),
        [
            "5: move 2, `h8`, is on a cell that is taken",
            "6: `zz` cannot be read",
            "7: this record names no rule, and the answer may depend on it",
            "8 15,15,5,renju 1"
        ]
    );
}

#[test]
fn a_database_that_is_cut_anywhere_ends_in_an_error() {
    let text = [HEAD, &game(1, "h8 h10"), &game(1, "h8 h11"), TAIL].concat();
    for length in HEAD.len()..text.trim_end().len() {
        let found = Vec::from_iter(Reader::new(&text.as_bytes()[..length]));
        assert!(found.last().unwrap().is_err(), "{length}");
        assert!(found.iter().flatten().all(|entry| entry.moves.len() == 2), "{length}");
    }
}

#[test]
fn games_are_given_as_they_come_and_none_is_endless() {
    let start = [HEAD, &game(1, "h8"), &game(1, "h9"), "<game><move>"].concat();
    let found = games(start.as_bytes().chain(io::repeat(b' ')));
    assert_eq!(found[..2], ["5 15,15,5,exact 1", "6 15,15,5,exact 1"]);
    assert_eq!(found[2..], ["7: this record is longer than 16 MB"]);
}
