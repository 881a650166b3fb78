//! `.psq` and SGF records.

use std::io::{self, Read};

use forcewin::notation::{Reader, WinRule, parse};
use forcewin::{Cell, Game, Player};

use crate::{Trickle, game, placed, read};

const PSQ: &str = "Piskvorky 6x5, 3:3, 0\r\n1,1,0\r\n6,2,15\r\n2,5,7\r\nrenju.exe\r\nb.zip\r\n-1\r\n1,Freestyle\r\n";
const SGF: &str = "(;GM[1]RU[0]SZ[6:5];B[aa];W[fb];B[be])";
const STONES: &str = "x...../.....o/....../....../.x.... o";

fn only(input: impl AsRef<[u8]>) -> String {
    let results = read(input.as_ref(), None);
    assert_eq!(results, read(Trickle(input.as_ref()), None));
    assert_eq!(results.len(), 1, "{results:?}");
    results[0].clone()
}

#[test]
fn both_formats_count_from_the_top_left() {
    assert_eq!([only(PSQ), only(SGF)], [STONES; 2]);
    assert_eq!(parse(PSQ, None, None).unwrap().game(), game("6,5,5"));
}

#[test]
fn a_tournament_game_opens() {
    let text = include_str!("../../../../samples/tournament-game.sgf");
    let entry = Reader::new(text.as_bytes()).next().unwrap().unwrap();
    assert_eq!(entry.position.game(), Game::GOMOKU);
    assert_eq!(entry.moves.len(), text.matches("ms]").count());
    assert_eq!(entry.moves[..2], [Cell::new(7, 7), Cell::new(6, 7)]);
}

#[test]
fn the_main_line_is_the_first_variation() {
    for text in [
        "(;RU[0]SZ[6:5];B[aa](;W[fb](;B[be])(;B[zz]))(;W[cc]SZ[9]RU[4]))",
        "\u{feff} (\n;\nSiZe[6:5]RU[0]\n;Black [aa]C[a \\] (;B[cc\\]) \\\\]\n;White[fb];B[be]\n;)\n\x1a",
        "(;B[aa]RU[0]SZ[6:5];W[fb]LB[aa:1][bb:2];B[be])",
    ] {
        assert_eq!(only(text), STONES, "{text}");
    }
}

#[test]
fn each_game_of_a_file_is_a_position() {
    let text =
        format!("{PSQ}{PSQ}{SGF}(;SZ[5]RU[0];B[aa];B[bb];W[cc])\r\n\r\n{SGF}\nx../.../...\n");
    let bad = "17: move 2, `B[bb]`, is out of turn: White (o) is to move";
    let expected = [STONES, STONES, STONES, bad, STONES, "x../.../... o"];
    assert_eq!(read(text.as_bytes(), None), expected);
    let lines: Vec<_> = Reader::new(text.as_bytes()).flatten().map(|entry| entry.line).collect();
    assert_eq!(lines, [1, 9, 17, 19, 20]);
}

#[test]
fn text_in_any_code_page_is_passed_over() {
    let texts: [&[u8]; 9] = [
        b"\xd6\xd0\xce\xc4",     // GB2312
        b"\xd6\xd0\\];W[cc\\]",  // GB2312, then brackets that are escaped
        b"\xd4\x5d",             // GBK, with a second byte like `]`
        b"\xd4\x5d\xd4\x5d (a)", // the same, within the text
        b"\x95\x5c",             // Shift JIS, with a second byte like `\`
        b"\x95\x5c\x5c",         // the same, escaped byte by byte
        b"Jos\xe9",              // Latin-1
        b"[Jos\xe9\\] won",
        "中\\];W[cc\\]".as_bytes(),
    ];
    for text in texts {
        let parts: [&[u8]; 7] =
            [b"(;PB[", text, b"]RU[0]SZ[6:5];B[aa]C[", text, b"];W[fb];B[be]C[", text, b"])"];
        assert_eq!(only(parts.concat()), STONES, "{text:x?}");
    }
}

#[test]
fn rules_are_read_in_words_and_numbers() {
    let sgf = |rule: &str| format!("(;SZ[15]RU[{rule}];B[hh])");
    let psq = |league: &str| format!("Piskvorky 15x15, 8:8, 0\n8,8,0\na\nb\n-1\n1,{league}\n");
    let game_of = |text: &str| parse(text, None, None).map(|position| position.game());
    for text in [sgf("0"), sgf("Free-style Gomoku"), psq("Freestyle15_1"), psq("2026Freestyle")] {
        assert_eq!(game_of(&text), Ok(Game::GOMOKU), "{text}");
    }
    for text in
        [sgf("1"), sgf("Standard"), sgf("15,15,5,exact"), psq("Standard_2"), psq("2026Standard")]
    {
        assert_eq!(game_of(&text), Ok(Game::GOMOKU_STANDARD), "{text}");
    }
    let openings = ["RIF", "Yamaguchi", "Soosyrv-8", "Soosõrv 8", "Taraguchi-10"].map(sgf);
    for text in [sgf("4"), sgf("RENJU"), sgf("Renju (RIF)"), psq("Renju1")].iter().chain(&openings)
    {
        assert_eq!(game_of(text), Ok(Game::RENJU), "{text}");
    }
    for (text, name) in [(psq("Caro"), "Caro"), (sgf("Pente\x1b[2J"), "`Pente\u{fffd}[2J`")] {
        let cause = format!("this record names the rule {name}, which forcewin lacks");
        assert_eq!(game_of(&text).unwrap_err().to_string(), cause);
        assert_eq!(parse(&text, Some(Game::GOMOKU), None).unwrap().game(), Game::GOMOKU);
    }
    let error = parse(SGF, Some(Game::GOMOKU), None).unwrap_err();
    assert_eq!(placed(error), "1: this record's board is 6x5, which does not fit 15,15,5");
}

#[test]
fn no_rule_is_guessed() {
    let moves = ";B[hf];W[aa];B[hg];W[ao];B[fh];W[oa];B[gh];W[oo])";
    let sgf = ["", "RU[]", "RU[Gomoku]", "RU[five in a row]"]
        .map(|it| format!("(;GM[4]SZ[15]{it}{moves}"));
    let psq = ["", "a\nb\n-1\n", "a\nb\n-1\n1,Fast\n"]
        .map(|it| format!("Piskvorky 15x15, 8:8, 0\n8,8,0\n{it}"));
    for text in sgf.iter().chain(&psq) {
        let reader = || Reader::new(text.as_bytes());
        // The game that a page happens to show settles nothing.
        let error = reader().likely(Some(Game::GOMOKU)).next().unwrap().unwrap_err();
        assert!(error.to_string().starts_with("this record names no rule"), "{text}: {error}");
        let games = [Game::GOMOKU, Game::GOMOKU_STANDARD, Game::RENJU];
        for (rule, game) in
            [WinRule::Freestyle, WinRule::Exact, WinRule::Renju].into_iter().zip(games)
        {
            assert!(error.help().unwrap().contains(&format!("the rule {rule}")));
            let entry = reader().rule(Some(rule)).next().unwrap().unwrap();
            assert_eq!((entry.start.game(), entry.warnings), (game, vec![]));
        }
    }
}

#[test]
fn a_record_of_another_game_is_named_as_such() {
    for (head, cause) in [
        ("GM[1]SZ[19]RU[Japanese]", "1: by its `GM[1]`, this is a record of Go"),
        ("GM[1]SZ[15]", "1: by its `GM[1]`, this is a record of Go"),
        ("GM[2]SZ[8]", "1: by its `GM[2]`, this is a record of Othello"),
        ("GM[37]SZ[9]", "1: by its `GM[37]`, this is a record of another game"),
    ] {
        let text = format!("(;{head};B[aa])");
        assert_eq!(only(&text), cause);
        let entry = Reader::new(text.as_bytes()).rule(Some(WinRule::Exact)).next().unwrap();
        assert_eq!(entry.unwrap().moves, [Cell::new(0, 0)]);
    }
}

#[test]
fn set_up_stones_give_the_start() {
    assert_eq!(only("(;RU[0]SZ[3]AB[aa:ba]AW[cc])"), "xx./.../..o o");
    assert_eq!(only("(;RU[0]SZ[3]AB[aa:cb]AE[bb]PL[B])"), "xxx/x.x/... x");
    assert_eq!(only("(;RU[0]SZ[3]PL[W];W[aa])"), "o../.../... x");
    let entry = Reader::new("(;RU[0]SZ[3];AB[aa];B[bb])".as_bytes()).next().unwrap().unwrap();
    assert_eq!((entry.start.to_string(), entry.start.turn()), ("x../.../...".into(), Player::X));
    assert_eq!(entry.moves, [Cell::new(1, 1)]);
    let puzzle = parse("(;RU[0]SZ[3]AW[aa])", None, Some(Player::O)).unwrap();
    assert_eq!(puzzle.turn(), Player::O);
}

#[test]
fn ply_stops_a_game_early() {
    let after = |text: &str, ply| {
        let entry = Reader::new(text.as_bytes()).ply(Some(ply)).next().unwrap();
        entry.map_or_else(placed, |entry| entry.position.to_string())
    };
    for text in [PSQ, SGF] {
        assert_eq!(after(text, 0), "....../....../....../....../......");
        assert_eq!(after(text, 2), "x...../.....o/....../....../......");
        assert_eq!(after(text, 4), "1: there is no move 4: this game has 3 moves");
    }
    assert_eq!(after("(;RU[0]SZ[2];B[aa];W[])", 1), "x./..");
    assert_eq!(after("4453", 1), parse("4", None, None).unwrap().to_string());
    assert_eq!(after("x../.../...", 1), "1: there is no move 1: this game has 0 moves");
}

#[test]
fn faults_are_named_with_their_line() {
    for (text, expected) in [
        ("(;RU[0]SZ[9];B[h8])", "1: `B[h8]` cannot be read"),
        ("(;SZ[big];B[aa])", "1: `SZ[big]` cannot be read"),
        ("(;RU[0]SZ[9]AB[aa]AW[aa])", "1: `AW[aa]` puts a second stone on a cell"),
        ("(;B[aa])", "1: this record does not give the size of its board"),
        (
            "(;SZ[21])",
            "1: this record's board is 21x21, but a board has at most 400 cells, not 441",
        ),
        ("(;SZ[9]\n;B;W[aa])", "2: `B` has no value after it"),
        ("(;SZ[9]\nC[a\nb", "2: the record is cut off: a `[` here is never closed"),
        ("Piskvorky\n1,1,0\n", "1:1: this line does not give the size of the board"),
        (
            "Piskvorky 9x9\n0,1,0\n1,1,0\n-1\n1,Freestyle\n",
            "2: move 1, `0,1,0`, is off the 9x9 board",
        ),
        ("Piskvorky 9x9\n1,1,0\nl,2,0\n3,3,0\n-1\n1,Freestyle\n", "3: `l,2,0` cannot be read"),
        ("Piskvorky 19x19\n1,1,0\n2,1", "3: the record is cut off: it ends within a move"),
    ] {
        assert_eq!(only(text), expected);
    }
}

#[test]
fn a_move_that_cannot_be_played_is_an_error_unless_it_closes_the_game() {
    for (game, expected) in [
        ("\r\n;B[aa]\r\n;B[bb]", "3: move 2, `B[bb]`, is out of turn: White (o) is to move"),
        ("\r;B[]", "2: move 1, `B[]`, is a pass, which only Renju has"),
        (";B[tt]", "1: move 1, `B[tt]`, is a pass, which only Renju has"),
        (";B[resign]", "1: move 1, `B[resign]`, is a resignation"),
        (";B[ja]", "1: move 1, `B[ja]`, is off the 9x9 board"),
        (";B[aa];W[aa]", "1: move 2, `W[aa]`, is on a cell that is taken"),
        ("AB[aa:da];B[ea];W[bb]", "1: move 2, `W[bb]`, comes after the end of the game: x has won"),
    ] {
        assert_eq!(only(format!("(;SZ[9]RU[0]{game};W[cc])")), expected);
        let closed = format!("(;SZ[9]RU[0]{game};W[])");
        let entry = Reader::new(closed.as_bytes()).next().unwrap().unwrap();
        assert!(entry.warnings.into_iter().map(placed).eq([expected]));
        assert!(expected.contains(&format!("move {},", entry.moves.len() + 1)));
    }
}

#[test]
fn a_move_after_an_overline_is_never_dropped() {
    let record = "(;RU[0]SZ[9]AB[aa:ca][ea:fa];B[da];W[bb])";
    assert_eq!(only(record), "1: move 2, `W[bb]`, comes after the end of the game: x has won");
}

#[test]
fn a_set_up_may_follow_moves_and_overwrite_them() {
    let record = "(;RU[0]SZ[3];B[aa];W[bb];AW[aa]AB[cc];B[ca])";
    assert_eq!(only(record), "o.x/.o./..x o");
    let after = |ply| Reader::new(record.as_bytes()).ply(Some(ply)).next().unwrap();
    assert_eq!(after(2).unwrap().position.to_string(), "x../.o./...");
    assert_eq!(after(3).unwrap().position.to_string(), "o.x/.o./..x");
    assert_eq!(after(4).unwrap_err().to_string(), "there is no move 4: this game has 3 moves");
}

#[test]
fn an_sgf_record_that_is_cut_anywhere_is_refused() {
    for length in 1..SGF.len() {
        assert!(only(&SGF[..length]).contains("cut off"), "{length}");
    }
}

#[test]
fn a_record_may_have_a_long_line() {
    let text = SGF.replace(";B[aa]", &format!(";B[aa]C[{}]", "a".repeat(3 << 20)));
    assert_eq!(read(text.repeat(2).as_bytes(), None), [STONES; 2]);
}

#[test]
fn endless_records_end_in_an_error() {
    let endless = |start: &str, byte| read(start.as_bytes().chain(io::repeat(byte)), None);
    assert_eq!(endless("(;", b'('), ["1: the variations here are nested over 1000 deep"]);
    assert_eq!(endless("(;C[", b'a'), ["1: this record is longer than 16 MB"]);
    let blanks = format!("Piskvorky 9x9\n{}", format!("{}\n", "a".repeat(999)).repeat(17_000));
    assert_eq!(read(blanks.as_bytes(), None), ["16779: this record is longer than 16 MB"]);
}
