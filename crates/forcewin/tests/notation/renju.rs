//! Renju's name, its passes and its fouls, in every form that has them.

use forcewin::notation::{Entry, Reader, WinRule, parse};
use forcewin::{Cell, Foul, Game, Move, Player};

use crate::{game, read};

/// x could make a double three on h8.
const CROSS: &str = "f8a1g8a3h9a5h10a7";

fn entry(text: &str) -> Entry {
    Reader::new(text.as_bytes()).likely(Some(Game::RENJU)).next().unwrap().unwrap()
}

fn refusal(text: &str, game: Game) -> String {
    parse(text, Some(game), None).unwrap_err().to_string()
}

#[test]
fn any_size_may_be_renju_but_no_other_run_or_rule() {
    assert_eq!([game("renju"), game("15,15,5,renju")], [Game::RENJU; 2]);
    assert_eq!(game("9, 7, 5, Renju").to_string(), "9,7,5,renju");
    for name in ["9,9,4,renju", "9,9,5,renju,exact", "9,9,5,gravity,renju", "9,9,5,exact,renju"] {
        assert!(name.parse::<Game>().unwrap_err().to_string().starts_with("Renju has a K of 5"));
    }
    let mut moves = Reader::new(&b"a1"[..]).rule(Some(WinRule::Renju));
    assert_eq!(moves.next().unwrap().unwrap().position.game(), Game::RENJU);
    let mut columns = Reader::new(&b"4453"[..]).rule(Some(WinRule::Renju));
    assert_eq!(
        columns.next().unwrap().unwrap_err().to_string(),
        "7,6,4,gravity cannot be played as Renju"
    );
}

#[test]
fn a_pass_reads_alike_in_every_list_and_record() {
    let expected = [Cell::new(7, 7).into(), Move::Pass, Cell::new(6, 8).into()];
    for text in [
        "h8 pass i9",
        "h8passi9",
        "H8, PASS, I9",
        "1. h8 pass 2. i9",
        "h8_pass_i9",
        "https://example.com/#/h8passi9",
        "(;SZ[15]RU[Renju];B[hh];W[];B[ig])",
        "(;SZ[15]RU[4];B[hh];W[tt];B[ig])",
    ] {
        assert_eq!(
            (&entry(text).moves[..], entry(text).warnings),
            (&expected[..], vec![]),
            "{text}"
        );
    }
    assert_eq!(entry("pass h8").position.stone(Cell::new(7, 7)), Some(Player::O));
    assert_eq!(refusal("h8 pass i9", Game::GOMOKU), "`pass` is a pass, which only Renju has");
}

#[test]
fn a_foul_or_a_second_pass_ends_the_game() {
    let fouled = entry(&format!("{CROSS}h8")).position;
    assert_eq!((fouled.winner(), fouled.turn()), (Some(Player::O), Player::X));
    assert_eq!(fouled.final_foul(), Some((Cell::new(7, 7), Foul::DoubleThree)));
    assert!(
        refusal(&format!("{CROSS}h8b2"), Game::RENJU)
            .ends_with("x has lost by the double three on h8")
    );
    assert!(refusal("h8 pass pass i9", Game::RENJU).ends_with("both sides have passed"));
}

#[test]
fn a_board_has_only_those_last_moves_that_can_have_led_to_it() {
    let board = entry(&format!("{CROSS}h8")).position.to_string();
    let object =
        |last| format!(r#"{{"game":"renju","board":"{board}","turn":"x","last_moves":{last}}}"#);
    assert!(entry(&object(r#"["h8"]"#)).position.is_over());
    assert!(entry(&object(r#"["pass"]"#)).position.is_after_pass());
    assert!(entry(&format!("# renju, x to move after h8\n{board}")).position.is_over());
    for last in [r#"["f8"]"#, r#"["b9"]"#, r#"["z1"]"#, r#"["pass","h8"]"#, "7"] {
        assert!(read(object(last).as_bytes(), None)[0].contains("last moves"), "{last}");
    }
}

#[test]
fn a_board_with_a_black_overline_goes_on_only_if_its_turn_is_stated() {
    let board = "xxxxxx./ooo.oo./.......";
    assert!(read(board.as_bytes(), Some(game("7,3,5,renju")))[0].contains("x has an overline"));
    let headed = format!("# 7,3,5,renju, o to move\n{board}");
    assert_eq!(read(headed.as_bytes(), None), [format!("{board} o")]);
}

#[test]
fn renju_takes_no_other_rule_in_silence() {
    use forcewin::{GameError, WinRule};
    assert!(std::panic::catch_unwind(|| Game::RENJU.with_exact()).is_err());
    assert!(std::panic::catch_unwind(|| Game::RENJU.with_gravity()).is_err());
    assert_eq!(Game::RENJU.with_rule(WinRule::Exact), Ok(Game::GOMOKU_STANDARD));
    assert_eq!(Game::CONNECT4.with_rule(WinRule::Renju), Err(GameError::Renju));
}
