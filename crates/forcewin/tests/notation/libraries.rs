//! RenLib's libraries and PlayOK's text.

use std::io::{self, Read};

use forcewin::Game;
use forcewin::notation::{ReadError, Reader, WinRule};

use crate::{Trickle, placed};

const HEADER: &[u8] = b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";

/// h8, with a comment; then h9 and i9, or a pass and a1 with a label, or g7 with only a label below.
const TREE: &[u8] =
    b"\0\0\x78\x08one\0\x68\x80\x69\x60ol\xe4\0\0\x80\xe1\x41\0\x01A\0\x87\0\x11\x43\0\x01B\0";

/// Each game's moves, and each error.
fn lines(reader: Reader<impl Read>) -> Vec<String> {
    let names = |entry: forcewin::notation::Entry| {
        Vec::from_iter(entry.moves.iter().map(|&cell| entry.start.game().move_name(cell))).join(" ")
    };
    reader.map(|entry| entry.map_or_else(placed, names)).collect()
}

fn renju<R: Read>(input: R) -> Reader<R> {
    Reader::new(input).rule(Some(WinRule::Renju))
}

fn library(tree: &[u8]) -> Vec<String> {
    lines(renju(HEADER.chain(tree)))
}

#[test]
fn a_library_gives_each_line_from_its_root_to_a_leaf() {
    let expected = ["h8 h9 i9", "h8 pass a1", "h8 g7"];
    assert_eq!(library(TREE), expected);
    assert_eq!(lines(renju(Trickle(&[HEADER, TREE, b"\n"].concat()))), expected);
    assert_eq!(library(&TREE[2..]), expected);
    assert_eq!(library(b"\x78\0\x68\0"), ["h8 h9"]);
    assert_eq!(library(b""), [""]);
}

#[test]
fn a_library_has_no_rule_unless_its_first_comment_gives_the_game() {
    let game = |tree: &[u8], game| {
        let entry = Reader::new(HEADER.chain(tree)).game(game).next().unwrap();
        entry.map(|entry| (entry.start.game(), entry.warnings)).map_err(placed)
    };
    let no_rule = "1: this record names no rule, and the answer may depend on it";
    assert_eq!(game(TREE, None), Err(no_rule.into()));
    assert_eq!(game(TREE, Some(Game::GOMOKU)), Ok((Game::GOMOKU, vec![])));
    let own = b"\x78\x48forcewin game: 15,15,5,exact\0\0";
    assert_eq!(game(own, None), Ok((Game::GOMOKU_STANDARD, vec![])));
    assert_eq!(game(own, Some(Game::RENJU)), Ok((Game::RENJU, vec![])));
}

#[test]
fn a_leaf_picks_one_line() {
    let pick = |leaf| lines(renju(HEADER.chain(TREE)).leaf(Some(leaf)));
    assert_eq!(pick(2), ["h8 pass a1"]);
    assert_eq!(pick(4), ["1: there is no leaf 4: this library has 3 lines"]);
    assert_eq!(
        lines(Reader::new(&b"4453\n44"[..]).leaf(Some(1))),
        ["1: this is no RenLib library"]
    );
}

#[test]
fn a_library_that_is_cut_off_damaged_or_endless_ends_with_one_error() {
    let whole = [HEADER, TREE].concat();
    // Up to its first fork, a library might have been saved as one position.
    for length in (2..HEADER.len()).chain(HEADER.len() + 9..whole.len()) {
        let found = lines(renju(&whole[..length]));
        assert!(found.last().unwrap().contains("the record is cut off"), "{length}: {found:?}");
    }
    assert_eq!(
        library(b"\x78\0\xf1\x40"),
        ["1: the library is damaged at byte 22: it names a cell that is off the board"]
    );
    for flags in [0, 0x80, 0x82] {
        let endless: Vec<Result<_, ReadError>> =
            renju(HEADER.chain(&b"\x78\0"[..]).chain(Nodes(flags))).collect();
        assert!(
            matches!(&endless[..], [Err(error)] if error.to_string().contains("over 450 deep"))
        );
    }
}

/// Nodes with these flags, without end.
struct Nodes(u8);

impl Read for Nodes {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (pairs, _) = buffer.as_chunks_mut();
        pairs.fill([0x11, self.0]);
        Ok(2 * pairs.len())
    }
}

const PLAYOK: &str = "[Event \"?\"]\n[Black \"one #1\"]\n[GameType \"61,15\"]\n\n\
                      1. d11 e13 2. e14 white 3. -- d10\n4. a1 o15 1-0\n";

#[test]
fn playoks_games_are_exactly_five_without_the_swap() {
    let entry = Reader::new(PLAYOK.as_bytes()).next().unwrap().unwrap();
    assert_eq!((entry.start.game(), entry.warnings), (Game::GOMOKU_STANDARD, vec![]));
    let text = format!("\u{feff}{PLAYOK}\n{}", PLAYOK.replace('\n', "\r\n").trim_end());
    assert_eq!(lines(Reader::new(text.as_bytes())), ["d11 e13 e14 d10 a1 o15"; 2]);
}

#[test]
fn a_faulty_game_of_playok_gets_its_cause_and_spares_the_next() {
    for (old, new, cause) in [
        ("61,15", "20,8", "3:1: this is no game of Gomoku"),
        ("GameType", "Kind", "1: these tags do not say what the game is"),
        ("e13", "e", "5: `e` cannot be read"),
        ("e13 ", "", "5: `2.` cannot be read"),
        ("4. a1", "5. a1", "6: `5.` cannot be read"),
        ("1-0", "1-0 b2", "6: `b2` cannot be read"),
        ("e13", "e16", "5: move 2, `e16`, is off the 15x15 board"),
    ] {
        let found = lines(Reader::new((PLAYOK.replace(old, new) + PLAYOK).as_bytes()));
        assert_eq!((&*found[0], found.len()), (cause, 2));
    }
    let cut = &PLAYOK[..PLAYOK.len() - "5 1-0\n".len()];
    assert_eq!(
        lines(Reader::new(cut.as_bytes())),
        ["6: the record is cut off: it ends before its result"]
    );
}
