//! The names of games.

use forcewin::Game;

use crate::game;

#[test]
fn names_stand_for_their_games() {
    for (name, spec) in [
        ("tictactoe", "3,3,3"),
        ("poj1568", "4,4,4"),
        ("Connect4", "7,6,4,gravity"),
        ("gomoku", "15,15,5"),
        ("gomoku-standard", "15,15,5,exact"),
        (" 5, 4, 3, EXACT, gravity ", "5,4,3,gravity,exact"),
        ("２０，２０，５", "20,20,5"),
    ] {
        assert_eq!(game(name).to_string(), spec);
    }
}

#[test]
fn a_bad_game_names_its_fault() {
    for (text, cause) in [
        ("27,4,4", "a board has 1 to 26 columns, not 27"),
        ("4,0,4", "a board has 1 to 26 rows, not 0"),
        ("21,20,5", "a board has at most 400 cells, not 420"),
        ("4,4,1", "a winning run is 2 to 26 stones long, not 1"),
        ("4,4,99999999999999999999", "`99999999999999999999` is too large"),
        ("4,4,4,caro", "`caro` is not a rule"),
        ("4,4", "`4,4` is not a game; give COLUMNS,ROWS,K"),
        ("4,-4,4", "`4,-4,4` is not a game"),
        ("\x1b[2Jchess\u{202e}", "`\u{fffd}[2Jchess\u{fffd}` is not a game"),
    ] {
        let error = text.parse::<Game>().unwrap_err().to_string();
        assert!(error.starts_with(cause), "{error}");
    }
}
