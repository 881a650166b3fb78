//! Judge files.

use forcewin::notation::Reader;
use forcewin::{Game, Player};

use crate::{game, judge};

fn tictactoe(text: &str) -> Vec<String> {
    judge(text.replace(' ', "\n").as_bytes(), Game::TICTACTOE)
}

#[test]
fn a_board_with_a_winner_or_no_room_is_finished() {
    assert_eq!(
        tictactoe("? xxx ... ... ? ooo ... ... ? xxx ooo ... ? xox xoo oxx $"),
        ["finished"; 4]
    );
}

#[test]
fn the_end_mark_may_be_missing_and_ends_the_file() {
    assert_eq!(tictactoe("? xx. ... ..."), ["xx./.../..."]);
    assert_eq!(tictactoe("? xx./.../... $ ? x.. ... ... "), ["xx./.../..."]);
    assert!(tictactoe("").is_empty());
}

#[test]
fn a_malformed_board_ends_the_file_and_keeps_the_earlier_ones() {
    for (board, error) in [
        ("? ... .xo. ...", "7:4: this row has 4 cells, but the board is 3 wide"),
        ("? ... .q. ...", "7:2: `q` is not a cell"),
        ("? ... .9. ...", "7:2: `9` is not a cell"),
        ("? ... ...", "7:1: this board ends after 2 of its 3 rows"),
        ("?", "5: no board follows this `?`"),
        ("...", "5:1: expected `?` or `$` after the board's 3 rows"),
        ("2", "5:1: `2` stands where `?` or `$` is expected"),
    ] {
        assert_eq!(
            tictactoe(&format!("? x.. ... ... {board} ? ... ... ... $")),
            ["x../.../...", error]
        );
    }
}

#[test]
fn a_floating_stone_has_its_place() {
    let file = "?\n...\nx..\n?\n.x.\n...\n?\n...\n...\n";
    let expected = [".../x..", "5:2: this stone floats above an empty cell"];
    assert_eq!(judge(file.as_bytes(), game("3,2,3,gravity")), expected);
}

#[test]
fn moves_after_a_judges_board_keep_their_side_to_move() {
    for moves in ["412", "4 1 2", "1 2 2", "1. 4 1 2. 2"] {
        let text = format!("?\n....\n.xo.\n.ox.\n....\n{moves}\n");
        let last = Reader::new(text.as_bytes()).last().unwrap().unwrap();
        assert_eq!((last.position.turn(), last.moves.len()), (Player::O, 3), "{moves}");
    }
}
