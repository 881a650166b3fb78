//! What people paste from programs, sites and spreadsheets.

use forcewin::notation::{Reader, WinRule};
use forcewin::{Cell, Game};

use crate::{Trickle, placed};

const TICTACTOE: &str = "3,3,3 .ox/.x./..o x";
const CONNECT4: &str = "7,6,4,gravity ......./......./......./......./...o.../..oxx.. x";
const FIVE: &str = "5,5,4 ...../...../..x../.o.../x.... o";

/// Each position as `game board turn`, with ` !` after it for each warning.
fn told(reader: Reader<impl std::io::Read>) -> Vec<String> {
    let show = |entry: forcewin::notation::Entry| {
        assert!(entry.warnings.iter().all(|warning| warning.help().is_some()));
        let (position, warnings) = (&entry.position, " !".repeat(entry.warnings.len()));
        format!("{} {position} {}{warnings}", position.game(), position.turn())
    };
    reader.map(|entry| entry.map_or_else(placed, show)).collect()
}

fn read(game: &str, text: &str) -> Vec<String> {
    told(Reader::new(text.as_bytes()).game(game.parse().ok()))
}

/// Each text reads as `expected`, with or without its game, and whatever its line breaks are.
fn all_read_as(expected: &str, texts: &[&str]) {
    let game = expected.split(' ').next().unwrap();
    let games = if crate::game(game).name().is_some() { vec!["", game] } else { vec![game] };
    let mut wrong = Vec::new();
    for (text, game) in texts.iter().flat_map(|text| games.iter().map(move |game| (text, game))) {
        for text in [text.to_string(), format!("\n{text}\n\n").replace('\n', "\r\n")] {
            let found = read(game, &text);
            if found != [expected] {
                wrong.push(format!("game {game:?}:\n{text}\n{found:?}"));
                break;
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

/// Each case is a game or nothing, a text, and all that it reads as.
fn check(cases: &[(&str, &str, &[&str])]) {
    let wrong = cases.iter().filter(|(game, text, expected)| read(game, text) != *expected);
    let wrong = wrong.map(|(game, text, _)| format!("{game:?}:\n{text}\n{:?}", read(game, text)));
    let wrong = Vec::from_iter(wrong);
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn drawn_boards() {
    all_read_as(
        TICTACTOE,
        &[
            "   | O | X\n---+---+---\n   | X |\n---+---+---\n   |   | O",
            " |O|X\n-+-+-\n |X| \n-+-+-\n | |O",
            " |O|X\n-----\n |X| \n-----\n | |O\n-----",
            ".|O|X\n-|-|-\n.|X|.\n-|-|-\n.|.|O",
            ".|O|X\n-|-|-\n.|X|.\n-|-|-\n.|.|O\n-|-|-",
            "|O|X\n|X|\n||O",
            "┌───┬───┬───┐\n│   │ O │ X │\n├───┼───┼───┤\n│   │ X │   │\n├───┼───┼───┤\n│   │   │ O │\n└───┴───┴───┘",
            "     |     |\n     |  O  |  X\n_____|_____|_____\n     |     |\n     |  X  |\n_____|_____|_____\n     |     |\n     |     |  O\n     |     |",
            "   |   |\n   | O | X\n   |   |\n-----------\n   |   |\n   | X |\n   |   |\n-----------\n   |   |\n   |   | O\n   |   |",
            "---------\n| _ O X |\n| _ X _ |\n| _ _ O |\n---------",
            "    a   b   c\n  +---+---+---+\n3 |   | O | X | 3\n  +===+===+===+\n2 |   | X |   | 2\n  +---+---+---+\n1 |   |   | O | 1\n  +---+---+---+\n    a   b   c",
            "|   | a | b | c |\n|---|:-:|:-:|:-:|\n| 3 |   | O | X |\n| 2 |   | X |   |\n| 1 |   |   | O |",
            "|   |   |   |\n|---|---|---|\n|   | O | X |\n|   | X |   |\n|   |   | O |",
            "|   | O | X |\n|---|---|---|\n|   | X |   |\n|   |   | O |",
            ". O X\n\n. X .\n\n. . O",
            "  | O | X\n\n---------\n\n  | X |\n\n---------\n\n  |   | O",
            " abc\n3.ox\n2.x.\n1..o",
            " 012\n2.ox\n1.x.\n0..o",
            "3.ox\n2.x.\n1..o\n 123",
            " 1 | O | X\n---+---+---\n 4 | X | 6\n---+---+---\n 7 | 8 | O",
            ",o,x\n,x,\n,,o",
            ";O;X\n;X;\n;;O",
            "\to\tx\n\tx\t\n\t\to",
            "\"\",\"o\",\"x\"\n\"\",\"x\",\"\"\n\"\",\"\",\"o\"",
            ",a,b,c\n3,,o,x\n2,,x,\n1,,,o",
            "0 2 1\n0 1 0\n0 0 2",
            "021\n010\n002",
            " 0 -1  1\n 0  1  0\n 0  0 -1",
            "0.0,-1.0,1.0\n0.0,1.0,0.0\n0.0,0.0,-1.0",
            "0,1,2\n0,2,1\n0,1,0\n0,0,2",
            ".21\n.1.\n..2",
            "·○●\n·●·\n··○",
            "⬜⭕❌\n⬜❌⬜\n⬜⬜⭕",
            "┌○●\n├●┤\n└┴○",
            "3 ┌─○─●\n  │ │ │\n2 ├─●─┤\n  │ │ │\n1 └─┴─○\n  a b c",
            "`.ox/.x./..o`",
            "```.ox/.x./..o```",
            "`.ox`\n`.x.`\n`..o`",
        ],
    );
    all_read_as(
        CONNECT4,
        &[
            "⚪⚪⚪⚪⚪⚪⚪\n⚪⚪⚪⚪⚪⚪⚪\n⚪⚪⚪⚪⚪⚪⚪\n⚪⚪⚪⚪⚪⚪⚪\n⚪⚪⚪🟡⚪⚪⚪\n⚪⚪🟡🔴🔴⚪⚪\n1️⃣2️⃣3️⃣4️⃣5️⃣6️⃣7️⃣",
            "| | | | | | | |\n| | | | | | | |\n| | | | | | | |\n| | | | | | | |\n| | | |Y| | | |\n| | |Y|R|R| | |\n---------------\n 1 2 3 4 5 6 7",
            " 0 1 2 3 4 5 6\n| | | | | | | |\n| | | | | | | |\n| | | | | | | |\n| | | | | | | |\n| | | |O| | | |\n| | |O|X|X| | |",
            "\t\t\t\t\t\t\n\t\t\t\t\t\t\n\t\t\t\t\t\t\n\t\t\t\t\t\t\n\t\t\to\t\t\t\n\t\to\tx\tx\t\t",
            "0000000\n0000000\n0000000\n0000000\n0002000\n0021100",
            "0000000/0000000/0000000/0000000/0002000/0021100",
            "6 0 0 0 0 0 0 0\n5 0 0 0 0 0 0 0\n4 0 0 0 0 0 0 0\n3 0 0 0 0 0 0 0\n2 0 0 0 2 0 0 0\n1 0 0 2 1 1 0 0\n  1 2 3 4 5 6 7",
        ],
    );
}

#[test]
fn arrays_and_objects() {
    all_read_as(
        TICTACTOE,
        &[
            "[[0,2,1],[0,1,0],[0,0,2]]",
            "[0, -1, 1, 0, 1, 0, 0, 0, -1]",
            "[[' ', 'O', 'X'], [' ', 'X', ' '], [' ', ' ', 'O']]",
            "[[None, 'O', 'X'],\n [None, 'X', None],\n [None, None, 'O']]",
            "[null,\"O\",\"X\",null,\"X\",null,null,null,\"O\"]",
            "[\"\",\"O\",\"X\",\"\",\"X\",\"\",\"\",\"\",\"O\"]",
            "[1,\"O\",\"X\",4,\"X\",6,7,8,\"O\"]",
            "[0,\"O\",\"X\",0,\"X\",0,0,0,\"O\"]",
            "[[ 0. -1.  1.]\n [ 0.  1.  0.]\n [ 0.  0. -1.]]",
            "array([[0, 2, 1],\n       [0, 1, 0],\n       [0, 0, 2]], dtype=int8)",
            "board = [\n  [0, 2, 1],\n  [0, 1, 0],\n  [0, 0, 2],\n]",
            "['-', 'O', 'X']\n['-', 'X', '-']\n['-', '-', 'O']",
            "[\n  {\n    \"board\": \".ox/.x./..o\"\n  }\n]",
            "```json\n{\"board\": \".ox/.x./..o\"}\n```",
            "[0, 2, 1]\n[0, 1, 0]\n[0, 0, 2]",
            "[\".ox\", \".x.\", \"..o\"]",
            "{\"board\": [[0,2,1],[0,1,0],[0,0,2]], \"mark\": 1, \"step\": 4}",
            "{\n  \"turn\": \"X\",\n  \"board\": \".ox\\/.x.\\/..o\"\n}",
            "{\"summary\": {\"game\": \"3,3,3\", \"board\": \".ox/.x./..o\", \"turn\": \"x\"}}",
        ],
    );
}

#[test]
fn lists_of_moves() {
    all_read_as(
        CONNECT4,
        &[
            "[4, 4, 5, 3]",
            "[4 4 5 3]",
            "4_4_5_3",
            "1. 4 4 2. 5 3",
            "1. 4 4\n2. 5 3",
            "https://solver.example/en/?lang=en&pos=4453&x=1",
            "https://solver.example/#/4453",
        ],
    );
    all_read_as(
        FIVE,
        &[
            "1. a1 b2 2. c3",
            "1.a1 b2 2.c3",
            "1) a1\n2) b2\n3) c3",
            "1. a1 b2\n\n2. c3",
            "1. a1\nb2 2. c3",
            "1. a1 1... b2 2. c3",
            "[a1, b2, c3]",
            "['a1', 'b2', 'c3']",
            "a1_b2_c3",
            "https://board.example/#/a1b2c3",
            "https://board.example/p/?g=gm+a1+b2%20c3",
        ],
    );
    check(&[
        ("5,5,4", "1. a1 b2 2. c3\n1. a1 b2\n2. c3", &[FIVE, FIVE]),
        ("5,5,4", "1. a1 b2 4. c3", &["1:10: `4.` stands before move 3"]),
        ("5,5,4", "1. a1 b2\n2. c3 a1", &["2:7: `a1` is played twice"]),
        ("", "1. h8 i9", &["1:1: these moves fit several games"]),
        ("", "1. 4453", &["1:4: `4453` is not a column of the board"]),
    ]);
}

#[test]
fn a_list_of_games_gives_a_position_for_each() {
    let other = "5,5,4 ...../...../...../.o.../x.... x";
    check(&[
        ("5,5,4", r#"["a1b2c3", "a1 b2"]"#, &[FIVE, other]),
        ("5,5,4", r#"[["a1", "b2", "c3"], ["a1", "b2"]]"#, &[FIVE, other]),
        ("5,5,4", r#"[{"board": "a1b2c3"}, {"board": "a1b2"}]"#, &[FIVE, other]),
        ("", r#"["4453", "4453"]"#, &[CONNECT4, CONNECT4]),
        ("", "[[4, 4, 5, 3],\n [4, 4, 5, 3]]", &[CONNECT4, CONNECT4]),
        (
            "5,5,4",
            r#"["a1b2", "c3"]"#,
            &["1:3: `a1b2` might be a game of its own, or part of one game"],
        ),
    ]);
}

#[test]
fn a_diagram_keeps_its_own_names_for_cells() {
    let corner = |text: &str| {
        let entry = Reader::new(text.as_bytes()).next().unwrap().unwrap();
        entry.naming.map(|naming| naming.name(Cell::new(0, 2)))
    };
    assert_eq!(corner("  a b c\n3 x . .\n2 . o .\n1 . . ."), None);
    assert_eq!(corner("x..\n.o.\n..."), None);
    assert_eq!(corner("  a b c\n1 x . .\n2 . o .\n3 . . .").unwrap(), "c1");
    assert_eq!(corner("  0 1 2\n0 x . .\n1 . o .\n2 . . .").unwrap(), "row 0, column 2");
    assert_eq!(corner("  1 2 3\na x . .\nb . o .\nc . . .").unwrap(), "a3");
}

#[test]
fn a_format_that_is_not_read_is_named_and_gets_no_advice_to_read_it_anyway() {
    for (name, text, what) in [
        ("game.rec", "15\n8,8\n", "a Gomocup .rec record"),
        ("GAMES.BDT", "2001,1=[1,2,+,88]\n", "a RenArtist database"),
        ("", "<!DOCTYPE html>\n<html><body>4453</body></html>", "a web page"),
        ("", "<?xml version=\"1.0\"?>\n<games>\n4453\n</games>", "XML"),
    ] {
        let found = Vec::from_iter(Reader::new(text.as_bytes()).file_name(name));
        let [Err(error)] = &found[..] else { panic!("{name}: {found:?}") };
        assert!(error.to_string().contains(what), "{error}");
        assert!(error.to_string().ends_with("a format that forcewin does not read"), "{error}");
        assert!(!crate::help(error).contains("--"));
    }
}

#[test]
fn tables_of_positions() {
    all_read_as(
        CONNECT4,
        &[
            "moves,score\n4453,2",
            "moves\n4453",
            "Openings, second batch\nid;Position;note\n7;4453;\"a; b\"",
            "moves,score\n\"4,4,5,3\",2",
            "| moves | score |\n|---|---|\n| 4453 | 2 |",
            "name\tmoves\nAlice\t4453",
        ],
    );
    let warned = &format!("{CONNECT4} !");
    check(&[
        ("", "4453,-2\n4453,1,centre", &[warned, CONNECT4]),
        ("", "Stellung;Wert\n4453;2\n4453;3", &[CONNECT4, CONNECT4]),
        ("", "Report,,\n,,\nid,score,game_moves\n11,2,4453\n12,3,4453", &[CONNECT4, CONNECT4]),
        ("", "Details,Values,\nid,score,game_moves\n11,2,4453\n12,3,4453", &[CONNECT4, CONNECT4]),
        ("", "id,score,game_moves\n11,2,4453\n12,3,4453", &[CONNECT4, CONNECT4]),
        (
            "",
            "mine,his\n4453,44\n445,443",
            &["1:1: the positions might be in the column `mine` or `his`"],
        ),
        ("", "Openings to check\n4453", &[warned]),
        ("", "game,board,turn\n\"3,3,2\",x../.../...,x", &["3,3,2 x../.../... x"]),
        ("", "White to play and win\n.../.../...", &["3,3,3 .../.../... o"]),
        ("", "sep=,\nmoves,score\n#N/A,2", &["3:1: `#N/A,2` is not a position"]),
        ("", "moves,score\n4,4,2", &["2:1: this row has 3 fields, but the header has 2"]),
        ("gomoku", "h8 i9 hh10", &["1:7: `h` has no row number"]),
        ("gomoku", "h8i9, h9, zz", &["1:11: `z` has no row number"]),
        ("", "emtpy\n4453", &["1:1: `emtpy` is not a position", CONNECT4]),
        ("", "Dear reader,\nthere is no board here.", &["1:1: `Dear reader` is not a position"]),
    ]);
}

#[test]
fn a_heading_holds_for_one_position_unless_options_override_it() {
    let text = "# 4,4,3, o to move\n..../..../..../....\n..../..../..../....";
    let empty = "..../..../..../....";
    check(&[
        ("", text, &[&format!("4,4,3 {empty} o"), &format!("4,4,4 {empty} x")]),
        ("4,4,2", text, &[&format!("4,4,2 {empty} o"), &format!("4,4,2 {empty} x")]),
    ]);
    let likely = Reader::new(text.as_bytes()).likely(Some(crate::game("4,4,2")));
    assert_eq!(told(likely), [format!("4,4,3 {empty} o"), format!("4,4,2 {empty} x")]);
}

#[test]
fn two_readings_give_no_position() {
    let digits = "2 1 1\n1 1 2\n2 2 1";
    let unnamed = |size: &str| format!("1:1: a board of {size} fits no named game");
    check(&[
        ("", digits, &["1:1: these 3 lines might be the rows of a board or lists of columns"]),
        ("3,3,3", digits, &["3,3,3 oxx/xxo/oox o"]),
        ("", "1 2 1\n0 0 0\n2 0 0", &["3,3,3 xox/.../o.. x"]),
        (
            "",
            ",x,o,x,\n,o,x,o,\n,o,x,x,",
            &[
                "1:1: what stands at the edge of these rows might be cells, or else labels or padding",
            ],
        ),
        ("3,3,3", ",x,o,x,\n,o,x,o,\n,o,x,x,", &["3,3,3 xox/oxo/oxx o"]),
        (
            "",
            ",,x,o,x,,\n,,x,o,o,,\n,,o,x,x,,",
            &["1:3: a board of 7 columns and 3 rows fits no named game"],
        ),
        ("", "x--\n---\no--\n---\n---", &[&unnamed("3 columns and 5 rows")]),
        ("", "[1,2,1,2,2,1,2,1,1]", &["1:1: this list might be a board or 9 moves"]),
        (
            "",
            "⚫⚪⚫\n⚪⚫⚪\n⚪⚫⚪",
            &["1:1: `⚫` might be a stone or an empty cell in this board"],
        ),
        ("", "x..\n.y.\n...", &["2:2: `y` does not go with the other stones of this board"]),
        (
            "",
            "{\"board\": \".../.../...\", \"turn\": 2}",
            &["1:34: `2` might be the side to move or a count of moves"],
        ),
    ]);
}

#[test]
fn one_bad_board_gives_one_error() {
    let tall = "...\n".repeat(5);
    let large = ". . . . . . . . . . . . . . .\n".repeat(15);
    for (game, bad) in [
        ("3,3,3", tall.as_str()),
        ("3,3,3", &large),
        ("3,3,3", "+-+-+-+\n|x|q|.|\n+-+-+-+\n|.|.|.|\n+-+-+-+\n|.|.|.|\n+-+-+-+\n"),
        ("3,3,3", "x|q|.\n-|-|-\n.|o|.\n-|-|-\n.|.|.\n-|-|-\n"),
        ("", "0 0 0\n1 2 1\n0 0\n"),
        ("", "0,0,0\n0,3,0\n1,2,1\n"),
        ("", "1 2 1\n0 0 0\n0 0 0\n0 0 0\n0 0 0\n"),
        ("", "[[0,0,0],\n [0,7,0],\n [0,0,0]]\n"),
        ("", "{\"board\": [0,0,\n{\"board\":\n"),
    ] {
        let found = read(game, &format!("{bad}\n{{\"board\": \".ox/.x./..o\"}}"));
        let errors = bad.matches('{').count().max(1);
        assert!(found.len() == errors + 1 && found[errors] == TICTACTOE, "{bad}{found:?}");
        assert!(found[0].contains(": "), "{bad}{found:?}");
    }
}

#[test]
fn advice_is_true() {
    let help = |game: &str, text: &str| {
        let mut reader = Reader::new(text.as_bytes()).game(game.parse().ok());
        crate::help(&reader.next().unwrap().unwrap_err())
    };
    let table = "| a | b | c |\n|---|---|---|\n| . | O | . |\n| . | X | . |\n| . | . | . |";
    assert_eq!(help("4,4,4", table), "for a narrower board, pass --game 3,3,3");
    assert!(help("gomoku-standard", "(;SZ[20];B[aa])").ends_with("--game 20,20,5,exact"));
    assert!(!help("3,3,3", "789").contains(",gravity"));
    assert!(help("3,3,3", "313").ends_with("--game 3,3,3,gravity"));
}

#[test]
fn a_rule_holds_at_the_size_of_the_record() {
    let game = |text: &str, rule| {
        let entry = Reader::new(text.as_bytes()).rule(rule).next().unwrap().unwrap();
        (entry.position.game().to_string(), entry.warnings.len())
    };
    assert_eq!(game("(;SZ[20])", Some(WinRule::Exact)), ("20,20,5,exact".into(), 0));
    assert_eq!(game("(;SZ[15]RU[Renju])", Some(WinRule::Freestyle)), ("15,15,5".into(), 0));
    assert_eq!(game("(;SZ[15]RU[Gomocup stan\\\ndard 2])", None), ("15,15,5,exact".into(), 0));
    let board = vec![".".repeat(15); 15].join("/");
    assert_eq!(game(&board, Some(WinRule::Exact)), (Game::GOMOKU_STANDARD.to_string(), 0));
}

#[test]
fn a_drawing_that_arrives_byte_by_byte_reads_the_same() {
    for text in [".|O|X\n-|-|-\n.|X|.\n-|-|-\n.|.|O\n", "0 2 1\n0 1 0\n0 0 2\n", ",o,x\n,x,\n,,o\n"]
    {
        let reader = Reader::new(Trickle(text.as_bytes())).game(Some(Game::TICTACTOE));
        assert_eq!(told(reader), [TICTACTOE], "{text}");
    }
}
