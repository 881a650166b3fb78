//! Bad input gets its line, its column, its cause and a way out.

use forcewin::Game;
use forcewin::notation::{ReadError, parse};

use crate::{placed, read};

fn error(game: &str, text: &str) -> ReadError {
    parse(text, game.parse().ok(), None).expect_err(text)
}

/// Each case is a game or nothing, the input, and the only thing that it reads as.
fn check(cases: &[(&str, &str, &str)]) {
    for (game, text, expected) in cases {
        assert_eq!(read(text.as_bytes(), game.parse().ok()), [*expected], "{text}");
    }
}

#[test]
fn bad_boards() {
    check(&[
        ("4,4,4", "....\n.xo..\n....\n....", "2:5: this row has 5 cells, but the board is 4 wide"),
        ("4,4,4", "..../.x./..../....", "1:9: this row has 3 cells, but the board is 4 wide"),
        ("", "...\n. x o .\n...", "2:7: this row has 4 cells, but the first has 3"),
        ("3,3,3", "...//.../...", "1:5: this row has 0 cells, but the board is 3 wide"),
        ("3,3,3", ".../.../.../...", "1:13: this board has 4 rows, but the game has 3"),
        ("4,4,4", "....\n.xq.\n....\n....", "2:3: `q` is not a cell"),
        ("4,4,4", "x1..\n....\n....\n....", "1:2: `1` is not a cell"),
        ("", "．．．/．ｑ．/．．．", "1:6: `ｑ` is not a cell"),
        ("4,4,4", "....\n.xo.\n", "2:1: this board ends after 2 of its 4 rows"),
        ("4,4,4", "?\n$", "1: no board follows this `?`"),
        ("3,2,3,gravity", ".x.\no..", "1:2: this stone floats above an empty cell"),
        ("", "xx./.../...", "1:1: with 2 x and 0 o it is neither side's turn"),
        ("", "xxx/oo./o..", "1:1: x is to move, but has already won"),
        ("", "3 x..\n5 ...\n1 ...", "1:1: `3` is not a cell"),
        ("", "hello", "1:1: `hello` is not a position"),
        ("", "a b c", "1:1: these coordinates have no board"),
    ]);
}

#[test]
fn zero_is_refused_where_it_might_mean_empty() {
    let cause = "`0` might be an o or an empty cell in this board";
    for (text, column) in [("x00/000/000", 2), ("xo./0../x..", 5), ("..0/.../...", 3)] {
        check(&[("", text, &format!("1:{column}: {cause}"))]);
    }
}

#[test]
fn bad_moves() {
    check(&[
        ("gomoku", "h8i9h8", "1:5: `h8` is played twice"),
        ("gomoku", "h8p1", "1:3: `p1` is off the board"),
        ("gomoku", "h8 a0", "1:4: `a0` is off the board"),
        ("gomoku", "h8i", "1:3: `i` has no row number"),
        ("gomoku", "h8 9", "1:4: `9` is not a column letter"),
        ("3,3,3", "a1b1a2b2a3b3", "1:11: `b3` comes after the end of the game: x has won"),
        ("connect4", "d2", "1:1: `d2` would float above an empty cell"),
        ("", "4444444", "1:7: column 4 is full"),
        ("", "12121212", "1:8: `2` comes after the end of the game: x has won"),
        ("1,2,2,gravity", "111", "1:3: `1` comes after the end of the game: the board is full"),
        ("", "448", "1:3: `8` is not a column of the board"),
        ("", "0453", "1:1: `0` is not a column of the board"),
        ("", "44x3", "1:3: `x` is not a column"),
        ("", "44 53", "1:4: `53` is too large for a score"),
        ("", "4453,123", "1:1: `4453` is not a column of the board"),
        ("10,6,4,gravity", "4453", "1:1: `4453` is not a column of the board"),
        ("4,4,4", "12", "1:1: column numbers are moves only with gravity, and 4,4,4 has none"),
    ]);
}

#[test]
fn coordinates_are_never_guessed_to_be_moves() {
    let game = Some(crate::game("3,2,3,gravity"));
    assert_eq!(read(&b"...\n...\n123\n"[..], game), [".../... x"]);
    assert_eq!(read(&b"...\n...\n\n123\n"[..], game), [".../... x", ".../xox o"]);
    assert_eq!(read(&b"1,2,3\n"[..], game), [".../xox o"]);
    assert_eq!(read(&b"1 2 3\n"[..], game), ["1:1: these coordinates have no board"]);
}

#[test]
fn an_unclear_game_is_asked_for() {
    let gomoku = vec![".".repeat(15); 15].join("/");
    for (text, help) in [
        (gomoku.as_str(), "pass --game gomoku, --game gomoku-standard or --game renju"),
        ("h8", "pass --game gomoku, --game gomoku-standard or --game renju, or"),
        ("t20", "pass --game COLUMNS,ROWS,K"),
        ("...../.....", "such as --game 5,2,4"),
        ("empty", "pass --game"),
    ] {
        let error = error("", text);
        assert!(crate::help(&error).contains(help), "{error:?}");
    }
}

#[test]
fn a_board_of_another_size_suggests_its_game() {
    for (game, text, help) in [
        ("4,4,4", &".....\n".repeat(4)[..], "for a wider board, pass --game 5,4,4"),
        ("4,4,4", ".../.../...", "for a narrower board, pass --game 3,3,3"),
        ("2,1,2,gravity", "../..", "for a taller board, pass --game 2,2,2,gravity"),
        ("4,4,4", &".".repeat(27), "a board has 1 to 26 columns, not 27"),
    ] {
        assert_eq!(crate::help(&error(game, text)), help);
    }
}

#[test]
fn parse_takes_exactly_one_position() {
    assert_eq!(placed(error("", "# nothing")), "1: there is no position here");
    assert_eq!(placed(error("", "44\n45")), "2: a second position starts here");
}

#[test]
fn reading_goes_on_after_a_bad_position() {
    let text = "q..\n...\n...\nnonsense\nx..\n\nb2\n";
    let expected = [
        "1:1: `q` is not a cell",
        "4:1: `nonsense` is not a position",
        "5:1: this board ends after 1 of its 3 rows",
        ".../.x./... o",
    ];
    assert_eq!(read(text.as_bytes(), Some(Game::TICTACTOE)), expected);
}

#[test]
fn an_excerpt_is_short_and_safe() {
    let escape = error("", "x.\x1b/\u{202e}../...");
    assert_eq!(escape.to_string(), "the character U+001B is not a cell");
    assert_eq!(escape.excerpt(), Some(("x.\u{fffd}/\u{fffd}../...", 2..5)));

    let long = error("", &format!("{0}q{0}", ".".repeat(5000)));
    let (text, underline) = long.excerpt().unwrap();
    assert_eq!((long.column(), &text[underline], text.chars().count()), (Some(5001), "q", 67));
}

#[test]
fn parse_passes_over_nothing_in_silence() {
    let text = "My first puzzle\nx../.o./...\n";
    let error = forcewin::notation::parse(text, None, None).unwrap_err();
    let entry = forcewin::notation::Reader::new(text.as_bytes()).only().unwrap();
    assert_eq!(entry.warnings, [error]);
    assert_eq!(entry.position.to_string(), "x../.o./...");
}
